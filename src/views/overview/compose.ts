import { descriptionOf } from "../../analysis/conventions.ts";
import type { ModuleGraph } from "../../analysis/module-graph.ts";
import type { Ranks } from "../../analysis/ranks.ts";
import { isRanked } from "../../analysis/ranks.ts";
import { linesIn } from "../../analysis/sizes.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { FileRecord, Graph } from "../../model/graph.ts";
import { openingParagraphs } from "./readme.ts";
import type { Overview } from "./schema.ts";
import { unreadLanguages } from "./unread.ts";

type Facts = Pick<Overview, "description" | "version" | "license" | "readme" | "totals" | "languages" | "unread">;

/** What the repository says of itself, and how large it is. */
export function describeRepository(graph: Graph, readme?: { file: string; text: string }): Facts {
  const modules = graph.files.filter((file) => file.status !== "skipped");
  const byLanguage = groupBy(modules, (file) => file.language);
  const languages = graph.languages
    .map((language) => ({ ...language, files: byLanguage.get(language.id) ?? [] }))
    .filter(({ files }) => files.length > 0)
    .sort(by(({ files }) => -linesIn(files)));
  // A Python project may keep a package.json for its tools, so the main language's manifest speaks first.
  const [project] = graph.projects
    .filter(({ folder, name, description }) => folder === "" && (name || description))
    .sort(by(({ family }) => (family === languages[0]?.family ? 0 : 1)));
  const paragraphs = readme ? openingParagraphs(readme.text) : [];
  return {
    description: descriptionOf(project),
    // A package that is never released keeps the version that its generator gave it.
    version: project?.version === "0.0.0" ? undefined : project?.version,
    license: project?.license,
    readme: readme && paragraphs.length > 0 ? { file: readme.file, paragraphs } : undefined,
    totals: {
      modules: modules.length,
      testModules: modules.filter((file) => file.test).length,
      lines: linesIn(modules),
      symbols: graph.symbols.length,
    },
    languages: languages.map(({ id, label, files }) => ({
      id,
      label,
      files: files.length,
      lines: linesIn(files),
      generatedLines: linesIn(files.filter(({ generated }) => generated)) || undefined,
    })),
    unread: unreadLanguages(graph),
  };
}

const TOP = 10;

export function topRanks(
  modules: ModuleGraph,
  ranks: Ranks,
  summaryOf: (path: string) => string,
): Pick<Overview, "largest" | "mostCalled" | "mostCentral" | "mostCalledSymbols"> {
  const ranked = modules.files.filter(isRanked);
  const topModules = (measure: (file: FileRecord) => number) =>
    topOf(ranked, measure).map((file) => ({ file: file.path, value: measure(file), summary: summaryOf(file.path) }));
  const symbols = ranked.flatMap((file) => modules.symbolsIn(file.path));
  return {
    largest: topModules((file) => file.lines),
    mostCalled: topModules((file) => ranks.callersOfModule(file.path)),
    mostCentral: topModules((file) => Math.round(ranks.centralityOf(file.path) * 10_000) / 10_000),
    mostCalledSymbols: topOf(symbols, ({ id }) => ranks.callersOf(id)).map(({ id, file }) => ({
      id,
      file,
      callers: ranks.callersOf(id),
    })),
  };
}

const topOf = <T>(items: T[], measure: (item: T) => number): T[] =>
  items
    .filter((item) => measure(item) > 0)
    .sort(by((item) => -measure(item)))
    .slice(0, TOP);
