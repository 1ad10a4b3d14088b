import type { IndexedGraph } from "../../graph/indexed.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";

/** The edges to a type's bases, to their bases, and so on. */
export function baseEdgesOf({ edgesFrom }: IndexedGraph, type: string): Edge[] {
  const [lineage, edges] = [new Set([type]), [] as Edge[]];
  for (const id of lineage) {
    for (const edge of edgesFrom(id)) {
      if (edge.kind !== "inherit") continue;
      edges.push(edge);
      if (edge.scope === "project") lineage.add(edge.to);
    }
  }
  return edges;
}

/** Whether a type has an ancestor that is not in sight: a package's, a built-in, or one that could not be followed. */
export function hasOutsideBase(graph: IndexedGraph, type: string): boolean {
  const edges = baseEdgesOf(graph, type);
  const lacksEdge = (id: string): boolean =>
    (graph.symbol(id)?.baseCount ?? 0) > edges.filter(({ from }) => from === id).length;
  return lacksEdge(type) || edges.some(({ scope, to }) => scope !== "project" || lacksEdge(to));
}

/** Members that every object has from the root type, which is never in sight. */
export const isRootMember = (name: string): boolean => /^(equals|(get)?hashcode|to_?s(tring)?)$/i.test(name);

/** A type that is declared in parts, of which a generator may write one. */
export const isPart = (type: SymbolRecord | undefined): boolean => /\bpartial\s/.test(type?.signature ?? "");

/** A class that hands an interface to another object, which then supplies the members. */
export const delegates = ({ signature }: SymbolRecord): boolean => /:.*\sby\s/.test(signature);
