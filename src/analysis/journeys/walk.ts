import type { CallNetwork, OverrideSearch, Transition } from "./network.ts";
import type { Launch } from "./starts.ts";

/** How a walk first came to a node. An origin has no `previous`. */
export interface Arrival {
  id: string;
  launch: Launch;
  depth: number;
  previous?: Arrival;
  /** Absent where the node is the file around `previous`. */
  transition?: Transition;
}

/** In the order of arrival. */
export type Walk = ReadonlyMap<string, Arrival>;

export interface WalkRules {
  takes(transition: Transition): boolean;
  /** Whether being in a function counts as being in its file, which must have loaded. It never works the other way. */
  widens?: boolean;
  maxDepth?: number;
  maxNodes?: number;
}

export const originsOf = (launches: Launch[]): Arrival[] =>
  launches.flatMap((launch) => launch.origins.map((id) => ({ id, launch, depth: 0 })));

/** Overrides come before functions that are only passed as values. */
function everyWayFrom(network: CallNetwork, id: string, search: OverrideSearch): readonly Transition[] {
  const [stated, overrides] = [network.leaving(id), network.overridesFrom(id, search)];
  if (overrides.length === 0) return stated;
  const isReference = ({ kind }: Transition): boolean => kind === "reference";
  return [...stated.filter((transition) => !isReference(transition)), ...overrides, ...stated.filter(isReference)];
}

/** Whether a walk that was bounded could have gone on. */
export function leadsOn(network: CallNetwork, walked: Walk, takes: WalkRules["takes"]): boolean {
  const search: OverrideSearch = { takes, opened: [new Set(), new Set()] };
  // The last to be reached are the likeliest not to have been left.
  return [...walked.keys()]
    .reverse()
    .some((id) =>
      everyWayFrom(network, id, search).some((transition) => !walked.has(transition.to) && takes(transition)),
    );
}

/** Breadth first. What the seeds have reached keeps its route, so a later walk can only add to an earlier one. */
export function walk(network: CallNetwork, seeds: Iterable<Arrival>, rules: WalkRules): Walk {
  const { takes, widens, maxDepth = Infinity, maxNodes = Infinity } = rules;
  const reached = new Map<string, Arrival>();
  const levels: Arrival[][] = [];
  const arrive = (arrival: Arrival): void => {
    if (reached.has(arrival.id)) return;
    reached.set(arrival.id, arrival);
    const level = levels[arrival.depth] ?? [];
    levels[arrival.depth] = level;
    level.push(arrival);
  };
  const search: OverrideSearch = { takes, opened: [new Set(), new Set()] };
  for (const seed of seeds) arrive(seed);

  for (let depth = 0; depth < levels.length && depth < maxDepth; depth++) {
    const level = levels[depth] ?? [];
    for (const previous of widens ? level : []) {
      const id = network.spotOf(previous.id).file;
      if (!reached.has(id)) arrive({ id, launch: previous.launch, depth, previous });
    }
    // Of two routes of one length, that whose last step is a call wins. A walk of calls alone has no second pass.
    for (const calls of takes === isCertainCall ? [true] : [true, false]) {
      for (const previous of level) {
        const { launch } = previous;
        for (const transition of calls ? network.leaving(previous.id) : everyWayFrom(network, previous.id, search)) {
          if (reached.size >= maxNodes) return reached;
          if ((transition.kind === "call") === calls && !reached.has(transition.to) && takes(transition))
            arrive({ id: transition.to, launch, depth: depth + 1, previous, transition });
        }
      }
    }
  }
  return reached;
}

/** From the origin to the arrival itself. */
export function trailTo(arrival: Arrival): Arrival[] {
  const trail: Arrival[] = [];
  for (let at: Arrival | undefined = arrival; at; at = at.previous) trail.push(at);
  return trail.reverse();
}

export const transitionsTo = (arrival: Arrival): Transition[] =>
  trailTo(arrival).flatMap(({ transition }) => transition ?? []);

export const isCertainCall = ({ kind, certain }: Transition): boolean => certain && kind === "call";
