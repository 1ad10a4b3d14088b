import type { Point } from "../../model/galaxy.ts";

export const TURN = 2 * Math.PI;

/** A number from 0 up to 1 that looks random, and depends only on the text. */
export function scatter(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** To two places, and never -0, which JSON cannot hold. */
export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

export const pointAt = (x: number, y: number, z: number): Point => [rounded(x), rounded(y), rounded(z)];

/** The next of a series of sizes that grow by `ratio`. A size that is taken in steps ignores most edits. */
export function steppedUp(size: number, ratio: number): number {
  let step = 1;
  while (step < size) step *= ratio;
  return step;
}
