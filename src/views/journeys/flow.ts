import { isDetour } from "../../analysis/journeys/leads-to.ts";
import type { CallNetwork, Transition } from "../../analysis/journeys/network.ts";
import type { Launch } from "../../analysis/journeys/starts.ts";
import { isCertainCall, leadsOn, originsOf, transitionsTo, type Walk, walk } from "../../analysis/journeys/walk.ts";
import { by, groupBy } from "../../model/collections.ts";
import { codeEndOf, type RelationKind } from "../../model/services.ts";
import type { AtlasContext } from "../shared/context.ts";
import { callTree } from "./call-tree.ts";
import type { Flow, FlowAccess, FlowCall } from "./schema.ts";

const MAX_TOUCHES = 40;
/** Guesses multiply, so they are followed only this far from the start. */
const POSSIBLE_DEPTH = 6;
const POSSIBLE_NODES = 300;
const TOUCHING: RelationKind[] = ["writes", "reads", "publishes", "listens", "consumes"];

/** A call by its name alone is too weak a reason to say that a route may touch a table. */
const isLikelyCall = ({ kind, edge }: Transition): boolean =>
  (kind === "call" || kind === "override" || kind === "reference") && edge.rule !== "name-only";

/** Follows a launch down its calls. `keep` stores a transition as a step, and gives its id. */
export function flowFinder(context: AtlasContext, network: CallNetwork, keep: (transition: Transition) => string) {
  const { graph, index, chainOf, ranks } = context;
  const relationsOf = groupBy(
    graph.relations.filter(({ kind }) => TOUCHING.includes(kind)),
    codeEndOf,
  );

  function touchesOf(called: Walk): Pick<Flow, "touches" | "omittedTouches" | "touchesCut"> {
    const rules = { takes: isLikelyCall, maxDepth: POSSIBLE_DEPTH, maxNodes: called.size + POSSIBLE_NODES };
    const walked: Walk = relationsOf.size > 0 ? walk(network, called.values(), rules) : new Map();
    const reached = [...walked.values()];
    const all = reached.flatMap((arrival) =>
      (relationsOf.get(arrival.id) ?? []).flatMap((relation) => {
        const entity = index.entity(relation.to);
        const isOthers = entity?.kind === "table" && transitionsTo(arrival).some((each) => isDetour(each, index));
        return entity && !isOthers ? { arrival, relation, entity } : [];
      }),
    );
    const nearest = [...groupBy(all, ({ relation }) => `${relation.kind} ${relation.to}`).values()]
      .flatMap((group) => group[0] ?? [])
      .sort(
        by(
          ({ entity }) => Number(entity.kind === "env"),
          ({ arrival }) => Number(!called.has(arrival.id)),
          ({ entity }) => entity.id,
          ({ relation }) => TOUCHING.indexOf(relation.kind),
        ),
      );
    const touches = nearest.slice(0, MAX_TOUCHES).map(
      ({ arrival, relation: { kind, file, line, grounding }, entity }): FlowAccess => ({
        kind,
        entity: { id: entity.id, kind: entity.kind, name: entity.name },
        by: network.spotOf(arrival.id),
        file,
        line,
        grounding,
        steps: transitionsTo(arrival).map(keep),
        certain: called.has(arrival.id),
        handler: index.relationsFrom(entity.id).find((each) => each.kind === "routes-to")?.to,
      }),
    );
    return {
      touches,
      omittedTouches: nearest.length - touches.length,
      touchesCut: leadsOn(network, walked, isLikelyCall) || undefined,
    };
  }

  function handlersUnder(launch: Launch, handlers: Launch[]): string[] {
    if (launch.seenAt || handlers.length === 0) return [];
    const loaded = walk(network, originsOf([launch]), { takes: ({ certain }) => certain, widens: true });
    return handlers.flatMap(({ start, seenAt }) => (seenAt && loaded.has(seenAt.file) ? start.id : []));
  }

  return (launch: Launch, handlers: Launch[]): Flow => {
    const called = walk(network, originsOf([launch]), { takes: isCertainCall });
    const spots = [...called.keys()].map(network.spotOf);
    const symbols = spots.filter(({ id, file }) => id !== file);
    const { branches, omittedRoots } = callTree(network, launch, ranks.callersOf);
    return {
      start: launch.start.id,
      seenAt: launch.seenAt,
      calls: branches.map(
        ({ id, transition, ...rest }): FlowCall => ({
          ...network.spotOf(id),
          ...rest,
          step: transition && keep(transition),
        }),
      ),
      omittedRoots,
      reach: { symbols: symbols.length, modules: new Set(spots.map(({ file }) => file)).size },
      components: [...groupBy(symbols, ({ file }) => chainOf(file)[0])].flatMap(([id, inside]) =>
        id === undefined ? [] : { id, symbols: inside.length },
      ),
      ...touchesOf(called),
      handlers: handlersUnder(launch, handlers),
    };
  };
}
