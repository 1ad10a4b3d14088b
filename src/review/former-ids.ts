import { indexed } from "../graph/indexed.ts";
import type { Graph } from "../model/graph.ts";

/**
 * The id under which stored decisions may know a symbol's code. Before members were symbols, the code in a field's
 * value was its class's, and so were the functions in it.
 */
export function formerIdOf(graph: Graph, id: string): string {
  const { parent, stored } = indexed(graph).symbol(id) ?? {};
  if (parent === undefined) return id;
  const owner = formerIdOf(graph, parent);
  return stored ? owner : id.startsWith(parent) ? owner + id.slice(parent.length) : id;
}
