import type { SymbolRecord } from "./graph.ts";

type HasKind = { kind: string };
type SymbolFinder = (id: string) => SymbolRecord | undefined;

/** The kinds of symbol whose members other code can name. */
export const HAS_MEMBERS: ReadonlySet<string> = new Set(["class", "interface", "enum", "type", "namespace"]);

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

/** A function, a method or a constructor. What is declared in one is local to it. */
export const isFunction = (symbol: HasKind | undefined): boolean =>
  symbol?.kind === "function" || symbol?.kind === "method" || symbol?.kind === "constructor";

/** A program, a section or a paragraph, as COBOL has them. Control may run from one into the next. */
export const isProcedure = ({ kind }: HasKind): boolean =>
  kind === "program" || kind === "section" || kind === "paragraph";

/** Code that runs when it is called: a function or a procedure. */
export const isRoutine = (symbol: HasKind): boolean => isFunction(symbol) || isProcedure(symbol);

/** The symbol that runs some code. A data member's initial value is computed by its class. */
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
