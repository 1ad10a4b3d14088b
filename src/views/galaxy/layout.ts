import { by } from "../../model/collections.ts";
import { scatter } from "../shared/scatter.ts";
import { pointAt, rounded, steppedUp } from "./geometry.ts";
import type { StarGroup } from "./groups.ts";
import { type Disc, gatherClusters, layAcross, spreadStars } from "./pack.ts";
import { type Cluster, HUES, type Point } from "./schema.ts";

const SMALLEST_COLOURED = 2;
/** How far stars rise out of their cluster's plane, as a share of its radius. */
const THICKNESS = 0.1;
/** Screens are wider than they are tall. */
const STRETCH = 1.2;

export const starRadiusOf = (lines: number): number => 0.8 + Math.sqrt(Math.min(lines, 5000)) / 10;

interface Packed extends Disc {
  /** Absent for the stars that a group has beside its children. */
  group?: StarGroup;
  /** `radius` adds the gap to its neighbours. */
  inner: number;
  stars: Disc[];
  children: Packed[];
}

/** Labels need room, and how much of the sky a label takes depends on how large the sky is. */
const gapAmong = (discs: Packed[]): number =>
  0.065 * steppedUp(Math.sqrt(discs.reduce((sum, { inner }) => sum + inner * inner, 0)), 1.2);

export interface GalaxyLayout {
  clusters: Cluster[];
  placeOf: Map<string, { at: Point; cluster: number }>;
}

export function layOut(groups: StarGroup[], linesOf: (path: string) => number): GalaxyLayout {
  function packStars(key: string, paths: string[]): Packed {
    const stars = paths.map((path) => {
      const size = starRadiusOf(steppedUp(linesOf(path), 2));
      return { key: path, size, radius: 1.6 + 1.3 * size, x: 0, z: 0 };
    });
    const inner = spreadStars(stars, (star) => scatter(`${star.key} out`) * (1 - star.size / 12));
    return { key, x: 0, z: 0, inner, radius: inner + 2, stars, children: [] };
  }

  function pack(group: StarGroup): Packed {
    if (group.children.length === 0) return { ...packStars(group.id, group.own), group };
    const children = group.children.map(pack);
    if (group.own.length > 0) children.push(packStars(`${group.id} own`, group.own));
    const gap = (group.program === undefined ? 0.6 : 0.8) * gapAmong(children);
    for (const child of children) child.radius += gap;
    const inner = gatherClusters(children);
    return { key: group.id, x: 0, z: 0, inner, radius: inner + 2, stars: [], children, group };
  }

  const packed = groups.map(pack);
  const [code, tests] = [packed.filter(({ group }) => !group?.test), packed.filter(({ group }) => group?.test)];
  const [codeRadius = 0, testRadius = 0] = [code, tests].map((discs) => {
    const gap = gapAmong(discs);
    for (const disc of discs) disc.radius += gap;
    return discs.length > 0 ? gatherClusters(discs, STRETCH) : 0;
  });
  layAcross(
    code.filter(({ group }) => group?.program !== undefined),
    code,
  );
  // Tests lie to one side, so that the code is where it would be without them.
  for (const disc of tests) disc.x += codeRadius + testRadius;

  const layout: GalaxyLayout = { clusters: [], placeOf: new Map() };
  const hues = huesOf(groups);
  function place(disc: Packed, [x, y, z]: Point, parent?: number): void {
    const { group, inner, key } = disc;
    const middle: Point = [x + disc.x, y + (scatter(`${key} up`) - 0.5) * (disc.radius - inner) * 1.5, z + disc.z];
    const cluster = group ? layout.clusters.length : (parent ?? 0);
    if (group) {
      const { id, name, component, program, size: stars, test } = group;
      const look = { hue: hues.get(group), seed: rounded(scatter(`${id} look`)) };
      layout.clusters.push({
        id,
        name,
        component,
        program,
        parent,
        at: pointAt(...middle),
        radius: rounded(inner),
        stars,
        test,
        ...look,
      });
    }
    for (const star of disc.stars) {
      const rise = (2 * scatter(`${star.key} up`) - 1) * THICKNESS * Math.min(inner, 30);
      layout.placeOf.set(star.key, { at: pointAt(middle[0] + star.x, middle[1] + rise, middle[2] + star.z), cluster });
    }
    for (const child of disc.children) place(child, middle, cluster);
  }
  for (const disc of [...code, ...tests]) place(disc, [0, 0, 0]);
  return layout;
}

function huesOf(groups: StarGroup[]): Map<StarGroup, number> {
  const outermost = groups.flatMap((group) => (group.program === undefined ? group : group.children));
  const coloured = outermost.filter(({ test, size }) => !test && size >= SMALLEST_COLOURED);
  const largestFirst = coloured.sort(by((group) => -steppedUp(group.size, 1.5)));
  return new Map(largestFirst.slice(0, HUES).map((group, hue) => [group, hue]));
}
