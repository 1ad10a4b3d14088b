import { append, groupBy, memoize, once, unique } from "../../model/collections.ts";
import { globMatcher } from "../../model/globs.ts";
import type { Graph } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove } from "../../model/paths.ts";
import type { Settings } from "../../model/settings.ts";
import { homeOf } from "../entries.ts";
import { moduleGraphOf } from "../module-graph.ts";
import { programsOf } from "../programs.ts";
import { type ComponentNode, componentTree } from "./tree.ts";

/** Which components a file is in: those of the atlas, without their diagrams. */
export interface ComponentMap {
  /** The name of its top-level component. A file that is no module goes where it is declared, or with its neighbours. */
  topOf(path: string): string | undefined;
  /** The names and ids of all that hold it, and the name of its program. */
  namesOf(path: string): string[];
}

export function componentMapOf(graph: Graph, settings: Settings, title: string): ComponentMap {
  const modules = moduleGraphOf(graph);
  // The configured home may be a file that this state of the repository lacks.
  const home = once(() =>
    homeOf(graph, { ...settings, home: modules.has(settings.home ?? "") ? settings.home : undefined }),
  );
  const { roots } = componentTree({ graph, settings, title, home, summaryOf: () => "" });

  const names = new Map<string, string[]>();
  const note = ({ id, name, files, children }: ComponentNode): void => {
    for (const { path } of files) for (const each of unique([name, id, baseNameOf(id)])) append(names, path, each);
    children.forEach(note);
  };
  roots.forEach(note);
  const byFolder = groupBy(modules.files, (file) => folderOf(file.path));
  const commonestIn = (folder: string): string | undefined =>
    [...groupBy(byFolder.get(folder) ?? [], (file) => names.get(file.path)?.[0])].sort(
      (a, b) => b[1].length - a[1].length,
    )[0]?.[0];
  const declared = settings.components.map(({ name, paths }) => ({ name, matches: globMatcher(paths) }));
  const namesOf = memoize((path: string): string[] => {
    const guess = (): string | undefined =>
      declared.find(({ matches }) => matches(path))?.name ?? foldersAbove(path).map(commonestIn).find(Boolean);
    return names.get(path) ?? [guess() ?? []].flat();
  });
  // A large program is divided, so no component has its name.
  const withProgram = (path: string): string[] =>
    [...namesOf(path), programsOf(graph).programOf(path)?.name ?? []].flat();
  return { topOf: (path) => namesOf(path)[0], namesOf: memoize(withProgram) };
}
