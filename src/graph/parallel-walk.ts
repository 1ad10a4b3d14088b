import { type Arcs, CERTAIN } from "./walk.ts";

/** Each walk takes one bit of a 32-bit mask. */
export const MOST_AT_ONCE = 32;

/** The nodes that some walks first meet at one depth, in ascending order. Bit `n` of a mask stands for the walk from start `n`. */
export interface WalkLevel {
  nodes: Int32Array;
  masks: Int32Array;
}

/**
 * A bit-parallel breadth-first search from many starts, over arcs of every kind. Each walk finds the nodes that
 * `GraphWalker` would, without the routes, and what the walks have in common is visited once.
 */
export class ParallelWalker {
  /** For each node and hub, the walks that have met it. */
  readonly visited: Int32Array;
  /** The walks that have met it and not left it. */
  private readonly fresh: Int32Array;

  constructor(private readonly arcs: Arcs) {
    this.visited = new Int32Array(arcs.size + arcs.hubs);
    this.fresh = new Int32Array(arcs.size + arcs.hubs);
  }

  /** A level for each depth from 1. */
  walk(starts: number[], depth: number, certainOnly = false): WalkLevel[] {
    this.visited.fill(0);
    let level: WalkLevel = { nodes: Int32Array.from(starts), masks: Int32Array.from(starts, (_, bit) => 1 << bit) };
    for (const [bit, node] of starts.entries()) this.visited[node] = (this.visited[node] as number) | (1 << bit);
    return Array.from({ length: depth }, () => {
      level = this.step(level, certainOnly ? CERTAIN : 0);
      return level;
    });
  }

  private step({ nodes, masks }: WalkLevel, needed: number): WalkLevel {
    const { visited, fresh } = this;
    const { starts, targets, flags, size } = this.arcs;
    const [arrived, hubs]: [number[], number[]] = [[], []];
    const leave = (node: number, walks: number): void => {
      for (let slot = starts[node] as number; slot < (starts[node + 1] as number); slot++) {
        const target = targets[slot] as number;
        const first = walks & ~(visited[target] as number);
        if (first === 0 || ((flags[slot] as number) & needed) !== needed) continue;
        if (fresh[target] === 0) (target < size ? arrived : hubs).push(target);
        visited[target] = (visited[target] as number) | first;
        fresh[target] = (fresh[target] as number) | first;
      }
    };
    const take = (node: number): number => {
      const walks = fresh[node] as number;
      fresh[node] = 0;
      return walks;
    };
    for (let at = 0; at < nodes.length; at++) leave(nodes[at] as number, masks[at] as number);
    for (const hub of hubs) leave(hub, take(hub));
    const sorted = new Int32Array(arrived).sort();
    return { nodes: sorted, masks: sorted.map(take) };
  }
}

/** For each walk: how many nodes it has in a level, and the lowest few of them. */
export function tally({ nodes, masks }: WalkLevel, most: number): { total: number; lowest: number[] }[] {
  const tallies = Array.from({ length: MOST_AT_ONCE }, () => ({ total: 0, lowest: [] as number[] }));
  // All the totals are counted at once, in binary: `digits[n]` holds digit `n` of each.
  const digits = new Int32Array(31);
  let wanting = -1;
  for (let at = 0; at < nodes.length; at++) {
    const mask = masks[at] as number;
    for (let digit = 0, carry = mask; carry !== 0; digit++) {
      const before = digits[digit] as number;
      digits[digit] = before ^ carry;
      carry &= before;
    }
    for (let left = mask & wanting; left !== 0; left &= left - 1) {
      const bit = left & -left;
      if (tallies[31 - Math.clz32(bit)]?.lowest.push(nodes[at] as number) === most) wanting &= ~bit;
    }
  }
  for (const [bit, each] of tallies.entries())
    each.total = digits.reduce((sum, walks, digit) => sum + (((walks >>> bit) & 1) << digit), 0);
  return tallies;
}
