import { perGraph } from "../../graph/per-graph.ts";
import { by, memoize } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import type { Graph } from "../../model/graph.ts";
import { isRoutine } from "../../model/members.ts";
import { candidateTests } from "./candidate-tests.ts";
import { findGap, longestApproach } from "./gap.ts";
import { type CallNetwork, countWaysInto, networkOf, type Transition } from "./network.ts";
import { JOURNEYS_FORMAT, type Journey, type JourneyStep } from "./schema.ts";
import { handlerLaunches, type Launch, moduleLaunch, symbolLaunch } from "./starts.ts";
import { digest, stepMaker } from "./steps.ts";
import { type Arrival, isCertainCall, originsOf, trailTo, transitionsTo, walk } from "./walk.ts";

/** Calls alone are preferred up to this many. Past it, a short route with an import tells more. */
const LONGEST_CALL_CHAIN = 10;

export interface JourneyQuestion {
  /** A module's path, a symbol's id, or the label of a route, command or task. */
  from: string;
  /** A module's path or a symbol's id. */
  to: string;
  /** Without it, steps have no snippets. */
  textOf?(path: string): string | undefined;
}

/** How execution gets from one piece of code to another, or where the proof of that ends. */
export function findJourney(graph: Graph, { from, to, textOf }: JourneyQuestion): Journey {
  const network = networkOf(graph);
  if (!network.isModule(to) && !network.index.symbol(to))
    throw new UserError({ cause: `"${to}" is no module or symbol of this repository` });
  return journeyPlanner(network, stepMaker(textOf))([launchFor(network, from)]).journeyTo(to);
}

function launchFor(network: CallNetwork, from: string): Launch {
  if (network.isModule(from)) return moduleLaunch(network, from);
  const handler = handlerLaunches(network).find(({ start }) => start.id === from || start.labels.includes(from));
  const symbol = network.index.symbol(from);
  const launch = handler ?? (symbol && symbolLaunch(network, symbol));
  if (!launch) throw new UserError({ cause: `"${from}" is no module, symbol, route or command of this repository` });
  return launch;
}

export const fingerprintOf = perGraph(({ files }) =>
  digest([String(JOURNEYS_FORMAT), ...files.flatMap(({ path, hash }) => [path, hash])], 16),
);

/** Arriving at any of these is arriving at the target. */
function goalsOf(network: CallNetwork, target: string): string[] {
  const symbol = network.index.symbol(target);
  if (!symbol) return [...network.index.symbolsIn(target).flatMap(({ id, test }) => (test ? [] : id)), target];
  return isRoutine(symbol) ? [target] : [target, ...network.index.membersOf(target).map(({ id }) => id)];
}

export interface Plan {
  journeyTo(target: string): Journey;
  /** Whether the journey is complete; with `byCalls`, whether calls alone make it so. */
  reaches(target: string, byCalls?: boolean): boolean;
  /** About how many steps lead to a module, proven or not. 0 where none do. */
  distanceTo(module: string): number;
}

/** Walks once from some launches, and then answers for any target. A journey names the launch that gets there first. */
export function journeyPlanner(network: CallNetwork, stepOf: (transition: Transition) => JourneyStep) {
  const fingerprint = fingerprintOf(network.graph);
  const approachTo = memoize((target: string) => longestApproach(network, goalsOf(network, target)));
  const testsFor = memoize((target: string) => candidateTests(network, goalsOf(network, target)));

  return (launches: [Launch, ...Launch[]]): Plan => {
    const origins = originsOf(launches);
    const called = walk(network, origins, { takes: isCertainCall, maxDepth: LONGEST_CALL_CHAIN });
    const run = walk(network, origins, { takes: (transition) => transition.certain });
    // Reaching a function proves that its file's imports have loaded. That counts toward a module, but not toward a symbol.
    const sureWalk = memoize((widens: boolean) =>
      widens ? walk(network, run.values(), { takes: (transition) => transition.certain, widens }) : run,
    );
    const looseWalk = memoize((widens: boolean) =>
      walk(network, sureWalk(widens).values(), { takes: () => true, widens }),
    );

    const reaches = (target: string, byCalls = false): boolean =>
      goalsOf(network, target).some((id) => (byCalls ? called : sureWalk(network.isModule(target))).has(id));

    const journeyTo = (target: string): Journey => {
      const goals = goalsOf(network, target);
      const widens = network.isModule(target);
      const [end] = [called, run, sureWalk(widens)].flatMap((reached) => nearest(network, goals, reached) ?? []);
      const gap = end ? undefined : findGap(network, goals, sureWalk(widens), looseWalk(widens));
      const last = end ?? gap?.at;
      const { start } = last?.launch ?? launches[0];
      return {
        key: digest([fingerprint, start.id, target], 16),
        start,
        target: network.spotOf(target),
        complete: end !== undefined,
        origin: network.spotOf((last && trailTo(last)[0]?.id) ?? start.target),
        steps: last ? transitionsTo(last).map(stepOf) : [],
        gap: gap && {
          reason: gap.reason,
          frontier: gap.frontier.map(stepOf),
          omittedFrontier: gap.omittedFrontier,
          frontierCut: gap.frontierCut,
          approach: (gap.approach ?? approachTo(target)).map(stepOf),
        },
        ...testsFor(target),
      };
    };
    const distanceTo = (module: string): number =>
      (sureWalk(true).get(module) ?? looseWalk(true).get(module))?.depth ?? 0;
    return { journeyTo, reaches, distanceTo };
  };
}

/** Of equally near goals, the one that most code calls stands best for the target. */
const nearest = (network: CallNetwork, goals: string[], reached: ReadonlyMap<string, Arrival>): Arrival | undefined =>
  goals
    .flatMap((id) => reached.get(id) ?? [])
    .sort(
      by(
        (arrival) => arrival.depth,
        (arrival) => Number(arrival.id !== arrival.launch.start.target),
        (arrival) => Number(arrival.transition?.kind === "import"),
        (arrival) => -countWaysInto(network, arrival.id),
      ),
    )[0];
