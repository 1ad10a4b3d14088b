import { append, groupBy } from "../../model/collections.ts";
import type { Edge, Graph } from "../../model/graph.ts";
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

interface Step {
  to: string;
  line: number;
  doubt?: Grounding;
}

/** For each symbol, the test files that get to it within a few calls or requests, by a certain way where there is one. */
export function testsReaching({ files, symbols, edges, relations }: Graph): Map<string, Reaching[]> {
  const suites = new Set(files.filter(({ suite }) => suite).map(({ path }) => path));
  const fileOf = new Map([...suites].map((path) => [path, path]));
  for (const { id, file, test } of symbols) if (test || suites.has(file)) fileOf.set(id, file);
  const reaching = new Map<string, Reaching[]>();
  if (fileOf.size === 0) return reaching;

  const steps = new Map<string, Step[]>();
  const isCall = ({ kind, scope }: Edge): boolean => kind === "call" && scope === "project";
  for (const edge of edges.filter(isCall)) {
    const doubt = edge.certainty === "certain" ? undefined : groundingOfEdge(edge);
    // A guess by name would have every test reach everything.
    if (!doubt || isAtLeast(doubt.quality, "medium")) append(steps, edge.from, { to: edge.to, line: edge.line, doubt });
  }
  const handlers = groupBy(
    relations.filter(({ kind }) => kind === "routes-to"),
    ({ from }) => from,
  );
  for (const { kind, from, to, line, grounding } of relations) {
    const doubt = grounding.quality === "exact" ? undefined : grounding;
    for (const handler of kind === "consumes" ? (handlers.get(to) ?? []) : [])
      append(steps, from, { to: handler.to, line, doubt });
  }

  for (const [file, starts] of groupBy(fileOf.keys(), (id) => fileOf.get(id) ?? id)) {
    const walk = (allows: (step: Step) => boolean): Map<string, Reaching> => {
      const reached = new Map<string, Reaching>(starts.map((id) => [id, { file, line: 0, hops: 0 }]));
      for (const [id, { line, hops, doubt }] of reached) {
        for (const step of hops < MOST_HOPS ? (steps.get(id) ?? []) : [])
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
