import { by } from "../../model/collections.ts";
import { scatter } from "../shared/scatter.ts";
import { steppedUp, TURN } from "./geometry.ts";

// Each disc starts from a place that its own name picks, and then only gives way to its neighbours.
// Nothing depends on order or on edges, which is why a small change to the code moves little.

export interface Disc {
  key: string;
  radius: number;
  x: number;
  z: number;
}

/** The share of a cluster that its stars and the room around them take. */
const FILL = 0.62;
const STAR_ROUNDS = 40;
const CLUSTER_ROUNDS = 90;
/** Clusters close in along their own lines. Pulled to one point, they would slide past each other at any change. */
const [START, END] = [1.6, 0.4];
const PULL = 0.04;
const RADIUS_STEP = 1.06;

const distanceOf = (x: number, z: number): number => Math.sqrt(x * x + z * z);

const radiusToHold = (discs: Disc[]): number =>
  Math.sqrt(discs.reduce((sum, { radius }) => sum + radius * radius, 0) / FILL);

function forEachOverlap(discs: Disc[], visit: (a: Disc, b: Disc, distance: number) => void): void {
  const leftFirst = discs.toSorted((a, b) => a.x - a.radius - (b.x - b.radius));
  for (const [position, a] of leftFirst.entries()) {
    for (let next = position + 1; next < leftFirst.length; next++) {
      const b = leftFirst[next] as Disc;
      if (b.x - b.radius > a.x + a.radius) break;
      if (Math.abs(b.z - a.z) > a.radius + b.radius) continue;
      const distance = distanceOf(b.x - a.x, b.z - a.z);
      if (distance < a.radius + b.radius) visit(a, b, Math.max(distance, 1e-6));
    }
  }
}

/** The smaller of two gives way more. All move at once, so that it doesn't matter which is looked at first. */
function pushApart(discs: Disc[]): void {
  const moves: [Disc, number, number][] = [];
  forEachOverlap(discs, (a, b, distance) => {
    const push = (0.7 * (a.radius + b.radius - distance)) / distance;
    const share = (b.radius * b.radius) / (a.radius * a.radius + b.radius * b.radius);
    const [x, z] = [(b.x - a.x) * push, (b.z - a.z) * push];
    moves.push([a, -x * share, -z * share], [b, x * (1 - share), z * (1 - share)]);
  });
  for (const [disc, x, z] of moves) {
    disc.x += x;
    disc.z += z;
  }
}

/** Spreads stars around the origin, and gives the radius that holds them. `outwardOf` is from 0 to 1. */
export function spreadStars<T extends Disc>(stars: T[], outwardOf: (star: T) => number): number {
  const radius = radiusToHold(stars);
  for (const star of stars) {
    const [angle, distance] = [scatter(star.key) * TURN, (radius - star.radius) * Math.sqrt(outwardOf(star))];
    star.x = Math.cos(angle) * distance;
    star.z = Math.sin(angle) * distance;
  }
  for (let round = 0; round < STAR_ROUNDS; round++) {
    pushApart(stars);
    for (const star of stars) {
      const inward = Math.min((radius - 0.6 * star.radius) / distanceOf(star.x, star.z), 1);
      star.x *= inward;
      star.z *= inward;
    }
  }
  return steppedUp(radius, RADIUS_STEP);
}

/** Each cluster's share of the circle is by its size, in an order that the names pick. The larger lie further in. */
function anchorsOf(clusters: Disc[], stretch: number): { disc: Disc; x: number; z: number }[] {
  const span = radiusToHold(clusters);
  const around = clusters.reduce((sum, { radius }) => sum + radius, 0);
  let passed = 0;
  return clusters.toSorted(by(({ key }) => scatter(key))).map((disc) => {
    const angle = (TURN * (passed + disc.radius / 2)) / around;
    const distance = (span - 0.8 * disc.radius) * Math.sqrt(0.04 + 0.96 * scatter(`${disc.key} out`));
    passed += disc.radius;
    return { disc, x: Math.cos(angle) * distance * stretch, z: (Math.sin(angle) * distance) / stretch };
  });
}

/** Gathers clusters around the origin with none overlapping, and gives the radius that holds them. `stretch` makes the whole wider than deep. */
export function gatherClusters(clusters: Disc[], stretch = 1): number {
  const anchors = anchorsOf(clusters, stretch);
  for (const { disc, x, z } of anchors) Object.assign(disc, { x: x * START, z: z * START });
  for (let round = 0; round < CLUSTER_ROUNDS; round++) {
    const pull = PULL * Math.max(1 - (1.25 * round) / CLUSTER_ROUNDS, 0);
    for (const { disc, x, z } of anchors) {
      disc.x += ((x * END - disc.x) * pull) / stretch;
      disc.z += (z * END - disc.z) * pull * stretch;
    }
    pushApart(clusters);
  }

  let growth = 1;
  forEachOverlap(clusters, (a, b, distance) => {
    growth = Math.max(growth, (a.radius + b.radius) / distance);
  });
  const middleOf = (axis: "x" | "z"): number =>
    (Math.min(...clusters.map((disc) => disc[axis] - disc.radius)) +
      Math.max(...clusters.map((disc) => disc[axis] + disc.radius))) /
    2;
  const [x, z] = [middleOf("x"), middleOf("z")];
  for (const disc of clusters) {
    disc.x = (disc.x - x) * growth;
    disc.z = (disc.z - z) * growth;
  }
  return steppedUp(Math.max(...clusters.map((disc) => distanceOf(disc.x, disc.z) + disc.radius)), RADIUS_STEP);
}

/** Turns all the discs about the origin so that the two largest `regions` lie side by side, as a screen has room for. */
export function layAcross(regions: Disc[], all: Disc[]): void {
  const [left, right] = regions
    .toSorted(
      by(
        ({ radius }) => -radius,
        ({ key }) => key,
      ),
    )
    .slice(0, 2)
    .sort(by(({ key }) => key));
  if (!left || !right) return;
  const distance = distanceOf(right.x - left.x, right.z - left.z);
  const [cos, sin] = [(right.x - left.x) / distance, (right.z - left.z) / distance];
  for (const disc of all) [disc.x, disc.z] = [disc.x * cos + disc.z * sin, disc.z * cos - disc.x * sin];
}
