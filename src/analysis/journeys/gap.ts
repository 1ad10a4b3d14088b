import { by, memoize } from "../../model/collections.ts";
import type { Edge } from "../../model/graph.ts";
import type { Network, Passage } from "./network.ts";
import type { Journey } from "./schema.ts";
import { type Arrival, passagesTo, type Walk } from "./walk.ts";

export const MAX_FRONTIER = 5;
const MAX_APPROACH = 4;
/** How many passages the search back from a target may look at. */
const BUDGET = 1500;

export interface Gap {
  reason: NonNullable<Journey["gap"]>["reason"];
  /** The last node that is reached for certain, if any leads on. */
  at?: Arrival;
  frontier: Passage[];
  omittedFrontier?: number;
  frontierCut?: true;
  /** Absent where nothing joins the goals to the start, so that it is the same for every start. */
  approach?: Passage[];
}

/** The certain passages at the end of a route. */
const certainEnd = (route: Passage[]): Passage[] =>
  route.slice(route.findLastIndex((passage) => !passage.certain) + 1).slice(-MAX_APPROACH);

/** Why the `sure` walk misses all the goals. The `loose` one went on from it over every passage. */
export function findGap(network: Network, goals: string[], sure: Walk, loose: Walk): Gap {
  const [nearest] = goals.flatMap((id) => loose.get(id) ?? []).sort(by((arrival) => arrival.depth));
  if (nearest) {
    const { routes, gaveUp } = routesBack(network, goals, sure, loose);
    const guessed = passagesTo(nearest);
    const best = routes[0] ?? guessed.slice(guessed.findIndex((passage) => !passage.certain));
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

/** Routes to a goal whose first passage is not certain and leaves from sure ground, those with fewest guesses first. */
function routesBack(
  network: Network,
  goals: string[],
  sure: Walk,
  loose: Walk,
): { routes: Passage[][]; gaveUp: boolean } {
  const onward = new Map<string, Passage[]>(goals.filter((id) => loose.has(id)).map((id) => [id, []]));
  const routes: Passage[][] = [];
  let budget = BUDGET;
  let narrowed = false;
  // Of more calls than there is room for, those from sure ground are the ones that end a route.
  const choose = (calls: readonly Edge[]): readonly Edge[] => {
    if (calls.length <= budget) return calls;
    narrowed = true;
    return callsFrom(sure, calls);
  };
  for (const [id, rest] of onward) {
    for (const passage of network.everyWayInto(id, choose)) {
      if (budget-- < 0) break;
      if (sure.has(passage.from)) {
        if (!passage.certain) routes.push([passage, ...rest]);
      } else if (loose.has(passage.from) && !onward.has(passage.from)) onward.set(passage.from, [passage, ...rest]);
    }
    if (budget < 0) break;
  }
  const doubtOf = ({ certain, edge }: Passage): number => (certain ? 0 : edge.rule === "name-only" ? 2 : 1);
  routes.sort(
    by(
      (route) => route.reduce((sum, passage) => sum + doubtOf(passage), 0),
      (route) => route.length + (sure.get(route[0]?.from ?? "")?.depth ?? 0),
    ),
  );
  return { routes, gaveUp: narrowed || budget < 0 };
}

/** What does lead to the goals, from as far up as a few certain steps outside the tests go. */
export function longestApproach(network: Network, goals: string[]): Passage[] {
  const onward = new Map<string, Passage[]>(goals.map((id) => [id, []]));
  let longest: Passage[] = [];
  let budget = BUDGET;
  for (const [id, rest] of onward) {
    if (rest.length > longest.length) longest = rest;
    if (rest.length === MAX_APPROACH || budget < 0) break;
    for (const passage of network.entering(id)) {
      if (budget-- < 0) break;
      if (passage.certain && !onward.has(passage.from) && !network.isTest(passage.from))
        onward.set(passage.from, [passage, ...rest]);
    }
  }
  return longest;
}
