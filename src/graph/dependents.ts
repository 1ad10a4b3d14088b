import { once } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { BY, type Dependence, dependenceOf } from "./dependence.ts";
import { type IndexedGraph, indexed } from "./indexed.ts";
import { perGraph } from "./per-graph.ts";
import { type Bounds, GraphWalker, type WalkStart } from "./walk.ts";

/** The ways in which a symbol comes to run. */
const RUNNING = BY.use | BY.proxy | BY.hook;

/** Which arcs a walk takes from a start, and from all that the start leads to. */
export type Spreading = Pick<WalkStart, "first" | "later">;

/** How far a change goes. */
export const SPREADING = {
  /** All who use a class are worth naming when its hook changes, but not whenever a hook calls something that did. */
  body: { first: RUNNING, later: BY.use | BY.proxy },
  signature: { first: RUNNING | BY.override | BY.address, later: BY.use | BY.proxy },
  /**
   * A changed module reaches those that import it, and a template the code that renders it. Other top-level code that
   * merely calls something changed stops there.
   */
  module: { first: BY.import | BY.use | BY.address, later: BY.import | BY.use | BY.proxy },
  /** To every file whose loading loads the start. */
  loading: { first: BY.import | BY.folder, later: BY.import | BY.folder },
} satisfies Record<string, Spreading>;

/**
 * Makes a spreading follow hooks at any distance. Test selection uses it, since there a missed dependent costs most.
 */
export const throughHooks = ({ first, later }: Spreading): Spreading => ({ first, later: later | (first & BY.hook) });

/** Code that a change to something else can break. */
export interface Dependent {
  id: string;
  file: string;
  line: number;
  certain: boolean;
  /** What it names, where that is an overridden method, the class of a hook, or an entity. */
  through?: string;
}

export interface ReachedNode extends Dependent {
  depth: number;
  /** Absent for an origin. */
  via?: ReachedNode;
}

/** Where a walk sets out: a symbol or a file, which the graph need not hold. */
export interface WalkOrigin {
  id: string;
  file: string;
  spreading: Spreading;
  /** Dependents that the graph does not show, such as those who used what is now gone. */
  others?: Dependent[];
}

/** Answers "what depends on this?" for one graph. */
export class Dependents {
  private readonly index: IndexedGraph;
  private readonly dependence: Dependence;
  /** Exposed for callers that walk so often that they read its typed arrays directly. */
  readonly walker: GraphWalker;
  private readonly backwards = once(() => new GraphWalker(this.dependence.arcs.reversed()));

  constructor(graph: Graph) {
    this.index = indexed(graph);
    this.dependence = dependenceOf(graph);
    this.walker = new GraphWalker(this.dependence.arcs);
  }

  private walk(origins: WalkOrigin[], bounds: Bounds): GraphWalker {
    const { index } = this;
    const starts = origins.map(({ id, spreading: { first, later }, others }): WalkStart => {
      const extra = others?.map(({ id: other, certain }) => ({ node: index.nodeOf(other), certain }));
      return { node: index.targetNodeOf(id), first, later, extra };
    });
    return this.walker.walk(starts, bounds);
  }

  /** The origins, and all that depends on them, each by a shortest route. */
  spread(origins: WalkOrigin[], bounds: Bounds = {}): Map<string, ReachedNode> {
    const { count, nodes, vias, slots, depths, certain } = this.walk(origins, bounds);
    const { symbolAt, fileAt } = this.index;
    const reached = origins.map(({ id, file }): ReachedNode => ({ id, file, line: 1, certain: true, depth: 0 }));
    for (let place = origins.length; place < count; place++) {
      const node = nodes[place] as number;
      const slot = slots[place] as number;
      const other = slot < 0 ? origins[vias[place] as number]?.others?.[~slot] : undefined;
      const { file, line } = other ?? this.dependence.placeAt(slot);
      reached.push({
        id: symbolAt(node)?.id ?? (fileAt(node)?.path as string),
        file,
        line,
        certain: certain[place] === 1,
        through: other ? other.through : this.dependence.throughAt(slot),
        depth: depths[place] as number,
        via: reached[vias[place] as number],
      });
    }
    return new Map(reached.map((each) => [each.id, each]));
  }

  /** As `spread`, but by a certain route wherever there is one. */
  spreadSurely(origins: WalkOrigin[], depth?: number, allows?: Bounds["allows"]): Map<string, ReachedNode> {
    const reached = this.spread(origins, { depth, allows });
    for (const [id, each] of this.spread(origins, { depth, allows, certainOnly: true })) reached.set(id, each);
    return reached;
  }

  /** How many dependents lie exactly so many steps from the origins. */
  countAt(origins: WalkOrigin[], depth: number): number {
    const { count, depths } = this.walk(origins, { depth });
    return depths.subarray(0, count).filter((each) => each === depth).length;
  }

  /** What lies one step from a symbol or a file. */
  directlyOn(id: string, spreading: Spreading): Dependent[] {
    return [...this.spreadSurely([{ id, file: id, spreading }], 1).values()].filter(({ via }) => via);
  }

  /** Whether anything else lies one step from a symbol or a file. */
  hasAny(id: string, spreading: Spreading): boolean {
    return this.walk([{ id, file: id, spreading }], { depth: 1 }).count > 1;
  }

  /** Of some symbols, those that the given code may run, directly or not. `allows` is asked from the user to the used. */
  runBy(code: string[], symbols: string[], allows?: Bounds["allows"]): Set<string> {
    const { nodeOf } = this.index;
    const starts = code.map((id) => ({ node: nodeOf(id), first: RUNNING, later: RUNNING }));
    const walker = this.backwards().walk(starts, { allows });
    return new Set(symbols.filter((id) => walker.hasVisited(nodeOf(id))));
  }
}

export const dependentsOf = perGraph((graph) => new Dependents(graph));

/** The steps after a dependent, ending with the origin that reached it. */
export function chainOf(node: ReachedNode): string[] {
  const chain: string[] = [];
  for (let step = node; step.via; step = step.via) chain.push(...(step.through ? [step.through] : []), step.via.id);
  return chain;
}
