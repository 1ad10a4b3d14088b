import type { Point } from "./schema.ts";

export const TURN = 2 * Math.PI;

/** To two places, and never -0, which JSON cannot hold. */
export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

export const pointAt = (x: number, y: number, z: number): Point => [rounded(x), rounded(y), rounded(z)];

/** The next of a series of sizes that grow by `ratio`. A size that is taken in steps ignores most edits. */
export function steppedUp(size: number, ratio: number): number {
  let step = 1;
  while (step < size) step *= ratio;
  return step;
}
