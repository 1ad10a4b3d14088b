import type { Impact, Module } from "../model/atlas.ts";
import { type Digraph, digraphOf, levelsFrom, reversed } from "./digraph.ts";
import type { ModuleGraph } from "./module-graph.ts";

const MAX_DEPTH = 3;
const MAX_LISTED = 50;

/** Gives, for any module, what lies within three hops of it each way. `byCentrality` holds every module's path. */
export function impactFinder(modules: ModuleGraph, byCentrality: string[]): (path: string) => Module["impact"] {
  // Nodes are renumbered by centrality, so that sorting numbers puts the most central first.
  const placeOf = new Map(byCentrality.map((path, place) => [path, place]));
  const places = modules.files.map((file) => placeOf.get(file.path) ?? 0);
  const arcs = modules.links.map(({ from, to, certain }) => ({
    from: places[from] ?? 0,
    to: places[to] ?? 0,
    certain,
  }));
  const uses = digraphOf(places.length, arcs);
  const surelyUses = digraphOf(
    places.length,
    arcs.filter((arc) => arc.certain),
  );
  const [usedBy, surelyUsedBy] = [reversed(uses), reversed(surelyUses)];

  function walk(start: number, any: Digraph, certainOnly: Digraph): Impact {
    const certain = new Uint8Array(places.length);
    for (const level of levelsFrom(certainOnly, [start], MAX_DEPTH)) for (const node of level) certain[node] = 1;
    return levelsFrom(any, [start], MAX_DEPTH)
      .slice(1)
      .map((level, index) => ({
        depth: index + 1,
        total: level.length,
        modules: Array.from(Int32Array.from(level).sort().subarray(0, MAX_LISTED), (node) => ({
          file: byCentrality[node] ?? "",
          certain: certain[node] === 1,
        })),
      }));
  }

  return (path) => {
    const start = placeOf.get(path);
    if (start === undefined) return { dependents: [], dependencies: [] };
    return { dependents: walk(start, usedBy, surelyUsedBy), dependencies: walk(start, uses, surelyUses) };
  };
}
