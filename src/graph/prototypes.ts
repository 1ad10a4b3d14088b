import { by, groupBy } from "../model/collections.ts";
import type { Graph, SymbolRecord } from "../model/graph.ts";
import { perGraph } from "./per-graph.ts";

/** A symbol of another file, at the line where this one declares it. */
export interface Prototype {
  symbol: SymbolRecord;
  line: number;
}

const byFile = perGraph(({ symbols }) =>
  groupBy(
    symbols
      .filter(({ prototypes }) => prototypes)
      .flatMap((symbol) => (symbol.prototypes ?? []).map((place) => ({ ...place, symbol })))
      .sort(by(({ line }) => line)),
    ({ file }) => file,
  ),
);

/** What a file declares and others define, in its order. */
export const prototypesIn = (graph: Graph, path: string): Prototype[] => byFile(graph).get(path) ?? [];

/** The symbols that a file, or one class in it, declares and that other files define. */
export function definedElsewhere(graph: Graph, owner: SymbolRecord | string): SymbolRecord[] {
  const all = prototypesIn(graph, typeof owner === "string" ? owner : owner.file);
  const isOwn = ({ line }: Prototype): boolean =>
    typeof owner === "string" || (owner.kind === "class" && owner.startLine <= line && line <= owner.endLine);
  return all.filter(isOwn).map(({ symbol }) => symbol);
}
