import type { IndexedGraph } from "../../graph/indexed.ts";
import { indexed } from "../../graph/indexed.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { memoize } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { CallNetwork, OverrideSearch, Transition } from "./network.ts";
import { networkOf } from "./network.ts";

/**
 * The transitions from some code to the components of the tables that it reads. Code that reads a table of components, such
 * as of tabs, may render any of them. A table of screens only links to them.
 */
const componentTablesOf = perGraph((graph: Graph): ((id: string) => Transition[]) => {
  const { edgesFrom, symbol } = indexed(graph);
  const targetsOf = (wanted: string): Set<string> =>
    new Set(graph.roles.flatMap(({ role, target }) => (role === wanted ? target : [])));
  const [components, screens] = [targetsOf("ui"), targetsOf("screen")];
  if (components.size === 0) return () => [];
  return memoize((id: string) =>
    edgesFrom(id)
      .filter(
        ({ kind, certainty, to }) => kind === "reference" && certainty === "certain" && symbol(to)?.kind === "constant",
      )
      .flatMap(({ to }) => networkOf(graph).leaving(to))
      .filter(({ kind, to }) => kind === "reference" && components.has(to) && !screens.has(to))
      .map((transition) => ({ ...transition, from: id, certain: false })),
  );
});

/**
 * Whether the tables beyond a transition are most likely those of other code. To name a handler, as in making a link to it,
 * doesn't run it. And where a method does the work itself, each subclass's own version is for that subclass's table.
 */
export function isDetour({ kind, edge, to }: Transition, index: IndexedGraph): boolean {
  if (kind === "reference") return index.relationsTo(to).some((relation) => relation.kind === "routes-to");
  // An abstract method at most raises an error.
  return (
    kind === "override" &&
    index.edgesFrom(edge.to).some((each) => each.kind === "call" && !/Error$|Exception$/.test(each.name ?? ""))
  );
}

/** From a handler through a service layer and a repository, with room to spare. */
const MOST_STEPS = 8;

/** The code that some starts lead to, nearest first, each with the transition that first got there. A start has none. */
export type ReachedCode = Map<string, Transition | undefined>;

function reachedFrom(network: CallNetwork, starts: string[], takes: (transition: Transition) => boolean): ReachedCode {
  const search: OverrideSearch = { takes, opened: [new Set(), new Set()] };
  const reached: ReachedCode = new Map(starts.map((id) => [id, undefined]));
  const steps = new Map(starts.map((id) => [id, 0]));
  const componentsOf = componentTablesOf(network.graph);
  for (const [id, step] of steps) {
    if (step >= MOST_STEPS) continue;
    for (const transition of [...network.leaving(id), ...network.overridesFrom(id, search), ...componentsOf(id)]) {
      if (steps.has(transition.to) || !takes(transition)) continue;
      // Running on into the next paragraph goes no deeper.
      steps.set(transition.to, step + Number(transition.edge.kind !== "flow"));
      reached.set(transition.to, transition);
    }
  }
  return reached;
}

/** By certain calls alone. */
export const surelyReached = (network: CallNetwork, starts: string[]): ReachedCode =>
  reachedFrom(network, starts, ({ kind, certain }) => certain && kind === "call");

/** Also by possible calls, overrides and functions that are passed on, but never by a name alone. */
export const likelyReached = (network: CallNetwork, starts: string[]): ReachedCode =>
  reachedFrom(
    network,
    starts,
    (transition) =>
      transition.kind !== "import" && transition.edge.rule !== "name-only" && !isDetour(transition, network.index),
  );

/** The transitions from a start to some code that it leads to. */
export function wayTo(reached: ReachedCode, id: string): Transition[] {
  const way: Transition[] = [];
  for (let transition = reached.get(id); transition; transition = reached.get(transition.from)) way.unshift(transition);
  return way;
}
