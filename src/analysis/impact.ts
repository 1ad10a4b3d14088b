import { BY, dependenceOf } from "../graph/dependence.ts";
import { indexed, NONE } from "../graph/indexed.ts";
import { MOST_AT_ONCE, ParallelWalker, tally } from "../graph/parallel-walk.ts";
import { Arcs, CERTAIN } from "../graph/walk.ts";
import type { Graph } from "../model/graph.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { ranksOf } from "./ranks.ts";
import type { Impact } from "./schema.ts";

const MAX_DEPTH = 3;
const MAX_LISTED = 50;
const KINDS = BY.use | BY.proxy | BY.override;

/** What depends on what, seen module by module: their links, and the arcs through hubs, which no edge shows. */
function moduleArcs(graph: Graph, places: number[]): Arcs {
  const index = indexed(graph);
  const arcs: Arcs["given"] = { from: [], to: [], flags: [] };
  const add = (from: number, to: number, flags: number): void => {
    if (from === NONE || to === NONE) return;
    arcs.from.push(from);
    arcs.to.push(to);
    arcs.flags.push(flags);
  };
  for (const { from, to, certain } of moduleGraphOf(graph).links)
    add(places[to] as number, places[from] as number, BY.use | (certain ? CERTAIN : 0));

  const { size, hubs, given } = dependenceOf(graph).arcs;
  const placeOf = (node: number): number =>
    node < size ? (places[index.fileNodeAt(node)] ?? NONE) : node - size + places.length;
  for (const [at, flags] of given.flags.entries()) {
    const [from, to] = [given.from[at] as number, given.to[at] as number];
    if (flags & KINDS && Math.max(from, to) >= size) add(placeOf(from), placeOf(to), flags);
  }
  return new Arcs(places.length, hubs, arcs);
}

/** Gives, for any module, what lies within three hops of it each way. */
export function impactFinder(graph: Graph): (path: string) => Record<"dependents" | "dependencies", Impact> {
  const { byCentrality } = ranksOf(graph);
  // Nodes are renumbered by centrality, so that sorting numbers puts the most central first.
  const placeOf = new Map(byCentrality.map((path, place) => [path, place]));
  const { files, nodeOf } = moduleGraphOf(graph);
  const places = files.map(({ path }) => placeOf.get(path) as number);
  const arcs = moduleArcs(graph, places);

  function along(direction: Arcs): (module: number) => Impact {
    const [any, sure] = [new ParallelWalker(direction), new ParallelWalker(direction)];
    // Modules are asked for in order, and neighbours in that order depend on much the same.
    let batch: { first: number; levels: ReturnType<typeof tally>[] } | undefined;
    return (module) => {
      const bit = module % MOST_AT_ONCE;
      const first = module - bit;
      if (batch?.first !== first) {
        const starts = places.slice(first, first + MOST_AT_ONCE);
        batch = { first, levels: any.walk(starts, MAX_DEPTH).map((level) => tally(level, MAX_LISTED)) };
        sure.walk(starts, MAX_DEPTH, true);
      }
      return batch.levels.flatMap((tallies, before) => {
        const { total = 0, lowest = [] } = tallies[bit] ?? {};
        const modules = lowest.map((place) => ({
          file: byCentrality[place] as string,
          certain: (((sure.visited[place] as number) >>> bit) & 1) === 1,
        }));
        return total > 0 ? { depth: before + 1, total, modules } : [];
      });
    };
  }

  const [dependentsOf, dependenciesOf] = [along(arcs), along(arcs.reversed())];
  return (path) => {
    const module = nodeOf(path) as number;
    return { dependents: dependentsOf(module), dependencies: dependenciesOf(module) };
  };
}
