import type { Expr } from "../contract/facts.ts";
import { either, type Span, UNKNOWN } from "../shared/facts-builder.ts";
import { blank } from "../shared/lines.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { macroNamed } from "./macro-scope.ts";
import { inTypes, type Walker } from "./walker.ts";

// Where tokens are no Rust that the parser can read, such as a macro's body, names are picked out by their look.

/** A path with what stands directly before it, and the `(` or `!` that would make it a call. */
const PATH =
  /(?<before>\b(?:fn|struct|enum|trait|type|const|static|mod) +|(?<!\.)\.|::)?(?<![\w$'])(?<path>\$?[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*)(?<after>(?:::<[^()\n]{0,200}>)?\(|!(?= *[([{]))?/g;

const KEYWORDS = new Set(
  words("if else in match while for return let mut pub fn as move break yield macro_rules Self"),
);

/** How far into brackets a scan goes. */
type ScanDepth = "outermost" | "all";

/** The text of some tokens, with strings, attributes and the inside of brackets that are out of reach blanked. */
function codeOf(w: Walker, nodes: readonly SyntaxNode[], span: Span, reach: ScanDepth): string {
  let text = "";
  const skip = (part: Span): void => {
    text += w.text({ start: span.start + text.length, end: part.start }) + blank(w.text(part));
  };
  const pass = (node: SyntaxNode): void => {
    const { type, start, end } = node;
    if (type.endsWith("literal") || /#!?\[$/.test(w.text({ start: Math.max(0, start - 2), end: start + 1 })))
      skip(node);
    else if (reach === "outermost" && type === "token_tree") skip({ start: start + 1, end: end - 1 });
    else for (const each of node.children) pass(each);
  };
  for (const node of nodes) pass(node);
  return text + w.text({ start: span.start + text.length, end: span.end });
}

function targetOf(w: Walker, [head = "", ...rest]: string[]): Expr {
  const isRoot = head === "$crate" || head === "crate";
  const start: Expr = isRoot ? w.outer("root", "crate") : { is: "name", name: head, scope: w.context.scope };
  if (!isRoot && rest.length > 0)
    w.heads.push({ name: head, scope: w.context.scope, at: 0, imported: false, silent: true });
  return rest.reduce(
    (of: Expr, name): Expr => ({ is: "member", of: inTypes(of), name, scope: w.context.scope }),
    start,
  );
}

/**
 * Notes the calls and the types in a span of tokens. Only a path from `$crate` means the same wherever the macro is
 * used, so any other is at most possible.
 */
export function scanTokens(w: Walker, nodes: readonly SyntaxNode[], span: Span, reach: ScanDepth = "all"): void {
  const { owner, scope } = w.context;
  for (const { groups = {}, index } of codeOf(w, nodes, span, reach).matchAll(PATH)) {
    const { before = "", path = "", after = "" } = groups;
    const segments = path.split("::");
    const name = segments.at(-1) as string;
    if (before.endsWith(" ") || name.startsWith("$") || (KEYWORDS.has(name) && !before)) continue;
    const at = span.start + index + before.length + path.length - name.length;
    const isFixed = segments[0] === "$crate";
    const isGiven = before !== "" || (path.startsWith("$") && !isFixed);
    const perhaps = (expr: Expr): Expr => (isFixed ? expr : either([expr, UNKNOWN]));
    const call = (target: Expr): unknown => w.out.call({ kind: "call", target, name, owner }, at);
    if (isGiven) {
      if (after.endsWith("(")) call({ is: "member", of: UNKNOWN, name, scope });
    } else if (after === "!")
      call(
        segments.length > 1 ? { is: "in", space: "macro", of: perhaps(targetOf(w, segments)) } : macroNamed(w, name),
      );
    else if (after) call(perhaps(targetOf(w, segments)));
    else if (isFixed || /^\p{Lu}/u.test(name)) {
      for (const kind of ["type", "reference"] as const)
        w.out.mention(kind, perhaps(targetOf(w, segments)), name, at, owner);
    }
  }
}
