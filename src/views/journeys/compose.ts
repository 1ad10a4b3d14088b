import { fingerprintOf, journeyPlanner } from "../../analysis/journeys/find.ts";
import { networkOf, type Passage } from "../../analysis/journeys/network.ts";
import type { Journey, Step } from "../../analysis/journeys/schema.ts";
import { handlerLaunches, type Launch, moduleLaunch } from "../../analysis/journeys/starts.ts";
import { stepMaker } from "../../analysis/journeys/steps.ts";
import { by, groupBy } from "../../model/collections.ts";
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

export function composeJourneys(context: AtlasContext, bounds = BOUNDS): Journeys {
  const { graph, settings, entries, home, ranks } = context;
  const network = networkOf(graph);
  const makeStep = stepMaker(settings.source === "embed" ? context.textOf : undefined);
  const steps = new Map<string, Step>();
  const keep = (step: Step): string => steps.set(step.id, step) && step.id;
  const store = ({ gap, ...journey }: Journey): StoredJourney => ({
    ...journey,
    start: journey.start.id,
    steps: journey.steps.map(keep),
    gap: gap && { ...gap, frontier: gap.frontier.map(keep), approach: gap.approach.map(keep) },
  });

  const handlers = handlerLaunches(network);
  const launches = [
    ...entries
      .slice(0, Math.max(home.length, bounds.entries))
      .map(({ file, kind }) => moduleLaunch(network, file, kind === "configured" ? undefined : kind)),
    ...handlers.slice(0, bounds.handlers),
  ];
  const plan = journeyPlanner(network, makeStep);
  const fromHomes = launches.filter(({ start }) => home.includes(start.id)).map((launch) => plan([launch]));
  const others = launches.filter(({ start }) => !home.includes(start.id) && !network.isTest(start.target));
  // A route or a command tells how code comes to run, where a public module only says that it may be imported.
  const isPublic = ({ start }: Launch): boolean => start.kind === "library" || start.kind === "subpackage";
  const isHandler = ({ seenAt }: Launch): boolean => seenAt !== undefined;
  const [fromHandlers, ...fromEntries] = [
    others.filter(isHandler),
    others.filter((launch) => !isHandler(launch) && !isPublic(launch)),
    others.filter(isPublic),
  ].map(([first, ...rest]) => first && plan([first, ...rest]));

  const targets = ranks.byCentrality.filter((path) => !network.isTest(path));
  const tooFar = new Set<string>();
  const index = targets
    .slice(0, bounds.modules)
    .sort()
    .flatMap((target) => {
      const fallbacks = fromHomes.every((each) => each.reaches(target)) ? [] : [...fromEntries, fromHandlers];
      const other = fromHandlers?.reaches(target, true)
        ? fromHandlers
        : fallbacks.find((each) => each?.reaches(target));
      const plans = [...fromHomes, other].flatMap((each) => each ?? []);
      const near = plans.filter((each) => each.distanceTo(target) <= LONGEST_JOURNEY);
      if (near.length === 0 && plans.length > 0) tooFar.add(target);
      const journeys = near.map((each) => each.journeyTo(target));
      // A whole journey from elsewhere says more than the loose end of one.
      for (const { gap } of journeys) if (other && gap?.reason === "unconnected") gap.approach = [];
      return journeys;
    });
  const stored = index.map(store);
  const flowOf = flowFinder(context, network, (passage: Passage) => keep(makeStep(passage)));
  const flows = launches.map((launch) => flowOf(launch, handlers.slice(0, bounds.handlers)));

  return {
    fingerprint: fingerprintOf(graph),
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
    highlights: home.flatMap((file) => highlightsOf(context, index, file)),
    omitted: {
      modules: Math.max(0, targets.length - bounds.modules) + tooFar.size,
      starts: entries.length + handlers.length - launches.length,
    },
  };
}
