import { append } from "../../model/collections.ts";
import type { TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { methodKey } from "./names.ts";
import { isName, type Walker } from "./walker.ts";

// What changes a variable, or tells more of it, other than an assignment.

/** The places of the parameters that are taken by reference, by the name of their function or method. */
export function referenceParameters(w: Walker, root: SyntaxNode): Map<string, number[]> {
  const found = new Map<string, number[]>();
  const nodes = /&\s*\$/.test(w.code) ? [root] : [];
  for (const node of nodes) {
    const parameters = child(node, "parameters");
    for (const [at, each] of (parameters?.children ?? []).entries())
      if (child(each, "reference_modifier")) append(found, methodKey(w.text(child(node, "name"))), at);
    if (!parameters) for (const each of node.children) nodes.push(each);
  }
  return found;
}

/** From here on these variables may hold anything. Without names, all that have been given a value. */
export function unsettle(w: Walker, at: number, names?: string[]): void {
  const { scope, loop } = w.context;
  const all = names ?? w.out.scopeAt(scope).bindings.flatMap(({ name }) => (name.startsWith("$") ? name : []));
  for (const name of new Set(all)) w.out.bind(scope, { name, value: UNKNOWN, at, until: at, loop });
}

/** Notes the variables that a call may assign. */
export function noteAssignedBy(w: Walker, callee: string, args: readonly SyntaxNode[], end: number): void {
  const given = (w.byReference.get(methodKey(callee)) ?? []).map((at) => w.text(args[at]));
  unsettle(w, end, callee === "extract" ? undefined : given.filter((text) => /^\$\w+$/.test(text)));
}

/** The `instanceof` tests that all hold where a condition does. */
function testsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type === "parenthesized_expression") return testsIn(node.children[0]);
  if (node?.type !== "binary_expression") return [];
  return node.tokens.includes("&&") ? node.children.flatMap(testsIn) : node.tokens.includes("instanceof") ? [node] : [];
}

/** Walks code that only runs where a condition holds. */
export function whereHolds<T>(
  w: Walker,
  condition: SyntaxNode | undefined,
  code: SyntaxNode | undefined,
  walk: () => T,
): T {
  const tests = testsIn(condition);
  if (tests.length === 0) return walk();
  const narrowed = new Map(w.context.narrowed);
  for (const {
    children: [left, right],
  } of tests) {
    const name = w.text(left);
    if (!right || !isName(right) || !/^\$(?!this$)\w+$/.test(name)) continue;
    const isAssigned = new RegExp(`\\${name}\\s*(\\?\\?)?=[^=]|(\\bas\\s|=>|&)\\s*\\${name}\\s*\\)`).test(w.text(code));
    const before = w.visit(left);
    const of: TypeExpr[] = [
      { is: "type-of", value: before },
      { is: "named", name: w.classNamed(w.text(right), right.start) },
    ];
    if (!isAssigned) narrowed.set(name, { is: "typed", type: { is: "intersection", of } });
  }
  return w.within({ narrowed }, walk);
}
