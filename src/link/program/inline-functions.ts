import type { Inline, Use } from "../../languages/contract/facts.ts";
import { by } from "../../model/collections.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { symbolId } from "../../model/ids.ts";
import type { ExtractedFile } from "./inputs.ts";
import { symbolIdsOf } from "./symbols.ts";

type Position = Pick<Use, "line" | "column" | "owner">;

/** A function that is written in place, and has become a symbol. */
export interface NamedFunction {
  index: number;
  span: Inline;
  symbol: SymbolRecord;
}

export function contains({ line, column, endLine, endColumn }: Inline, at: Position): boolean {
  const startsBefore = line < at.line || (line === at.line && column <= at.column);
  return startsBefore && (at.line < endLine || (at.line === endLine && at.column < endColumn));
}

/** The named function that a use stands in, unless a symbol within that is nearer. */
export const namedAround = (named: NamedFunction[], use: Position): NamedFunction | undefined =>
  named.findLast(({ span }) => span.owner === use.owner && contains(span, use));

/**
 * Gives functions that are written in place ids made of what they handle, which hold while the code around them moves.
 * They come in the order of the source.
 */
export function nameInlineFunctions(file: ExtractedFile, names: [index: number, name: string][]): NamedFunction[] {
  const [{ declarations }, ids] = [file.facts(), symbolIdsOf(file)];
  const inline = names.flatMap(([index, name]) => {
    const { inline: span, parameters = [] } = declarations[index] ?? {};
    return span && !ids[index] ? { index, name, span, parameters } : [];
  });
  inline.sort(
    by(
      ({ span }) => span.line,
      ({ span }) => span.column,
    ),
  );
  const taken = new Set(ids);
  const named: NamedFunction[] = [];
  for (const { index, name, span, parameters } of inline) {
    const parent = namedAround(named, span)?.symbol.id ?? ids[span.owner ?? -1];
    const plain = parent ? `${parent}.${name}` : symbolId(file.path, name);
    let id = plain;
    for (let order = 2; taken.has(id); order++) id = `${plain}~${order}`;
    taken.add(id);
    const symbol: SymbolRecord = {
      id,
      name,
      kind: "function",
      file: file.path,
      line: span.line,
      startLine: span.line,
      endLine: span.endLine,
      parent,
      signature: `(${parameters.flatMap((each) => (each.rest ? [] : each.name)).join(", ")})`,
      exported: false,
      signatureHash: "",
      bodyHash: span.hash,
    };
    named.push({ index, span, symbol });
  }
  return named;
}
