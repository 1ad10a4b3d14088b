import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { loadGrammar, problemsOf } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers } from "./declarations.ts";
import { markSyntax } from "./marks.ts";
import { fillFields, valueHandlers } from "./values.ts";
import { Walker } from "./walker.ts";

const VALUES: ValueSyntax = {
  types: new Set(
    words(`int_literal float_literal imaginary_literal rune_literal raw_string_literal interpreted_string_literal`),
  ),
};

export async function extractGo(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm");
  const tree = parse(`${text}\n`);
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
  }
  w.within({ scope: out.facts.exports }, () => w.visit(tree.root));
  fillFields(w);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, w.code, tree);
  return out.finish();
}
