import { Buckets } from "./buckets.ts";

/** An arc's flags are this bit, and one other that says what kind it is. */
export const CERTAIN = 1;

/**
 * Arcs between numbered nodes. The nodes from `size` on are hubs: they stand for nothing, and join many nodes to many
 * others in as many arcs as there are nodes. Passing through hubs, however many, is part of one step.
 */
export class Arcs {
  /** A node's arcs are in the slots from `starts[node]` up to `starts[node + 1]`, in the order in which they were given. */
  readonly starts: Int32Array;
  /** By slot: where the arc leads, its flags, and its position among those given. */
  readonly targets: Int32Array;
  readonly flags: Uint8Array;
  readonly positions: Int32Array;

  constructor(
    readonly size: number,
    readonly hubs: number,
    readonly given: { from: number[]; to: number[]; flags: number[] },
  ) {
    const { starts, positions } = new Buckets(size + hubs, given.from);
    this.starts = starts;
    this.positions = positions;
    this.targets = new Int32Array(positions.length);
    this.flags = new Uint8Array(positions.length);
    for (let slot = 0; slot < positions.length; slot++) {
      this.targets[slot] = given.to[positions[slot] as number] as number;
      this.flags[slot] = given.flags[positions[slot] as number] as number;
    }
  }

  reversed(): Arcs {
    const { from, to, flags } = this.given;
    return new Arcs(this.size, this.hubs, { from: to, to: from, flags });
  }
}

export interface WalkStart {
  /** Negative for something that the graph lacks, which then leads only to `extra`. */
  node: number;
  /** The kinds of arc to take from the start itself, and from all that it leads to. */
  first: number;
  later: number;
  /** More nodes that lie one step from it. */
  extra?: readonly { node: number; certain: boolean }[];
}

export interface Bounds {
  depth?: number;
  certainOnly?: boolean;
  /** No further node is left once this many arcs have been looked at. */
  budget?: number;
  /** The most arcs to follow out of any one hub. */
  fanOut?: number;
  /** Whether the step from one node to another may be taken. */
  allows?: (from: number, to: number) => boolean;
}

/**
 * The breadth-first search that every dependency question uses. Its result stays in its own arrays until it walks
 * again, so thousands of walks allocate nothing. A "place" is an index into those arrays: the starts come first, then
 * each node in the order of arrival.
 */
export class GraphWalker {
  /** How many places are filled. */
  count = 0;
  /** Whether `budget` or `fanOut` left an arc unfollowed. */
  cut = false;
  nodes = new Int32Array(0);
  /** The place that each was reached from. */
  vias = new Int32Array(0);
  /** The slot of the last arc on the way; or for one of a start's `extra`, the complement of its position there. */
  slots = new Int32Array(0);
  depths = new Int32Array(0);
  /** 1 where every arc on the way is certain. */
  certain = new Uint8Array(0);
  private kinds = new Uint8Array(0);
  /** For each node and hub, the last walk that met it. */
  private readonly visitedIn: Int32Array;
  private readonly waitingHubs: Int32Array;
  private walks = 0;
  private looked = 0;
  private fanOut = 0;
  private allows: Bounds["allows"];

  constructor(readonly arcs: Arcs) {
    this.visitedIn = new Int32Array(arcs.size + arcs.hubs);
    this.waitingHubs = new Int32Array(arcs.hubs);
  }

  /** Whether the last walk met a node. */
  hasVisited(node: number): boolean {
    return this.visitedIn[node] === this.walks;
  }

  walk(
    starts: readonly WalkStart[],
    { depth = Infinity, certainOnly = false, budget = Infinity, fanOut = 2 ** 30, allows }: Bounds = {},
  ): this {
    this.begin(starts);
    this.fanOut = fanOut;
    this.allows = allows;
    const needed = certainOnly ? CERTAIN : 0;
    for (let place = 0; place < this.count && (this.depths[place] as number) < depth; place++) {
      if (this.looked > budget) {
        this.cut = true;
        break;
      }
      const start = place < starts.length ? starts[place] : undefined;
      if ((this.nodes[place] as number) >= 0) this.leave(place, start?.first ?? (this.kinds[place] as number), needed);
      if (!start?.extra) continue;
      for (const [position, { node, certain }] of start.extra.entries())
        if (!this.hasVisited(node) && (certain || !certainOnly)) this.arrive(node, place, ~position, Number(certain));
    }
    return this;
  }

  private begin(starts: readonly WalkStart[]): void {
    const room = this.arcs.size + starts.length;
    if (this.nodes.length < room) {
      const length = room + starts.length;
      this.nodes = new Int32Array(length);
      this.vias = new Int32Array(length);
      this.slots = new Int32Array(length);
      this.depths = new Int32Array(length);
      this.certain = new Uint8Array(length);
      this.kinds = new Uint8Array(length);
    }
    this.walks++;
    this.count = starts.length;
    this.looked = 0;
    this.cut = false;
    for (let place = 0; place < starts.length; place++) {
      const { node, later } = starts[place] as WalkStart;
      if (node >= 0) this.visitedIn[node] = this.walks;
      this.nodes[place] = node;
      this.depths[place] = 0;
      this.certain[place] = 1;
      this.kinds[place] = later;
    }
  }

  private leave(place: number, kinds: number, needed: number): void {
    const { starts, targets, flags, size } = this.arcs;
    const { visitedIn, walks } = this;
    const node = this.nodes[place] as number;
    const first = starts[node] as number;
    const end = starts[node + 1] as number;
    this.looked += end - first;
    for (let slot = first; slot < end; slot++) {
      const target = targets[slot] as number;
      const flag = flags[slot] as number;
      if (visitedIn[target] === walks || (flag & kinds) === 0 || (flag & needed) !== needed) continue;
      if (target < size) this.arrive(target, place, slot, flag);
      else this.passThrough(target, place, flag, needed);
    }
  }

  /** A hub is passed once in a walk, since all beyond it has then been met. */
  private passThrough(hub: number, place: number, entering: number, needed: number): void {
    const { starts, targets, flags, size } = this.arcs;
    const { visitedIn, walks, waitingHubs } = this;
    visitedIn[hub] = walks;
    waitingHubs[0] = hub;
    for (let next = 0, waiting = 1; next < waiting; next++) {
      const node = waitingHubs[next] as number;
      const first = starts[node] as number;
      const end = Math.min(starts[node + 1] as number, first + this.fanOut);
      if (end < (starts[node + 1] as number)) this.cut = true;
      this.looked += end - first;
      for (let slot = first; slot < end; slot++) {
        const target = targets[slot] as number;
        const flag = flags[slot] as number;
        if (visitedIn[target] === walks || (flag & needed) !== needed) continue;
        if (target < size) this.arrive(target, place, slot, flag & entering);
        else {
          visitedIn[target] = walks;
          waitingHubs[waiting++] = target;
        }
      }
    }
  }

  private arrive(node: number, via: number, slot: number, flag: number): void {
    if (this.allows?.(this.nodes[via] as number, node) === false) return;
    const place = this.count++;
    this.visitedIn[node] = this.walks;
    this.nodes[place] = node;
    this.vias[place] = via;
    this.slots[place] = slot;
    this.depths[place] = (this.depths[via] as number) + 1;
    this.certain[place] = flag & CERTAIN & (this.certain[via] as number);
    this.kinds[place] = this.kinds[via] as number;
  }
}
