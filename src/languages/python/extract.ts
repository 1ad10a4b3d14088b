import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { blank } from "../shared/lines.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { loadGrammar, type Parse, problemsOf, type SyntaxTree } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { isBoilerplate } from "../shared/text.ts";
import { assignmentHandlers } from "./assignments.ts";
import { definitionHandlers, docstringOf } from "./definitions.ts";
import { expressionHandlers } from "./expressions.ts";
import { importHandlers } from "./imports.ts";
import { markSyntax } from "./marks.ts";
import { statementHandlers } from "./statements.ts";
import { type Handlers, Walker } from "./walker.ts";
import { writtenNamesIn } from "./written-names.ts";

const handlers: Handlers = {
  ...expressionHandlers,
  ...statementHandlers,
  ...assignmentHandlers,
  ...definitionHandlers,
  ...importHandlers,
};

const TYPE_PARAMETER_LIST =
  /(?<=^[ \t]*(?:class|type|(?:async[ \t]+)?def)[ \t]+\w+\[)(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*(?=\])/gm;
const DEFAULT_TYPE = /=(?:[^,[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*/g;

/** The grammar predates defaults for type parameters (`class Box[T = int]`), so a failed file is tried without them. */
function parseModule(parse: Parse, text: string): SyntaxTree {
  const tree = parse(text);
  const simplified =
    tree.errors.length > 0 ? text.replace(TYPE_PARAMETER_LIST, (list) => list.replace(DEFAULT_TYPE, blank)) : text;
  return simplified === text ? tree : parse(simplified);
}

const VALUES: ValueSyntax = {
  types: new Set(words(`string concatenated_string integer float`)),
  isGiven: (node, parent) => node.field === "value" && parent.type.endsWith("default_parameter"),
};

export async function extractPython(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm");
  const tree = parseModule(parse, text);
  const out = new FactsBuilder(text);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), parse, handlers);
  for (const { start, end } of tree.comments) {
    const { line, column } = out.lines.position(start);
    if (column === 0 && text[start + 1] !== "!") w.commentLines.set(line, text.slice(start, end).replace(/^#+:?/, ""));
  }
  w.visit(tree.root);

  const { facts } = out;
  const doc = docstringOf(w, tree.root);
  facts.doc = doc && isBoilerplate(doc.split("\n")[0] ?? "") ? undefined : doc;
  facts.codeHash = w.hashModule(tree.root);
  facts.problems = problemsOf(tree, out.lines);
  if (text.startsWith("#!")) facts.main ??= { line: 1, reason: "starts with a shebang line" };
  for (const name of facts.publicNames ?? []) {
    for (const { declaration } of out.find(0, name)?.bindings ?? []) {
      const listing = facts.declarations[declaration ?? -1]?.listing;
      if (listing) listing.exported = true;
    }
  }
  facts.writtenNames = writtenNamesIn(w, tree);
  markSyntax(out, w.code, tree);
  return out.finish();
}
