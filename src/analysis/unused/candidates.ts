import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import type { Edge, Graph, SymbolKind, SymbolRecord } from "../../model/graph.ts";
import { isDataMember, isProcedure } from "../../model/members.ts";
import type { UsedBy } from "./schema.ts";
import { fits, usageIn } from "./usage.ts";

export interface UnusedCandidate {
  symbol: SymbolRecord;
  usedBy: UsedBy;
}

const TYPES = new Set<SymbolKind>(["class", "interface", "type", "enum"]);
const VALUES = new Set<SymbolKind>(["constant", "variable"]);

export const isValue = ({ kind }: SymbolRecord): boolean => VALUES.has(kind);
export const isType = ({ kind }: SymbolRecord): boolean => TYPES.has(kind);

/**
 * Functions, methods and types; and values, where each is exported on purpose. Serialisers read fields and properties
 * without naming them, and what lies in a function or in an object literal is handed on with it.
 */
function isJudged(index: IndexedGraph, symbol: SymbolRecord): boolean {
  const { kind, exported, file, id } = symbol;
  const owner = index.symbol(symbol.parent);
  if (index.isTest(id) || index.languageOf(file)?.isTemplate || isDataMember(symbol, index.symbol)) return false;
  // Jobs and definitions that are kept elsewhere may start any program.
  if (isProcedure(symbol))
    return kind !== "program" && !fits(usageIn(index.graph, file).emptySignatures, symbol.signature);
  if (owner && !isType(owner) && owner.kind !== "namespace") return false;
  // An object can have the methods of an interface without naming it.
  if (owner?.kind === "interface" && usageIn(index.graph, file).callsByShape) return false;
  if (isValue(symbol)) return exported && !owner && usageIn(index.graph, file).exportsByName === true;
  return kind === "function" || kind === "method" || isType(symbol);
}

/** The edges from outside a symbol to it, or to anything in it. To override a method is not to use it. */
function usesOf(index: IndexedGraph, id: string): Edge[] {
  const inside = new Set(index.withMembers(id));
  return [...inside].flatMap((each) =>
    index.edgesTo(each).filter(({ kind, from }) => kind !== "override" && !inside.has(from)),
  );
}

function usersOf(index: IndexedGraph, symbol: SymbolRecord): UsedBy | undefined {
  const { id, file, exported, parent, kind } = symbol;
  const uses = usesOf(index, id);
  if (uses.length === 0) return "nothing";
  if (uses.every(({ from }) => index.isTest(from))) return "tests";
  // A type is often exported only because the signature of another export names it.
  const mayStayInside = exported && !parent && (kind === "function" || isValue(symbol));
  const isLocal = mayStayInside && usageIn(index.graph, file).exportsByName && uses.every((use) => use.file === file);
  return isLocal ? "own-file" : undefined;
}

/** The symbols that no edge from the product leads to. An edge that is only possible counts as a use. */
export function candidatesOf(graph: Graph): UnusedCandidate[] {
  const index = indexed(graph);
  return graph.symbols.flatMap((symbol) => {
    const usedBy = isJudged(index, symbol) && usersOf(index, symbol);
    return usedBy ? { symbol, usedBy } : [];
  });
}
