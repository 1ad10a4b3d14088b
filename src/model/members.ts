import type { SymbolRecord } from "./graph.ts";

type SymbolFinder = (id: string) => SymbolRecord | undefined;

/** A field, a class constant or an enum member. There are many, so lists fold them under their owner. */
export function isDataMember({ kind, parent }: SymbolRecord, symbolOf: SymbolFinder): boolean {
  if (parent === undefined) return false;
  return kind === "field" || (kind === "constant" && /^(class|interface|enum)$/.test(symbolOf(parent)?.kind ?? ""));
}

/** The symbol under which a data member is folded. In a record, fields hold fields. */
export function holderOf(symbol: SymbolRecord, symbolOf: SymbolFinder): string | undefined {
  let holder = symbol;
  while (isDataMember(holder, symbolOf)) {
    const outer = symbolOf(holder.parent as string);
    if (!outer) return holder.parent;
    holder = outer;
  }
  return holder === symbol ? undefined : holder.id;
}

/** COBOL's units of code. Control may run from one into the next. */
export const isProcedure = ({ kind }: Pick<SymbolRecord, "kind">): boolean =>
  kind === "program" || kind === "section" || kind === "paragraph";

/** The symbol as part of which some code runs. What gives a data member its value runs with its class. */
export function runnerOf(id: string, symbolOf: SymbolFinder): string {
  const symbol = symbolOf(id);
  return symbol?.parent && isDataMember(symbol, symbolOf) ? symbol.parent : id;
}

/** A method of a class that is not exported is not exported either, but whoever is handed an object can call it. */
export const isCallableFromOutside = (
  { kind, name, exported, signature }: SymbolRecord,
  owner?: SymbolRecord,
): boolean =>
  kind === "method" &&
  (exported || (owner?.exported === false && !/^[_#]/.test(name) && !/\bprivate\b/.test(signature)));
