import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import {
  child,
  childOfType,
  docBlocks,
  hashNodes,
  loadGrammar,
  problemsOf,
  type SyntaxNode,
} from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { isBoilerplate } from "../shared/text.ts";
import { classHandlers } from "./classes.ts";
import { settleRebinding } from "./closures.ts";
import { docNamesIn } from "./doc-types.ts";
import { expressionHandlers } from "./expressions.ts";
import { functionHandlers } from "./functions.ts";
import { includeHandlers } from "./includes.ts";
import { literalHandlers } from "./literals.ts";
import { markSyntax } from "./marks.ts";
import { lastSegment, type NameKind, Namespace } from "./names.ts";
import { statementHandlers } from "./statements.ts";
import { referenceParameters } from "./variables.ts";
import { type Handlers, isName, Walker } from "./walker.ts";

const kindOf = (node: SyntaxNode | undefined): NameKind | undefined =>
  (["function", "const"] as const).find((kind) => node?.tokens.includes(kind));

function readUse(w: Walker, node: SyntaxNode): void {
  const group = child(node, "body");
  const prefix = group ? `${w.text(childOfType(node, "namespace_name"))}\\` : "";
  const clauses = (group ?? node).children.filter((each) => each.type === "namespace_use_clause");
  for (const clause of clauses) {
    const id = clause.children.find(isName);
    if (!id) continue;
    // In `use function a, b` the grammar gives the keyword to the first clause alone.
    const kind = kindOf(clause) ?? kindOf(node) ?? (group ? undefined : kindOf(clauses[0])) ?? "class";
    const name = (prefix + w.text(id)).replace(/^\\/, "");
    w.namespace.alias(kind, w.text(child(clause, "alias")) || lastSegment(name), name);
    w.mention("link", w.global(kind, { name }, id.start, "statement"), id);
  }
}

const HANDLERS: Handlers = {
  ...classHandlers,
  ...functionHandlers,
  ...statementHandlers,
  ...expressionHandlers,
  ...literalHandlers,
  ...includeHandlers,
  namespace_use_declaration: readUse,
  namespace_definition: (w, node) => {
    const name = w.text(child(node, "name"));
    w.namespace = new Namespace(name);
    w.out.facts.packageName ??= name;
    w.visit(child(node, "body"));
  },
};

const NOT_CODE = /^(php_tag|function_definition|(class|interface|trait|enum|const|namespace_use)_declaration)$/;

/** The statements that run as the file loads. */
const topLevelCode = (nodes: readonly SyntaxNode[]): SyntaxNode[] =>
  nodes.flatMap((node) => {
    if (node.type === "namespace_definition") return topLevelCode(child(node, "body")?.children ?? []);
    return NOT_CODE.test(node.type) ? [] : node;
  });

const VALUES: ValueSyntax = {
  types: new Set(words(`string encapsed_string heredoc nowdoc shell_command_expression integer float text`)),
  isGiven: (node, parent) =>
    node.field === "default_value" ||
    (parent.type === "enum_case" && node.field === "value") ||
    (parent.type === "attribute" && node.field === "parameters"),
};

export async function extractPhp(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm");
  const tree = parse(text);
  const out = new FactsBuilder(text);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), HANDLERS);
  w.docs = docBlocks(text, tree.comments);
  const [blocks, subjects] = [tree.comments.filter(({ start }) => text.startsWith("/**", start)), [...w.docs.keys()]];
  w.rawDocs = new Map(
    blocks.map(({ start, end }, at) => [subjects[at] ?? -1, { text: text.slice(start, end), start }]),
  );
  w.docNames = docNamesIn(w.docs.values());
  w.byReference = referenceParameters(w, tree.root);
  w.visitChildren(tree.root);
  settleRebinding(w);

  const { facts } = out;
  const code = topLevelCode(tree.root.children);
  if (code.length > 0) facts.codeHash = hashNodes(w.code, code, (node) => (NOT_CODE.test(node.type) ? "" : undefined));
  facts.doc = tree.root.children
    .filter((each) => /^(declare_statement|namespace_definition)$/.test(each.type))
    .map((each) => w.docs.get(each.start))
    .find((doc) => doc && !isBoilerplate(doc));
  if (text.startsWith("#!")) facts.main = { line: 1, reason: "starts with a shebang" };
  facts.problems.unshift(...problemsOf(tree, out.lines));
  markSyntax(out, w.code, tree);
  return out.finish();
}
