import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { keepAssigned } from "../shared/held-values.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { hashNodes, loadGrammar, type Parse, problemsOf, type SyntaxTree } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers } from "./declarations.ts";
import { type Directives, readDirectives } from "./directives.ts";
import { fieldHandlers } from "./fields.ts";
import { markSyntax } from "./marks.ts";
import { memberHandlers } from "./members.ts";
import { openGlobals, walkNamespace } from "./namespaces.ts";
import { objectHandlers } from "./objects.ts";
import { patternHandlers } from "./patterns.ts";
import { parseSource } from "./source.ts";
import { valueHandlers } from "./values.ts";
import { type Handlers, Walker } from "./walker.ts";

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

export const loadCSharp = (): Promise<Parse> => loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm");

export function walkerFor(
  out: FactsBuilder,
  text: string,
  tree: SyntaxTree,
  directives: Directives,
  own?: Handlers,
): Walker {
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), {
    ...declarationHandlers,
    ...memberHandlers,
    ...fieldHandlers,
    ...codeHandlers,
    ...objectHandlers,
    ...patternHandlers,
    ...valueHandlers,
    ...own,
  });
  w.choices = directives.choices;
  if (directives.conditions.length > 0) out.facts.conditions = directives.conditions;
  for (const { start, end } of tree.comments)
    if (text.startsWith("///", start)) w.docLines.set(out.lines.line(start), text.slice(start + 3, end));
  return w;
}

export function finish({ out, assignments, code }: Walker, tree: SyntaxTree): Facts {
  keepAssigned(out, assignments);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, code, tree);
  return out.finish();
}

export async function extractCSharp(text: string): Promise<Facts> {
  const out = new FactsBuilder(text);
  const directives = readDirectives(text, out.lines);
  const tree = parseSource(await loadCSharp(), text, directives.choices);
  // Types are bound by their full names, which the file's own code finds through its namespaces.
  out.facts.exports = out.scope("module");
  const w = walkerFor(out, text, tree, directives);
  openGlobals(w);
  walkNamespace(w, "", tree.root.children);
  out.facts.codeHash = hashNodes(
    w.code,
    tree.root.children.filter((each) => each.type.startsWith("global_")),
  );
  return finish(w, tree);
}
