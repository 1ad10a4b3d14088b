import { componentTablesOf } from "./component-tables.ts";
import { isDetour } from "./detours.ts";
import type { Network, OverrideSearch, Passage } from "./network.ts";

/** From a handler through a service layer and a repository, with room to spare. */
const MOST_STEPS = 8;

/** The code that some starts lead to, nearest first, each with the passage that first got there. A start has none. */
export type Reached = Map<string, Passage | undefined>;

function reachedFrom(network: Network, starts: string[], takes: (passage: Passage) => boolean): Reached {
  const search: OverrideSearch = { takes, opened: [new Set(), new Set()] };
  const reached: Reached = new Map(starts.map((id) => [id, undefined]));
  const steps = new Map(starts.map((id) => [id, 0]));
  const componentsOf = componentTablesOf(network.graph);
  for (const [id, step] of steps) {
    if (step >= MOST_STEPS) continue;
    for (const passage of [...network.leaving(id), ...network.overridesFrom(id, search), ...componentsOf(id)]) {
      if (steps.has(passage.to) || !takes(passage)) continue;
      // Running on into the next paragraph goes no deeper.
      steps.set(passage.to, step + Number(passage.edge.kind !== "flow"));
      reached.set(passage.to, passage);
    }
  }
  return reached;
}

/** By certain calls alone. */
export const surelyReached = (network: Network, starts: string[]): Reached =>
  reachedFrom(network, starts, ({ kind, certain }) => certain && kind === "call");

/** Also by possible calls, overrides and functions that are passed on, but never by a name alone. */
export const likelyReached = (network: Network, starts: string[]): Reached =>
  reachedFrom(
    network,
    starts,
    (passage) => passage.kind !== "import" && passage.edge.rule !== "name-only" && !isDetour(passage, network.index),
  );

/** The passages from a start to some code that it leads to. */
export function wayTo(reached: Reached, id: string): Passage[] {
  const way: Passage[] = [];
  for (let passage = reached.get(id); passage; passage = reached.get(passage.from)) way.unshift(passage);
  return way;
}
