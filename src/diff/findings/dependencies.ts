import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import type { DiffReport } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { Comparison, GraphRecords } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { importsOf, type ResolvedImport } from "../imports.ts";

export interface ComponentDependency extends Pick<DiffReport["dependencies"][number], "from" | "to" | "added"> {
  imports: ResolvedImport[];
}

/** The head's certain imports between components. Both states use the head's components, so that regrouping adds no dependency. */
export function componentDependencies(
  { base, head, differing, inHead }: Comparison,
  componentOf: (path: string) => string | undefined,
): ComponentDependency[] {
  const between = (
    imports: ResolvedImport[],
    place: (path: string) => string,
  ): { from: string; to: string; edge: ResolvedImport }[] =>
    imports.flatMap((edge) => {
      const [target] = edge.targets;
      if (target === undefined || edge.test || edge.toFile === edge.file) return [];
      const [from, to] = [componentOf(place(edge.file)), componentOf(place(target))];
      return from && to && from !== to ? { from, to, edge } : [];
    });
  const keyOf = ({ from, to }: { from: string; to: string }): string => `${from}\0${to}`;
  const now = between(importsOf(head.graph), (path) => path);
  const edited = new Set(differing.head.edges.map(({ file }) => file));
  const known = new Set(
    [
      ...now.filter(({ edge }) => !edited.has(edge.file)),
      ...between(importsOf(base.graph, differing.base.edges), inHead),
    ].map(keyOf),
  );
  const certain = now.filter(({ edge }) => edge.certainty === "certain");
  return [...groupBy(certain, keyOf)].flatMap(([key, group]) =>
    group[0]
      ? { from: group[0].from, to: group[0].to, added: !known.has(key), imports: group.map(({ edge }) => edge) }
      : [],
  );
}

export function newComponentDependencies(
  dependencies: ComponentDependency[],
  existedBefore: (component: string) => boolean,
  declared: string[],
): FindingDraft[] {
  return dependencies.flatMap(({ from, to, added, imports: [first] }): FindingDraft[] => {
    // All that a new component imports is new, and saying so of each tells nothing.
    if (!added || !first || !existedBefore(from)) return [];
    // The parts that a flat folder is drawn in are a reading aid, and no boundary that anyone chose.
    if (folderOf(first.file) === folderOf(first.to) && !declared.includes(from) && !declared.includes(to)) return [];
    return [
      {
        rule: "new-dependency",
        file: first.file,
        line: first.line,
        message: `The component ${quote(from)} now depends on ${quote(to)}.`,
        identity: `${from}\0${to}`,
      },
    ];
  });
}

interface PackageUse {
  name: string;
  file: string;
  line: number;
}

/** Go imports a folder of the module that its manifest lists, and it is the module that is depended on. */
function listedAs(imported: string, listed: Set<string>): string {
  for (let path = imported; path; path = folderOf(path)) if (listed.has(path)) return path;
  return imported;
}

/** The outside packages that a repository imports or lists, by a name that both spell alike. */
function packagesOf(graph: Graph, listed: Set<string>): Map<string, PackageUse> {
  const { packages, projects } = graph;
  const keyOf = memoize((name: string): string => name.toLowerCase().replace(/[-_.]/g, ""));
  const { edgesOfKind, languageOf } = indexed(graph);
  const own = new Set(projects.map(({ name = "" }) => keyOf(name)));
  // One language's standard module may have the name of another's outside package.
  const standard = new Set(
    packages.flatMap(({ name, family, standard }) => (standard ? `${family} ${keyOf(name)}` : [])),
  );
  const uses = [
    ...projects.flatMap(({ manifest, dependencies, family }) =>
      dependencies.map((name) => ({ name, family, file: manifest, line: 1 })),
    ),
    ...edgesOfKind("import")
      .filter(({ scope, rule }) => scope === "external" && rule !== "standard-library")
      .map(({ to, file, line }) => ({ name: listedAs(to, listed), family: languageOf(file)?.family, file, line }))
      .reverse(),
  ];
  const outside = uses.filter(({ name, family }) => !own.has(keyOf(name)) && !standard.has(`${family} ${keyOf(name)}`));
  return new Map(outside.map((use) => [keyOf(use.name), use]));
}

/** Outside packages that the repository as a whole gains or loses. */
export function packageFindings({ base, head, differing, inHead }: Comparison): FindingDraft[] {
  const namedBy = ({ packages, projects }: Graph, { edges }: GraphRecords): string =>
    JSON.stringify([
      packages,
      projects,
      edges.flatMap(({ kind, scope, to }) => (kind === "import" && scope === "external" ? to : [])),
    ]);
  if (namedBy(base.graph, differing.base) === namedBy(head.graph, differing.head)) return [];

  const listed = new Set([...base.graph.projects, ...head.graph.projects].flatMap(({ dependencies }) => dependencies));
  const [before, after] = [packagesOf(base.graph, listed), packagesOf(head.graph, listed)];
  const unread = new Set(head.graph.files.filter((file) => file.status !== "parsed").map((file) => file.path));
  const only = (these: typeof before, those: typeof before): PackageUse[] =>
    [...these].flatMap(([key, use]) => (those.has(key) ? [] : use));
  return [
    ...only(after, before).map(({ name, file, line }) => ({
      rule: "new-dependency",
      file,
      line,
      message: `The outside package ${quote(name)} is new.`,
      identity: name,
    })),
    ...only(before, after)
      .filter(({ file }) => !unread.has(inHead(file)))
      .map(({ name, file }) => ({
        rule: "removed-dependency",
        file: inHead(file),
        line: 1,
        message: `The outside package ${quote(name)} is no longer used.`,
        identity: name,
      })),
  ];
}
