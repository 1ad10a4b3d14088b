import { by, memoize } from "../../model/collections.ts";
import type { Edge } from "../../model/graph.ts";
import type { CallNetwork, Transition } from "./network.ts";
import type { Journey } from "./schema.ts";
import { type Arrival, transitionsTo, type Walk } from "./walk.ts";

export const MAX_FRONTIER = 5;
const MAX_APPROACH = 4;
/** How many transitions the search back from a target may look at. */
const BUDGET = 1500;

export interface JourneyGap {
  reason: NonNullable<Journey["gap"]>["reason"];
  /** The last node that is reached for certain, if any leads on. */
  at?: Arrival;
  frontier: Transition[];
  omittedFrontier?: number;
  frontierCut?: true;
  /** Absent where nothing joins the goals to the start, so that it is the same for every start. */
  approach?: Transition[];
}

/** The certain transitions at the end of a route. */
const certainEnd = (route: Transition[]): Transition[] =>
  route.slice(route.findLastIndex((transition) => !transition.certain) + 1).slice(-MAX_APPROACH);

/** Why the `sure` walk misses all the goals. The `loose` one went on from it over every transition. */
export function findGap(network: CallNetwork, goals: string[], sure: Walk, loose: Walk): JourneyGap {
  const [nearest] = goals.flatMap((id) => loose.get(id) ?? []).sort(by((arrival) => arrival.depth));
  if (nearest) {
    const { routes, gaveUp } = routesBack(network, goals, sure, loose);
    const guessed = transitionsTo(nearest);
    const best = routes[0] ?? guessed.slice(guessed.findIndex((transition) => !transition.certain));
    const frontier = (routes.length > 0 ? routes.slice(0, MAX_FRONTIER) : [best]).flatMap((route) => route[0] ?? []);
    return {
      reason: "possible",
      at: sure.get(frontier[0]?.from ?? ""),
      frontier,
      omittedFrontier: Math.max(0, routes.length - MAX_FRONTIER) || undefined,
      frontierCut: gaveUp || undefined,
      approach: certainEnd(best),
    };
  }
  const erased = goals
    .flatMap((id) => network.typeImportsOf(id))
    .find(({ from, certain }) => certain && sure.has(from));
  if (erased) return { reason: "types", at: sure.get(erased.from), frontier: [], approach: [erased] };
  return { reason: "unconnected", frontier: [] };
}

const reachedCalls = new WeakMap<Walk, (calls: readonly Edge[]) => Edge[]>();

/** Those of some calls that a walk has got to. Many targets ask about the same calls. */
function callsFrom(walked: Walk, calls: readonly Edge[]): Edge[] {
  const choose =
    reachedCalls.get(walked) ?? memoize((all: readonly Edge[]) => all.filter(({ from }) => walked.has(from)));
  reachedCalls.set(walked, choose);
  return choose(calls);
}

/** Routes to a goal whose first transition is not certain and leaves certainly reached code, those with fewest guesses first. */
function routesBack(
  network: CallNetwork,
  goals: string[],
  sure: Walk,
  loose: Walk,
): { routes: Transition[][]; gaveUp: boolean } {
  const onward = new Map<string, Transition[]>(goals.filter((id) => loose.has(id)).map((id) => [id, []]));
  const routes: Transition[][] = [];
  let budget = BUDGET;
  let narrowed = false;
  // When the budget cannot cover all calls, those from certainly reached code are kept, since only they complete a route.
  const choose = (calls: readonly Edge[]): readonly Edge[] => {
    if (calls.length <= budget) return calls;
    narrowed = true;
    return callsFrom(sure, calls);
  };
  for (const [id, rest] of onward) {
    for (const transition of network.everyWayInto(id, choose)) {
      if (budget-- < 0) break;
      if (sure.has(transition.from)) {
        if (!transition.certain) routes.push([transition, ...rest]);
      } else if (loose.has(transition.from) && !onward.has(transition.from))
        onward.set(transition.from, [transition, ...rest]);
    }
    if (budget < 0) break;
  }
  const doubtOf = ({ certain, edge }: Transition): number => (certain ? 0 : edge.rule === "name-only" ? 2 : 1);
  routes.sort(
    by(
      (route) => route.reduce((sum, transition) => sum + doubtOf(transition), 0),
      (route) => route.length + (sure.get(route[0]?.from ?? "")?.depth ?? 0),
    ),
  );
  return { routes, gaveUp: narrowed || budget < 0 };
}

/** What does lead to the goals, from as far up as a few certain steps outside the tests go. */
export function longestApproach(network: CallNetwork, goals: string[]): Transition[] {
  const onward = new Map<string, Transition[]>(goals.map((id) => [id, []]));
  let longest: Transition[] = [];
  let budget = BUDGET;
  for (const [id, rest] of onward) {
    if (rest.length > longest.length) longest = rest;
    if (rest.length === MAX_APPROACH || budget < 0) break;
    for (const transition of network.entering(id)) {
      if (budget-- < 0) break;
      if (transition.certain && !onward.has(transition.from) && !network.isTest(transition.from))
        onward.set(transition.from, [transition, ...rest]);
    }
  }
  return longest;
}
