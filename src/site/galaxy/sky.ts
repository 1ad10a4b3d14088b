import type { Cluster, Star } from "../../views/galaxy/schema.ts";
import type { SkyData } from "./sky-data.ts";

/** A module at the other end of a star's edges. */
export interface StarNeighbour {
  star: number;
  certain: boolean;
}

/** The fetched sky, with its look-ups. */
export interface Sky extends SkyData {
  star(index: number): Star;
  starOf(path: string | undefined): number | undefined;
  uses(star: number): StarNeighbour[];
  usedBy(star: number): StarNeighbour[];
  /** A cluster and those that hold it, the top-level one first. */
  clustersAround(cluster: number): Cluster[];
  /** The module that a symbol's id begins with. Paths and names may both hold a `#`. */
  starOfSymbol(id: string | undefined): number | undefined;
}

export function openSky(data: SkyData): Sky {
  const { stars, clusters } = data;
  const indexOf = new Map(stars.map(({ path }, star) => [path, star]));
  const uses = (from: number): StarNeighbour[] => [
    ...(stars[from]?.uses ?? []).map((star) => ({ star, certain: true })),
    ...(stars[from]?.mayUse ?? []).map((star) => ({ star, certain: false })),
  ];
  const users = stars.map((): StarNeighbour[] => []);
  for (const star of stars.keys())
    for (const { star: used, certain } of uses(star)) users[used]?.push({ star, certain });
  const chains: Cluster[][] = [];
  for (const cluster of clusters) chains.push([...(chains[cluster.parent ?? -1] ?? []), cluster]);
  return {
    ...data,
    star: (index) => stars[index] as Star,
    starOf: (path) => indexOf.get(path ?? ""),
    uses,
    usedBy: (star) => users[star] ?? [],
    clustersAround: (cluster) => chains[cluster] ?? [],
    starOfSymbol: (id = "") =>
      [...id.matchAll(/#/g)].flatMap(({ index }) => indexOf.get(id.slice(0, index)) ?? []).at(-1),
  };
}
