import { BY, dependenceOf } from "../graph/dependence.ts";
import { indexed, NONE } from "../graph/indexed.ts";
import { Arcs, CERTAIN, Walker } from "../graph/walk.ts";
import type { Impact, Module } from "../model/atlas.ts";
import type { Graph } from "../model/graph.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { ranksOf } from "./ranks.ts";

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
  return new Arcs(places.length, hubs, arcs).withoutIdleHubs();
}

/** The lowest few of some distinct numbers, in order. */
function lowestOf(numbers: Int32Array, most: number): number[] {
  const lowest: number[] = [];
  let bar = Infinity;
  for (let at = 0; at < numbers.length; at++) {
    if ((numbers[at] as number) > bar || lowest.push(numbers[at] as number) < 2 * most) continue;
    bar = lowest.sort((a, b) => a - b).splice(most)[0] as number;
  }
  return lowest.sort((a, b) => a - b).slice(0, most);
}

/** Gives, for any module, what lies within three hops of it each way. */
export function impactFinder(graph: Graph): (path: string) => Module["impact"] {
  const { byCentrality } = ranksOf(graph);
  // Nodes are renumbered by centrality, so that sorting numbers puts the most central first.
  const placeOf = new Map(byCentrality.map((path, place) => [path, place]));
  const arcs = moduleArcs(
    graph,
    moduleGraphOf(graph).files.map(({ path }) => placeOf.get(path) as number),
  );

  function along(direction: Arcs): (node: number) => Impact {
    const [any, sure] = [new Walker(direction), new Walker(direction)];
    return (node) => {
      const starts = [{ node, first: KINDS, later: KINDS }];
      const { count, nodes, depths } = any.walk(starts, { depth: MAX_DEPTH });
      sure.walk(starts, { depth: MAX_DEPTH, certainOnly: true });
      const impact: Impact = [];
      for (let first = 1, depth = 1; first < count; depth++) {
        const end = depths.subarray(0, count).indexOf(depth + 1, first);
        const level = nodes.subarray(first, end < 0 ? count : end);
        const modules = lowestOf(level, MAX_LISTED).map((each) => ({
          file: byCentrality[each] as string,
          certain: sure.met(each),
        }));
        impact.push({ depth, total: level.length, modules });
        first += level.length;
      }
      return impact;
    };
  }

  const [dependentsOf, dependenciesOf] = [along(arcs), along(arcs.reversed())];
  return (path) => {
    const node = placeOf.get(path) as number;
    return { dependents: dependentsOf(node), dependencies: dependenciesOf(node) };
  };
}
