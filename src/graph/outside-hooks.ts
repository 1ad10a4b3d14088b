import { memoize } from "../model/collections.ts";
import type { Edge, Graph, SymbolRecord } from "../model/graph.ts";
import { indexed } from "./indexed.ts";
import { perGraph } from "./per-graph.ts";

// The members of an external base class are never read, so it is only ever possible that a method overrides one of
// them.

/**
 * The outside base that may call a method: one that is declared to override, that calls its outside namesake, or that
 * nothing in the project uses.
 */
export const outsideCallerOf = perGraph((graph: Graph): ((method: SymbolRecord) => string | undefined) => {
  const index = indexed(graph);
  const basesOf = (owner: string): Edge[] => index.edgesFrom(owner).filter(({ kind }) => kind === "inherit");
  const outsideBaseOf = memoize((owner: string): string | undefined => {
    const lineage = new Set([owner]);
    for (const each of lineage) {
      for (const { scope, to, name } of basesOf(each)) {
        if (scope !== "project") return name ?? to;
        lineage.add(to);
      }
    }
    return undefined;
  });
  return ({ id, kind, name, parent, signature, overrides }) => {
    if (kind !== "method" || !parent) return undefined;
    // A base that comes with the language has no edge.
    const base = outsideBaseOf(parent) ?? (overrides ? "its base" : undefined);
    if (!base || /\bprivate\b|^#/.test(signature)) return undefined;
    const own = index.edgesFrom(id);
    if (own.some((edge) => edge.kind === "override" && edge.scope === "project")) return undefined;
    const callsBase = own.some((edge) => edge.scope === "external" && (edge.name === name || edge.name === "super"));
    const isUsedHere = index.edgesTo(id).some((edge) => edge.kind !== "override" && edge.rule !== "name-only");
    return overrides || callsBase || !isUsedHere ? base : undefined;
  };
});
