import { isRanked } from "../../analysis/ranks.ts";
import { by, groupBy } from "../../model/collections.ts";
import { folderOf } from "../../model/paths.ts";
import type { AtlasContext } from "../shared/context.ts";
import { Graph, louvain } from "../shared/louvain.ts";
import { HUES } from "./schema.ts";

const SMALLEST_SHARE = 0.01;
const SMALLEST = 3;

/** The large groups that Louvain's method finds among certain links: largest first, each its most central first. */
export function communitiesOf({ modules, ranks }: Pick<AtlasContext, "modules" | "ranks">): number[][] {
  const ranked = modules.files.map(isRanked);
  const graph = new Graph<object, { weight: number }>({ type: "undirected" });
  for (const { from, to, certain, uses } of modules.links) {
    if (!certain || !ranked[from] || !ranked[to]) continue;
    graph.updateEdge(from, to, ({ weight = 0 }) => ({ weight: weight + 1 + Math.sqrt(uses) }));
  }
  if (graph.size === 0) return [];
  const found = louvain(graph, { randomWalk: false });
  const centralFirst = ranks.byCentrality.map((path) => modules.nodeOf(path) ?? 0).filter((node) => node in found);
  return [...groupBy(centralFirst, (node) => found[node]).values()]
    .filter((members) => members.length >= Math.max(SMALLEST, SMALLEST_SHARE * graph.order))
    .sort(by((members) => -members.length))
    .slice(0, HUES);
}

/** The folder that holds most of its modules, and the most central of those there. `paths` has that order. */
export function communityName(paths: string[]): string {
  const [inMainFolder = []] = [...groupBy(paths, folderOf).values()].sort(by((inside) => -inside.length));
  return (inMainFolder[0] ?? "").split("/").slice(-3).join("/");
}
