import { indexed } from "../../graph/indexed.ts";
import { append, groupBy, memoize } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { type Grounding, groundingOfEdge, isAtLeast } from "../../model/grounding.ts";

const MOST_HOPS = 3;

export interface Reaching {
  file: string;
  /** Where the test sets out. */
  line: number;
  hops: number;
  /** The weakest step on the way; none where every one is certain. */
  doubt?: Grounding;
}

interface Hop {
  to: string;
  line: number;
  doubt?: Grounding;
}

function stepsFrom(graph: Graph, id: string): Hop[] {
  const { edgesFrom, relationsFrom } = indexed(graph);
  const steps: Hop[] = [];
  for (const edge of edgesFrom(id)) {
    if ((edge.kind !== "call" && edge.kind !== "flow") || edge.scope !== "project") continue;
    const doubt = edge.certainty === "certain" ? undefined : groundingOfEdge(edge);
    // A guess by name would have every test reach everything.
    if (!doubt || isAtLeast(doubt.quality, "medium")) steps.push({ to: edge.to, line: edge.line, doubt });
  }
  for (const { kind, to, line, grounding } of relationsFrom(id)) {
    const doubt = grounding.quality === "exact" ? undefined : grounding;
    for (const handler of kind === "consumes" ? relationsFrom(to) : [])
      if (handler.kind === "routes-to") steps.push({ to: handler.to, line, doubt });
  }
  return steps;
}

/** For each symbol, the test files that get to it within a few calls or requests, by a certain way where there is one. */
export function testsReaching(graph: Graph): Map<string, Reaching[]> {
  const { files, symbols } = graph;
  const suites = new Set(files.filter(({ suite }) => suite).map(({ path }) => path));
  const fileOf = new Map([...suites].map((path) => [path, path]));
  for (const { id, file, test } of symbols) if (test || suites.has(file)) fileOf.set(id, file);
  const reaching = new Map<string, Reaching[]>();
  if (fileOf.size === 0) return reaching;

  const stepsOf = memoize((id: string) => stepsFrom(graph, id));
  for (const [file, starts] of groupBy(fileOf.keys(), (id) => fileOf.get(id) ?? id)) {
    const walk = (allows: (step: Hop) => boolean): Map<string, Reaching> => {
      const reached = new Map<string, Reaching>(starts.map((id) => [id, { file, line: 0, hops: 0 }]));
      for (const [id, { line, hops, doubt }] of reached) {
        for (const step of hops < MOST_HOPS ? stepsOf(id) : [])
          if (allows(step) && !reached.has(step.to))
            reached.set(step.to, { file, line: line || step.line, hops: hops + 1, doubt: doubt ?? step.doubt });
      }
      return reached;
    };
    for (const [id, found] of new Map([...walk(() => true), ...walk(({ doubt }) => !doubt)]))
      if (found.hops > 0) append(reaching, id, found);
  }
  return reaching;
}
