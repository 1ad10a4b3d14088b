import type { Argument, Expr } from "../contract/facts.ts";
import { type Span, UNKNOWN } from "../shared/facts-builder.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { readMacro } from "./macros.ts";
import { refined } from "./refinements.ts";
import { methodName, type Walker } from "./walker.ts";

export function addCall(
  w: Walker,
  target: Expr,
  id: Span,
  args?: Argument[],
  name = w.text(id),
): Expr & { is: "result" } {
  const use = { kind: "call" as const, target, name, owner: w.context.owner, args };
  return { is: "result", use: w.out.call(use, id.start).index };
}

/** An operator is a method of its left side. */
export function addOperator(w: Walker, of: Expr, name: string, at: number, operands: Expr[]): void {
  if (!/^(name|member|result|self|either|rebound)$/.test(of.is)) return;
  const target: Expr = { is: "member", of, name: methodName(name) };
  const args = operands.map((value) => ({ value }));
  w.out.call({ kind: "call", target, name, owner: w.context.owner, args, operator: true }, at);
}

const unqualified = (w: Walker, name: string): Expr => ({
  is: "name",
  name: methodName(name),
  scope: w.context.methods,
});

export function superTarget(w: Walker): Expr {
  const { method } = w.context;
  if (!method?.in) return UNKNOWN;
  return {
    is: "member",
    of: { is: "super", of: method.in.of, static: method.in.static },
    name: methodName(method.name),
  };
}

/** `new` is no method that a class declares, so it is asked of `self` and not looked up as a name. */
export function targetOf(w: Walker, id: SyntaxNode, receiver: Expr | undefined): Expr {
  const name = w.text(id);
  if (id.type === "super") return superTarget(w);
  const of = (receiver && refined(w, receiver, name)) ?? (name === "new" ? w.context.self : undefined);
  return of ? { is: "member", of, name: methodName(name) } : unqualified(w, name);
}

/** A bare word is a local if one has been assigned above it, and otherwise a call. */
export function readWord(w: Walker, node: SyntaxNode): Expr {
  const name = w.text(node);
  const local = w.out.find(w.context.locals, name);
  if (local) return { is: "name", name, scope: local.scope };
  if (/^(_\d|it|__(FILE|LINE|ENCODING)__)$/.test(name) || readMacro(w, node, name, [])) return UNKNOWN;
  return addCall(w, targetOf(w, node, undefined), node, []);
}
