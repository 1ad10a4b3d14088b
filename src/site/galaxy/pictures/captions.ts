import { append, by } from "../../../model/collections.ts";
import type { Cluster, Point, Star } from "../../../views/galaxy/schema.ts";
import { number } from "../../text/numbers.ts";
import type { Sky } from "../sky.ts";
import type { SkyCaption } from "./picture.ts";

/** A program has components of many colours, and its name takes none of theirs. */
const REGION = "#ffffff";

const WAYS = Array.from(
  { length: 16 },
  (_, step) => [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8)] as const,
);

/** The places of the outermost. */
export function rimOf(stars: Star[]): Point[] {
  const furthest = ([x, z]: (typeof WAYS)[number]) =>
    stars.reduce((best, star) => ((star.at[0] - best.at[0]) * x + (star.at[2] - best.at[2]) * z > 0 ? star : best)).at;
  return stars.length > 0 ? [...new Set(WAYS.map(furthest))] : [];
}

/** Each cluster that holds any of the stars, with those that it holds. */
export function clustersHolding(sky: Sky, stars: Star[]): Map<Cluster, Star[]> {
  const held = new Map<Cluster, Star[]>();
  for (const star of stars) for (const cluster of sky.clustersAround(star.cluster)) append(held, cluster, star);
  return held;
}

/** Outer clusters come first, and of those the larger. Where some stars are `lit`, the others' clusters recede. */
export function captionsOf(
  sky: Sky,
  held: Map<Cluster, Star[]>,
  colourOf: (cluster: Cluster) => string,
  lit?: Star[],
): SkyCaption[] {
  const bright = lit ? clustersHolding(sky, lit) : held;
  const made = new Map<Cluster | undefined, SkyCaption>();
  for (const cluster of sky.clusters) {
    const { id, name: text, at, radius } = cluster;
    const [stars, parent, dim] = [
      held.get(cluster),
      made.get(sky.clusters[cluster.parent ?? -1]),
      !bright.has(cluster),
    ];
    // A lone star has its own label, which does not name its program.
    const isLone =
      cluster.stars < 2 && (parent || !sky.homes.some(({ file, program }) => program && file === stars?.[0]?.path));
    if (!stars || isLone || (parent && dim)) continue;
    const words = parent
      ? ({ kind: "nested" } as const)
      : ({ kind: cluster.program ? "region" : "cluster", detail: number(stars.length) } as const);
    made.set(cluster, {
      id,
      text,
      at,
      radius,
      parent,
      dim,
      rim: rimOf(stars),
      colour: cluster.program ? REGION : colourOf(cluster),
      ...words,
    });
  }
  const depthOf = ({ parent }: SkyCaption): number => (parent ? depthOf(parent) + 1 : 0);
  return [...made.values()].sort(by(depthOf, ({ radius }) => -radius));
}
