import { fingerprintOf, journeyPlanner, type Plan } from "../../analysis/journeys/find.ts";
import { networkOf, type Transition } from "../../analysis/journeys/network.ts";
import type { Journey, JourneyStep } from "../../analysis/journeys/schema.ts";
import { handlerLaunches, type Launch, moduleLaunch } from "../../analysis/journeys/starts.ts";
import { stepMaker } from "../../analysis/journeys/steps.ts";
import { by, groupBy, once, unique } from "../../model/collections.ts";
import type { AtlasContext } from "../shared/context.ts";
import { flowFinder } from "./flow.ts";
import type { Journeys, StoredJourney } from "./schema.ts";

export interface JourneyBounds {
  /** The most central modules have journeys. */
  modules: number;
  /** Entry points and handlers each get this many pages. */
  entries: number;
  handlers: number;
}

const BOUNDS: JourneyBounds = { modules: 12_000, entries: 150, handlers: 1000 };

/** Each journey holds all its steps, so those along one long chain of imports would take quadratic room. */
const LONGEST_JOURNEY = 100;

const HIGHLIGHTS = 3;

/** Central modules, each in another component, that lie a few calls out. */
function highlightsOf({ ranks, chainOf }: AtlasContext, index: Journey[], home: string): Journeys["highlights"] {
  const worthOf = ({ target, steps }: Journey): number =>
    ranks.centralityOf(target.id) * Math.min(steps.filter(({ kind }) => kind === "call").length + 0.5, 4) ** 2;
  const best = index
    .filter(({ start, complete, steps }) => start.id === home && complete && steps.length > 0)
    .sort(by((journey) => -worthOf(journey)));
  return [...groupBy(best, ({ target }) => chainOf(target.id)[0]).values()]
    .slice(0, HIGHLIGHTS)
    .flatMap(([first]) => (first ? { start: home, target: first.target.id } : []));
}

/**
 * Finds the way in that says most of a module: a handler that calls it; or, where Home misses it, any that gets there.
 * A route or a command tells how code comes to run, where a public module only says that it may be imported.
 */
function otherWays(plan: ReturnType<typeof journeyPlanner>, launches: Launch[]) {
  const isPublic = ({ start }: Launch): boolean => start.kind === "library" || start.kind === "subpackage";
  const isHandler = ({ seenAt }: Launch): boolean => seenAt !== undefined;
  const [fromHandlers, ...fromEntries] = [
    launches.filter(isHandler),
    launches.filter((launch) => !isHandler(launch) && !isPublic(launch)),
    launches.filter(isPublic),
  ].map(([first, ...rest]) => first && plan([first, ...rest]));
  return (target: string, isMissed: boolean): Plan | undefined => {
    if (fromHandlers?.reaches(target, true)) return fromHandlers;
    return isMissed ? [...fromEntries, fromHandlers].find((each) => each?.reaches(target)) : undefined;
  };
}

export function composeJourneys(context: AtlasContext, bounds = BOUNDS): Journeys {
  const { graph, settings, entries, programHomes, ranks } = context;
  const network = networkOf(graph);
  const makeStep = stepMaker(settings.source === "embed" ? context.textOf : undefined);
  const steps = new Map<string, JourneyStep>();
  const keep = (step: JourneyStep): string => steps.set(step.id, step) && step.id;
  const store = ({ gap, ...journey }: Journey): StoredJourney => ({
    ...journey,
    start: journey.start.id,
    steps: journey.steps.map(keep),
    gap: gap && { ...gap, frontier: gap.frontier.map(keep), approach: gap.approach.map(keep) },
  });

  const homes = programHomes.flatMap((program) => program.homes);
  const kinds = new Map(entries.map(({ file, kind }) => [file, kind === "configured" ? undefined : kind]));
  const ways = unique([...homes, ...kinds.keys()]);
  const handlers = handlerLaunches(network);
  const launches = [
    ...ways
      .slice(0, Math.max(homes.length, bounds.entries))
      .map((file) => moduleLaunch(network, file, kinds.get(file))),
    ...handlers.slice(0, bounds.handlers),
  ];
  const plan = journeyPlanner(network, makeStep);
  const usable = launches.filter(({ start }) => homes.includes(start.id) || !network.isTest(start.target));
  const fromAnywhere = once(() => otherWays(plan, usable));

  const targets = ranks.byCentrality.filter((path) => !network.isTest(path));
  const kept = new Set(targets.slice(0, bounds.modules));
  const tooFar = new Set<string>();
  const index = programHomes
    .flatMap((program) => {
      const own = new Set(program.modules);
      const isHome = ({ start }: Launch): boolean => program.homes.includes(start.id);
      const fromHomes = launches.filter(isHome).map((launch) => plan([launch]));
      const fromOwn = otherWays(
        plan,
        usable.filter((launch) => own.has(launch.start.file) && !isHome(launch)),
      );
      return program.modules
        .filter((path) => kept.has(path))
        .flatMap((target) => {
          const reached = fromHomes.map((each) => each.reaches(target));
          const isMissed = reached.includes(false);
          // Another program is asked last: it may use what this one only offers.
          const asksOthers = programHomes.length > 1 && !reached.includes(true);
          const other = fromOwn(target, isMissed) ?? (asksOthers ? fromAnywhere()(target, true) : undefined);
          const plans = [...fromHomes, other].flatMap((each) => each ?? []);
          const near = plans.filter((each) => each.distanceTo(target) <= LONGEST_JOURNEY);
          if (near.length === 0 && plans.length > 0) tooFar.add(target);
          const journeys = near.map((each) => each.journeyTo(target));
          // Another start has a complete journey, so the last steps before the target need not be shown here.
          for (const { gap } of journeys) if (other && gap?.reason === "unconnected") gap.approach = [];
          return journeys;
        });
    })
    .sort(by(({ target }) => target.id));
  const stored = index.map(store);
  const flowOf = flowFinder(context, network, (transition: Transition) => keep(makeStep(transition)));
  const flows = launches.map((launch) => flowOf(launch, handlers.slice(0, bounds.handlers)));

  return {
    fingerprint: fingerprintOf(graph),
    homes,
    starts: launches.map(({ start }) => start),
    steps: [...steps.values()].sort(
      by(
        (step) => step.file,
        (step) => step.line,
        (step) => step.id,
      ),
    ),
    index: stored,
    flows,
    highlights: homes.flatMap((file) => highlightsOf(context, index, file)),
    omitted: {
      modules: Math.max(0, targets.length - bounds.modules) + tooFar.size,
      starts: ways.length + handlers.length - launches.length,
    },
  };
}
