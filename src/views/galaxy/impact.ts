import { dependentsOf, SPREADING } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import type { Graph } from "../../model/graph.ts";
import { IMPACT_DEPTH, type Planet } from "./schema.ts";

const MOST_LISTED = 40;
/** Bounds the work for a symbol that much of a large project depends on. */
const MOST_FOLLOWED = 20_000;
/** The same for the callers of one base, which each of its overriders has. */
const MOST_SHARED = 1000;

export type PlanetImpact = Pick<Planet, "impact" | "impacted" | "cut">;

/** Gives the other modules that hold what `impact` finds for a symbol. */
export function symbolImpactFinder(graph: Graph): (id: string, star: number) => PlanetImpact {
  const index = indexed(graph);
  const { walker } = dependentsOf(graph);
  const starOf = Int32Array.from({ length: index.nodeCount }, (_, node) => index.fileNodeAt(node));
  /** The last search that met each star, which saves a set for each of the many searches. */
  const metIn = new Int32Array(index.fileCount);
  const { first, later } = SPREADING.signature;
  let search = 0;

  return (id, home) => {
    const starts = index.withMembers(id).map((each) => ({ node: index.nodeOf(each), first, later }));
    const found: PlanetImpact = { impact: [], impacted: 0, cut: undefined };
    metIn[home] = ++search;
    // Certain routes first, so that a module is shown by one wherever it has one.
    for (const certainOnly of [true, false]) {
      const bounds = { depth: IMPACT_DEPTH, certainOnly, budget: MOST_FOLLOWED, fanOut: MOST_SHARED };
      const { count, nodes, vias, depths, cut } = walker.walk(starts, bounds);
      if (cut) found.cut = true;
      for (let place = starts.length; place < count; place++) {
        const star = starOf[nodes[place] as number] as number;
        if (metIn[star] === search) continue;
        metIn[star] = search;
        if (found.impacted++ >= MOST_LISTED) continue;
        const via = starOf[nodes[vias[place] as number] as number] as number;
        found.impact.push([star, via, depths[place] as number, certainOnly ? 1 : 0]);
      }
    }
    return found;
  };
}
