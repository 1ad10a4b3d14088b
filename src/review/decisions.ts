import { indexed } from "../graph/indexed.ts";
import { withPairsOf } from "../graph/overrides.ts";
import { groupBy, once } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { keyOf, type ReviewEvent, type ReviewItem, type ReviewStatus } from "../model/review.ts";
import { shortHash } from "./claims/claim.ts";
import { factItems, renamed, type Unjudged } from "./items.ts";

const OUTCOMES = { approve: "approved", reject: "rejected", defer: "deferred" } as const;

const GONE = "gone";

/**
 * The id under which stored decisions may know a symbol's code. Before members were symbols, the code in a field's
 * value was its class's, and so were the functions in it.
 */
function formerIdOf(graph: Graph, id: string): string {
  const { parent, stored } = indexed(graph).symbol(id) ?? {};
  if (parent === undefined) return id;
  const owner = formerIdOf(graph, parent);
  return stored ? owner : id.startsWith(parent) ? owner + id.slice(parent.length) : id;
}

/** Applies what people decided to one state of the code. It changes nothing that was mined. */
export class Decisions {
  private readonly byId: Map<string, ReviewEvent[]>;

  /** `events` are oldest first. */
  constructor(
    private readonly graph: Graph,
    readonly events: ReviewEvent[],
  ) {
    this.byId = groupBy(events, ({ id }) => id);
  }

  /** The graph, with an edge for each override that may have been ruled on. */
  readonly reviewed = once(() => {
    const subjects = new Set(this.events.flatMap(({ id, subjects }) => (id.startsWith("f-") ? subjects : [])));
    return subjects.size > 0 ? withPairsOf(this.graph, (id) => subjects.has(id)) : this.graph;
  });

  private codeHashOf(id: string): string {
    const [symbol, file] = [indexed(this.graph).symbol(id), indexed(this.graph).file(id)];
    if (symbol) return `${symbol.signatureHash} ${symbol.wholeHash ?? symbol.bodyHash}`;
    return file ? `${file.wholeHash ?? file.codeHash} ${file.importsHash}` : GONE;
  }

  /** Whether a symbol or file of this id is there. */
  knows(id: string): boolean {
    return this.codeHashOf(id) !== GONE;
  }

  /** What a decision is bound to. Layout and comments play no part in it. */
  hashOf({ subjects, text }: Pick<ReviewItem, "subjects" | "text">): string {
    return shortHash(text, ...subjects.map((id) => this.codeHashOf(id)));
  }

  /** The decision that stands on each item. A comment decides nothing. */
  get standing(): ReviewEvent[] {
    return [...this.byId.keys()].flatMap((id) => this.lastOn(id) ?? []);
  }

  private lastOn(id: string): ReviewEvent | undefined {
    return this.byId.get(id)?.findLast(({ action }) => action !== "comment");
  }

  /** The item as the decisions know it, which may be by the ids that its code had when they were made. */
  asDecided(item: Unjudged): Unjudged {
    if (this.byId.size === 0 || this.byId.has(item.id)) return item;
    const former = renamed(item, (id) => formerIdOf(this.graph, id));
    if (this.byId.has(former.id)) return former;
    const namesake = item.id.startsWith("f-") ? this.unclaimed().get(this.hashOf(item)) : undefined;
    return namesake ? { ...item, id: namesake.id } : item;
  }

  /**
   * The decisions on facts whose ids are gone, by their hashes. A fact with the same words and the same code is that
   * fact, though a rule has since given it another id, as when its service got another name.
   */
  private readonly unclaimed = once(() => {
    const onFacts = this.standing.filter(({ id }) => id.startsWith("f-"));
    const ids = new Set(onFacts.length > 0 ? factItems(this.reviewed()).map(({ id }) => id) : []);
    return new Map(onFacts.filter(({ id }) => !ids.has(id)).map((event) => [event.hash, event]));
  });

  statusOf(unjudged: Unjudged): ReviewStatus {
    const item = this.asDecided(unjudged);
    const last = this.lastOn(item.id);
    if (!last || last.action === "comment") return item.needsDecision ? "pending" : "usable";
    return last.hash === this.hashOf(item) ? OUTCOMES[last.action] : "stale";
  }

  judged(unjudged: Unjudged): ReviewItem {
    const { needsDecision: _, about: __, ...item } = unjudged;
    const { id } = this.asDecided(unjudged);
    const events = (this.byId.get(id) ?? []).map(({ action, why, by }) => ({ action, why, by }));
    return { ...item, formerId: id === item.id ? undefined : id, status: this.statusOf(unjudged), events };
  }

  /** The graph less the facts that stand rejected, for answers and gates that must not rest on them. */
  withoutRejected(): Graph {
    if (!this.standing.some(({ id, action }) => action === "reject" && id.startsWith("f-"))) return this.graph;
    const graph = this.reviewed();
    const rejected = new Set(
      factItems(graph)
        .filter((item) => this.statusOf(item) === "rejected")
        .map(({ key }) => key),
    );
    return {
      ...graph,
      entities: graph.entities.filter(({ id }) => !rejected.has(id)),
      relations: graph.relations.filter((each) => ![keyOf(each), each.from, each.to].some((key) => rejected.has(key))),
      edges: graph.edges.filter((edge) => edge.certainty !== "possible" || !rejected.has(keyOf(edge))),
    };
  }
}
