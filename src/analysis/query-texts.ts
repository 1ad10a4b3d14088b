import { indexed } from "../graph/indexed.ts";
import { unique } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import type { Place } from "../model/services.ts";

/** Comments come first, so that a quotation mark in one opens no text. */
const TEXTS =
  /(?:^|\s)(?:\/\/|#\s).*|\/\*[\s\S]*?\*\/|("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|<<[<~-]?['"]?([A-Z]+)\b[\s\S]*?^\s*\2\b)/gm;
export const STATEMENT =
  /\bselect\b[\s\S]*\bfrom\b|\binsert\b[\s\S]*\binto\b|\bupdate\b[\s\S]*\bset\b|\bdelete\s+from\b/i;

export const escaped = (name: string): string => name.replace(/\W/g, "\\$&");

/** The name as a column: not an alias, a placeholder, a quoted value or part of a longer name. */
export const asColumn = (name: string): RegExp =>
  new RegExp(`(?<![\\w:@$'{%(-]|\\bas\\s+["\`]?)\\(?${escaped(name)}(?![\\w('}-])`, "i");

export interface QuotedText extends Place {
  text: string;
}

/** The quoted texts in some code, and in the constants that it names. */
export function textsOf(graph: Graph, textOf: (path: string) => string, id: string): QuotedText[] {
  const { symbol, edgesFrom } = indexed(graph);
  const constants = edgesFrom(id).flatMap(({ kind, to }) =>
    kind === "reference" && /^(constant|variable)$/.test(symbol(to)?.kind ?? "") ? to : [],
  );
  return unique([id, ...constants]).flatMap((each) => {
    const { file = each, startLine = 1, endLine } = symbol(each) ?? {};
    const code = textOf(file)
      .split("\n")
      .slice(startLine - 1, endLine)
      .join("\n");
    let [line, at] = [startLine, 0];
    return [...code.matchAll(TEXTS)].flatMap(({ 1: quoted, index }) => {
      line += code.slice(at, index).split("\n").length - 1;
      at = index;
      return quoted ? { file, line, text: quoted.replace(/^("""|'''|["'`])([\s\S]*)\1$/, "$2") } : [];
    });
  });
}
