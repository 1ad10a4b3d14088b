import { dependentsOf, type ReachedNode, SPREADING, throughHooks, type WalkOrigin } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import { by } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { ImpactStart } from "../impact.ts";
import { Guesser } from "./guesses.ts";
import { startUpOf } from "./start-up.ts";
import type { Suite } from "./suite.ts";

/** Code that is reached only past a gap in the trace. */
export interface Guessed extends ReachedNode {
  /** The first gap on the way, as a sentence without its full stop. */
  gap: string;
  /** Whether a step on the way rests on a shared name and nothing else. */
  isByName?: boolean;
}

export interface TestTrace {
  /** What edges lead to, surest and nearest first. */
  traced: ReachedNode[];
  guessed: Guessed[];
  /** What is reached only through the code that puts the application together. */
  pastStartUp: ReachedNode[];
}

const RUNS = throughHooks(SPREADING.body);

function originsOf(graph: Graph, starts: ImpactStart[]): WalkOrigin[] {
  return starts.flatMap((start): WalkOrigin | [] => {
    if (start.id !== start.file) return { ...start, spreading: throughHooks(start.spreading) };
    const isRendered = dependentsOf(graph).hasAny(start.id, SPREADING.body);
    return isRendered ? { ...start, spreading: RUNS } : [];
  });
}

/** All the code that may run a change. */
export function traceFrom(suite: Suite, starts: ImpactStart[]): TestTrace {
  const { graph } = suite;
  const { nodeOf, symbol } = indexed(graph);
  const [dependents, startUp] = [dependentsOf(graph), startUpOf(graph)];
  const origins = originsOf(graph, starts);
  if (origins.length === 0) return { traced: [], guessed: [], pastStartUp: [] };

  const changed = new Set(origins.map(({ id }) => nodeOf(id)));
  const runs = (used: number, user: number): boolean =>
    (changed.has(used) || !startUp.createsApplication(used)) && !startUp.registers(user, used);
  const traced = [...dependents.spreadSurely(origins, undefined, runs).values()].sort(
    by(
      (node) => (node.certain ? 0 : 1),
      (node) => node.depth,
    ),
  );

  const visited = new Set(traced.map(({ id }) => nodeOf(id)));
  const originAt = (id: string): WalkOrigin => ({ id, file: symbol(id)?.file ?? id, spreading: RUNS });
  const guesser = new Guesser(suite);
  const guessed: Guessed[] = [];
  // Each round walks on from the guesses of the last, and meets no node twice.
  for (let frontier: (ReachedNode & Partial<Guessed>)[] = traced; frontier.length > 0; ) {
    const seeds = new Map<string, Pick<Guessed, "gap" | "depth" | "isByName">>();
    for (const node of frontier)
      for (const { users, why, isByName } of guesser.guessesAt(node, node.gap === undefined))
        for (const user of users)
          if (!visited.has(nodeOf(user)) && !seeds.has(user))
            seeds.set(user, { gap: node.gap ?? why, depth: node.depth + 1, isByName: node.isByName || isByName });
    const allows = (used: number, user: number): boolean => !visited.has(user) && runs(used, user);
    const round = new Map<string, Guessed>();
    for (const node of dependents.spread([...seeds.keys()].map(originAt), { allows }).values()) {
      const { gap, depth, isByName } = (node.via ? round.get(node.via.id) : seeds.get(node.id)) as Guessed;
      round.set(node.id, { ...node, gap, isByName, depth: depth + 1 });
    }
    frontier = [...round.values()];
    for (const node of round.values()) {
      visited.add(nodeOf(node.id));
      guessed.push(node);
    }
  }

  const held = [...traced, ...guessed].filter(({ id }) => startUp.applicationFactories.has(id) || startUp.isServed(id));
  const beyond = dependents.spread(
    held.map(({ id }) => originAt(id)),
    { allows: (_, user) => !visited.has(user) },
  );
  return { traced, guessed, pastStartUp: [...beyond.values()].filter(({ via }) => via) };
}

/** Those of some symbols that a test leads to, other than through start-up code. */
export function reachedByTests({ graph, files, requests }: Suite, ids: string[]): Set<string> {
  if (ids.length === 0) return new Set();
  const startUp = startUpOf(graph);
  const tests = graph.symbols.filter(({ file, test }) => test || files.has(file)).map(({ id }) => id);
  const runs = (user: number, used: number): boolean =>
    !startUp.createsApplication(user) && !startUp.registers(user, used);
  const requested = [...startUp.handlers.keys()].filter((id) => requests.naming(id).length > 0);
  return dependentsOf(graph).runBy([...files, ...tests, ...requested], ids, runs);
}
