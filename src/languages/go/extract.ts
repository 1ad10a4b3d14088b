import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { loadGrammar, problemsOf } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers } from "./declarations.ts";
import { embedPatterns } from "./embeds.ts";
import { markSyntax } from "./marks.ts";
import { fillFields, valueHandlers } from "./values.ts";
import { Walker } from "./walker.ts";

const VALUES: ValueSyntax = {
  types: new Set(
    words(`int_literal float_literal imaginary_literal rune_literal raw_string_literal interpreted_string_literal`),
  ),
};

/** The grammar wants a type after `new`, which may take a value since Go 1.26. Under another name it is a plain call. */
const withPlainNew = (text: string): string =>
  text.replace(/\bnew(?=\((?![*[]|(struct|interface|map|chan|func)\b|[\w.]+[)[]))/g, "nEw");

export async function extractGo(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm");
  const tree = parse(`${withPlainNew(text)}\n`);
  const out = new FactsBuilder(text);
  // Imports bind in the file's own scope, which the package's other files don't see.
  out.facts.exports = out.scope("module", 0);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), {
    ...declarationHandlers,
    ...codeHandlers,
    ...valueHandlers,
  });
  for (const { start, end } of tree.comments) {
    const { line, column } = out.lines.position(start);
    if (text[start + 1] === "/" && !text.slice(start - column, start).trim())
      w.commentLines.set(line, text.slice(start + 2, end));
    for (const pattern of embedPatterns(w.commentLines.get(line) ?? "")) w.embeds.push({ pattern, at: start });
  }
  w.embeds.reverse();
  w.within({ scope: out.facts.exports }, () => w.visit(tree.root));
  fillFields(w);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, w.code, tree);
  return out.finish();
}
