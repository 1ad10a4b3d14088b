import { firstSentence } from "../analysis/module-summary.ts";
import { by } from "../model/collections.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { isRoutine } from "../model/members.ts";
import type { NarrationSettings } from "../model/settings.ts";
import { openJourneys } from "../views/journeys/schema.ts";
import type { Atlas } from "../views/schema.ts";
import type { Component } from "../views/shared/components/schema.ts";
import type { Brief, BriefNeighbour, Briefs } from "./brief.ts";

const MOST_COMPONENTS = 20;

/** The symbols with code of their own and the most certain neighbours, tests and generated code aside. */
export function mostConnected(briefs: Briefs, least: number, most: number): SymbolRecord[] {
  const { files, symbols } = briefs.graph;
  const excluded = new Set(files.filter(({ test, generated }) => test || generated).map(({ path }) => path));
  return symbols
    .filter(({ kind, file, test }) => (isRoutine({ kind }) || kind === "class") && !test && !excluded.has(file))
    .map((symbol) => ({ symbol, relations: briefs.neighboursOf(symbol.id).length }))
    .filter(({ relations }) => relations >= least)
    .sort(
      by(
        ({ relations }) => -relations,
        ({ symbol }) => symbol.id,
      ),
    )
    .slice(0, most)
    .map(({ symbol }) => symbol);
}

const holding = (paths: string[]): BriefNeighbour[] =>
  paths.map((path) => ({ kind: "holds", other: path, otherFile: path, file: path, line: 1 }));

const topComponents = ({ components, overview }: Atlas): Component[] =>
  components.filter(({ id, test }) => overview.components.includes(id) && !test);

/** Says so if some components get no passage. */
export function narrationWarnings(atlas: Atlas): string[] {
  const { length } = topComponents(atlas);
  return length > MOST_COMPONENTS
    ? [`Only ${MOST_COMPONENTS} of the ${length} top-level components get a passage.`]
    : [];
}

/** What gets a passage, the widest first: the repository, its components, then its main modules and symbols. */
export function narrationBriefs(atlas: Atlas, briefs: Briefs, { maxModules, maxSymbols }: NarrationSettings): Brief[] {
  const { overview, manifest } = atlas;
  const components = topComponents(atlas).slice(0, MOST_COMPONENTS);
  const nameOf = (id: string): string => atlas.components.find((each) => each.id === id)?.name ?? id;
  const summaryOf = (path: string): string => `${path}: ${atlas.module(path).summary}`;
  const factsOf = ({ name, description, dependsOn }: Component): string[] => [
    `The component ${name}${description ? `: ${description}` : "."}`,
    ...dependsOn.slice(0, 5).map(({ component }) => `${name} depends on ${nameOf(component)}.`),
  ];
  const journeys = atlas.journeys && openJourneys(atlas.journeys);
  const journeyTo = (path: string): string[] => {
    const journey = journeys?.fromHome(path);
    const stops = journey?.complete ? [journey.origin.id, ...journey.steps.map(({ to }) => to)] : [];
    return stops.length > 1 ? [`Execution gets to its module by way of ${stops.join(", then ")}.`] : [];
  };

  const central = overview.mostCentral.map(({ file }) => file);
  const modules = [...new Set([...overview.home, ...central, ...components.flatMap(({ keyModules }) => keyModules)])];
  const repository: Brief = {
    about: "repository",
    subject: "",
    facts: [
      `It is called ${manifest.repository.title}, and is written in ${overview.languages.map(({ label }) => label).join(", ")}.`,
      ...[overview.description ?? [], overview.readme?.paragraphs.slice(0, 2) ?? []].flat(),
      ...overview.home.map((path) => `It starts in ${summaryOf(path)}`),
      ...components.flatMap(factsOf),
    ],
    neighbours: holding([...new Set([...overview.home, ...central])]),
  };
  return [
    repository,
    ...components.map(
      (component): Brief => ({
        about: "component",
        subject: component.id,
        facts: [...factsOf(component), ...component.keyModules.map(summaryOf)],
        neighbours: holding(component.keyModules),
      }),
    ),
    ...modules.slice(0, maxModules).map((path) => {
      const { file, symbols } = atlas.module(path);
      const declared = symbols.filter(({ parent, exported }) => !parent && exported).slice(0, 30);
      const facts = declared.map(({ kind, name, doc }) =>
        `It declares the ${kind} ${name}. ${firstSentence(doc) ?? ""}`.trim(),
      );
      return briefs.of("module", path, { file: path, startLine: 1, endLine: file.lines }, [
        ...journeyTo(path),
        ...facts,
      ]);
    }),
    ...mostConnected(briefs, 1, maxSymbols).map((symbol) =>
      briefs.of("symbol", symbol.id, symbol, journeyTo(symbol.file)),
    ),
  ];
}
