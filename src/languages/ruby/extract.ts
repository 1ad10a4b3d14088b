import type { WrittenName } from "../../model/linked.ts";
import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { child, loadGrammar, problemsOf, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { dedent } from "../shared/text.ts";
import { settleRebinding } from "./blocks.ts";
import { callHandlers } from "./calls.ts";
import { codeHandlers } from "./code.ts";
import { constantHandlers } from "./constants.ts";
import { literalHandlers } from "./literals.ts";
import { macroHandlers } from "./macros.ts";
import { markSyntax } from "./marks.ts";
import { declareVariables } from "./variables.ts";
import { Walker } from "./walker.ts";

const HANDLERS = { ...codeHandlers, ...literalHandlers, ...callHandlers, ...constantHandlers, ...macroHandlers };

const MAIN_GUARD = /^\(?(__FILE__==\$(0|PROGRAM_NAME)|\$(0|PROGRAM_NAME)==__FILE__)\)?$/;

function mainOf(w: Walker, text: string, root: SyntaxNode): Facts["main"] {
  const guard = root.children.find(
    (each) => each.type.startsWith("if") && MAIN_GUARD.test(w.text(child(each, "condition")).replace(/\s/g, "")),
  );
  if (guard) return { line: w.out.lines.line(guard.start), reason: "has a main guard" };
  return text.startsWith("#!") ? { line: 1, reason: "starts with a shebang" } : undefined;
}

/** The first comment that stands apart from the code below it. */
function fileDoc(w: Walker, root: SyntaxNode): string | undefined {
  const firstCode = w.out.lines.line(root.children[0]?.start ?? root.end);
  for (let line = 2; line < firstCode; line++) {
    const doc = w.comments.has(line) ? undefined : w.docAbove(line);
    if (doc) return doc;
  }
  return undefined;
}

function pairHeredocs(w: Walker, root: SyntaxNode): void {
  const nodes = [root];
  for (const node of nodes) for (const each of node.children) nodes.push(each);
  const inOrder = (type: string): SyntaxNode[] =>
    nodes.filter((node) => node.type === type).sort((a, b) => a.start - b.start);
  const bodies = inOrder("heredoc_body");
  for (const [index, mark] of inOrder("heredoc_beginning").entries()) {
    const body = w.text(bodies[index]);
    w.heredocBodies.set(mark, bodies[index]);
    w.heredocs.set(mark, w.text(mark).startsWith("<<~") ? (dedent(body) ?? "") : body);
  }
}

/** The strings that may name a view. */
const pathsIn = (w: Walker, nodes: SyntaxNode[]): WrittenName[] =>
  nodes.flatMap((node) => {
    const name = node.type === "string" ? w.literal(node) : undefined;
    return name && /^\w+(\/\w+)+$/.test(name) ? { kind: "string", name, line: w.out.lines.line(node.start) } : [];
  });

const VALUES: ValueSyntax = {
  types: new Set(
    words(`string chained_string string_array symbol_array delimited_symbol heredoc_body subshell regex character
    integer float rational complex uninterpreted`),
  ),
  isGiven: (node, parent) => node.field === "value" && parent.type.endsWith("_parameter"),
};

export async function extractRuby(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm");
  const tree = parse(text);
  const out = new FactsBuilder(text);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), HANDLERS);
  for (const { start, end } of tree.comments) {
    const { line, column } = out.lines.position(start);
    if (text[start] === "#" && !text.slice(start - column, start).trim())
      w.comments.set(line, text.slice(start, end).replace(/^#+/, ""));
  }
  if (text.includes("<<")) pairHeredocs(w, tree.root);
  w.within({ locals: out.scope("block") }, () => w.visitChildren(tree.root));
  declareVariables(w);
  settleRebinding(w);
  // No statement says which gem a constant comes from, so the workspace is asked about each.
  for (const specifier of w.roots) out.import({ specifier, form: "constant", timing: "load", silent: true }, 0);
  out.facts.ambient = true;
  out.facts.codeHash = w.hash(tree.root.children);
  out.facts.main = mainOf(w, text, tree.root);
  out.facts.doc = fileDoc(w, tree.root);
  out.facts.problems = problemsOf(tree, out.lines);
  out.facts.writtenNames = pathsIn(w, tree.nodes);
  markSyntax(out, w.code, tree);
  return out.finish();
}
