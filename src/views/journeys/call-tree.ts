import { type CallNetwork, countWaysInto, type Transition } from "../../analysis/journeys/network.ts";
import type { Launch } from "../../analysis/journeys/starts.ts";
import { isCertainCall, walk } from "../../analysis/journeys/walk.ts";
import { by } from "../../model/collections.ts";
import type { FlowCall } from "./schema.ts";

const MAX_ROOTS = 12;
const MAX_CALLEES = 10;
const MAX_POSSIBLE_CALLEES = 4;
const MAX_DEPTH = 8;
/** A package has many public modules, and each says less than a command or a route. */
const budgetOf = ({ start }: Launch): number => (start.kind === "subpackage" ? 50 : 140);
/** An export is weighed by how many symbols its calls reach, counted up to this many. */
const WEIGHED_NODES = 60;

export interface CallTreeRow extends Pick<FlowCall, "id" | "depth" | "repeated" | "omitted"> {
  transition?: Transition;
}

interface CallTreeNode extends CallTreeRow {
  children: CallTreeNode[];
}

/**
 * The calls from a launch, in reading order. It grows breadth first, so a tree that is cut loses its depths and keeps
 * its outline. Possible calls, and functions that are only handed on, are leaves: what lies beyond one is not known to run.
 */
export function callTree(network: CallNetwork, launch: Launch, callersOf: (id: string) => number) {
  const callsOf = (id: string): Transition[] =>
    network.leaving(id).filter(({ kind }) => kind === "call" || kind === "reference");
  const callers = launch.origins.filter((id) => callsOf(id).length > 0);
  const chosen = callers.length > MAX_ROOTS ? chooseRoots(network, launch, callers, callersOf) : callers;
  const roots = (chosen.length > 0 ? chosen : launch.origins.slice(0, 1)).map(
    (id): CallTreeNode => ({ id, depth: 0, children: [] }),
  );

  const queue = [...roots];
  const opened = new Set(roots.map(({ id }) => id));
  let room = budgetOf(launch) - roots.length;
  for (const node of queue) {
    const calls = callsOf(node.id);
    const shown = [
      ...calls.filter(({ certain }) => certain).slice(0, MAX_CALLEES),
      ...calls.filter(({ certain }) => !certain).slice(0, MAX_POSSIBLE_CALLEES),
    ].slice(0, node.depth < MAX_DEPTH ? Math.max(0, room) : 0);
    room -= shown.length;
    node.omitted = calls.length - shown.length || undefined;
    for (const transition of shown.sort(by(({ edge }) => edge.line))) {
      const child: CallTreeNode = { id: transition.to, depth: node.depth + 1, transition, children: [] };
      node.children.push(child);
      if (!transition.certain) continue;
      if (!opened.has(child.id)) queue.push(child);
      else if (callsOf(child.id).length > 0) child.repeated = true;
      opened.add(child.id);
    }
  }
  const flatten = ({ children, ...branch }: CallTreeNode): CallTreeRow[] => [branch, ...children.flatMap(flatten)];
  return { branches: roots.flatMap(flatten), omittedRoots: Math.max(0, callers.length - MAX_ROOTS) };
}

/** Greedily picks the exports that reach the most code not yet covered, favouring those with many callers. */
function chooseRoots(
  network: CallNetwork,
  launch: Launch,
  origins: string[],
  callersOf: (id: string) => number,
): string[] {
  const rules = { takes: isCertainCall, maxNodes: WEIGHED_NODES };
  const candidates = new Set(
    origins.map((id) => ({
      id,
      reached: [...walk(network, [{ id, launch, depth: 0 }], rules).keys()],
      use: Math.log2(4 + callersOf(id) + countWaysInto(network, id)),
    })),
  );
  const covered = new Set<string>();
  const roots: string[] = [];
  while (roots.length < MAX_ROOTS) {
    const [best] = [...candidates]
      .map((each) => ({ each, gain: each.use * each.reached.filter((id) => !covered.has(id)).length }))
      .sort(by(({ gain }) => -gain));
    if (!best) break;
    candidates.delete(best.each);
    roots.push(best.each.id);
    for (const id of best.each.reached) covered.add(id);
  }
  return roots;
}
