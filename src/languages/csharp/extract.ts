import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { keepAssigned } from "../shared/held-values.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { hashNodes, loadGrammar, problemsOf } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers, walkFile } from "./declarations.ts";
import { readDirectives } from "./directives.ts";
import { fieldHandlers } from "./fields.ts";
import { markSyntax } from "./marks.ts";
import { memberHandlers } from "./members.ts";
import { objectHandlers } from "./objects.ts";
import { patternHandlers } from "./patterns.ts";
import { parseSource } from "./source.ts";
import { valueHandlers } from "./values.ts";
import { Walker } from "./walker.ts";

const VALUES: ValueSyntax = {
  types: new Set(
    words(`string_literal verbatim_string_literal raw_string_literal interpolated_string_expression character_literal
    integer_literal real_literal attribute_argument_list`),
  ),
  isGiven: (node, parent) =>
    parent.type === "parameter"
      ? parent.tokens.includes("=") && node === parent.children.at(-1)
      : parent.type === "enum_member_declaration" && node.field === "value",
};

export async function extractCSharp(text: string): Promise<Facts> {
  const out = new FactsBuilder(text);
  const { choices, conditions } = readDirectives(text, out.lines);
  const tree = parseSource(await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm"), text, choices);
  if (conditions.length > 0) out.facts.conditions = conditions;
  // Types are bound by their full names, which the file's own code finds through its namespaces.
  out.facts.exports = out.scope("module");
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), {
    ...declarationHandlers,
    ...memberHandlers,
    ...fieldHandlers,
    ...codeHandlers,
    ...objectHandlers,
    ...patternHandlers,
    ...valueHandlers,
  });
  w.choices = choices;
  for (const { start, end } of tree.comments)
    if (text.startsWith("///", start)) w.docLines.set(out.lines.line(start), text.slice(start + 3, end));
  walkFile(w, tree.root);
  out.facts.codeHash = hashNodes(
    w.code,
    tree.root.children.filter((each) => each.type.startsWith("global_")),
  );
  keepAssigned(out, w.assignments);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, w.code, tree);
  return out.finish();
}
