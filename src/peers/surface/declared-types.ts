import { indexed } from "../../graph/indexed.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";

export const HAS_MEMBERS = new Set(["class", "interface", "enum", "type", "namespace"]);

/** What a signature says after its parameters, or failing that before its name: where languages write the result. */
function resultOf({ signature, name }: SymbolRecord): string {
  const start = signature.search(
    new RegExp(`(?<![\\w$])${name.replace(/\W/g, "\\$&")}\\s*(?:[<[][^()]*[>\\]]\\s*|=\\s*(?:async\\s*)?)?\\(`),
  );
  if (start < 0) return "";
  let [at, depth] = [signature.indexOf("(", start) + 1, 1];
  for (; depth > 0 && at < signature.length; at++)
    depth += Number(signature[at] === "(") - Number(signature[at] === ")");
  const after = /^\s*(?:->|:)?\s*\(?[*&"']?([\w.]+)(?![\w.])/.exec(signature.slice(at).replace(/\bthrows\b.*/, ""));
  return (after ?? /([\w.]+)(?:<[^()]*>)?\s+$/.exec(signature.slice(0, start)))?.[1]?.replace(/^.*\./, "") ?? "";
}

/** The names in a field's signature that stand by themselves: not among arguments, nor as a list's elements. */
function plainNamesIn({ signature }: SymbolRecord): string[] {
  let bare = signature.replace(/\[[^\]]*\]\*?[\w.]+|[\w.]+\[\]/g, "");
  for (let before = ""; before !== bare; )
    [before, bare] = [bare, bare.replace(/<[^<>]*>|\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, "")];
  return bare.match(/\w+(?![\w.])/g) ?? [];
}

/** The project's type that a function is declared to give, or a field to hold. The linker has said which it names. */
export function declaredTypeOf(
  graph: Graph,
  symbol: SymbolRecord,
): { type: SymbolRecord; how: "gives" | "holds" } | undefined {
  const index = indexed(graph);
  const result = resultOf(symbol);
  const isData = symbol.kind === "property" || (!result && /^(field|variable|constant)$/.test(symbol.kind));
  const names = result ? [result] : isData ? plainNamesIn(symbol) : [];
  if (names.length === 0) return undefined;
  const named = index.edgesFrom(symbol.id).flatMap(({ to }) => index.symbol(to) ?? []);
  const owner = index.symbol(symbol.parent);
  const [type, other] = new Set(
    /^(this|Self)$/.test(result) && owner && HAS_MEMBERS.has(owner.kind)
      ? [owner]
      : [...named, ...(owner ? [owner] : [])].filter(({ kind, name }) => HAS_MEMBERS.has(kind) && names.includes(name)),
  );
  return type && !other ? { type, how: isData ? "holds" : "gives" } : undefined;
}
