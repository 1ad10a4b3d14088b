import type { Graph } from "../model/graph.ts";

/** Computes something of a graph when it is first asked for, and keeps it for as long as the graph lives. */
export function perGraph<T>(compute: (graph: Graph) => T): (graph: Graph) => T {
  const known = new WeakMap<Graph, T>();
  return (graph) => {
    if (!known.has(graph)) known.set(graph, compute(graph));
    return known.get(graph) as T;
  };
}
