import type { Declaration, Expr, TypeExpr } from "../../contract/facts.ts";
import { either, forTracing, NOTHING, UNKNOWN } from "../../shared/facts-builder.ts";
import { addReturned, keepReturned } from "../../shared/held-values.ts";
import { builtin } from "../../shared/static-types.ts";
import { child, childrenAt, type SyntaxNode } from "../../shared/syntax.ts";
import { operatorCall } from "./calls.ts";
import { labelled } from "./expressions.ts";
import { knownAfter, knownIf, narrow, withNarrowed } from "./narrowing.ts";
import { WITHOUT_PARAMETER } from "./standard.ts";
import { typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

/** Binds a variable to a value, or each of several in brackets to one of its components. */
export function bindVariable(w: Walker, node: SyntaxNode, value: Expr, at?: number): void {
  const [id, written] = [child(node, "name"), child(node, "type")];
  w.annotations(node);
  const declared = written && typeOf(w, written);
  if (id?.type === "destructuring") {
    const of = declared ? forTracing(value, declared) : value;
    for (const [position, each] of id.children.entries()) bindVariable(w, each, { is: "component", of, position }, at);
  } else if (id) {
    const type: TypeExpr = declared ?? { is: "type-of", value };
    w.out.bind(w.context.scope, { name: w.text(id), space: "value", type, value: declared && forTracing(value), at });
  }
}

/** Walks statements in the current scope, and gives the last one's value. */
function sequence(w: Walker, statements: readonly SyntaxNode[]): Expr {
  const { expected } = w.context;
  let value = NOTHING;
  for (const [position, each] of statements.entries()) {
    w.context = { ...w.context, expected: position === statements.length - 1 ? expected : undefined };
    value = w.visit(each);
    narrow(w, knownAfter(w, each));
  }
  return value;
}

function lambda(w: Walker, node: SyntaxNode): Expr {
  const { expected, callee = "", labels, owner, self } = w.context;
  const list = child(node, "parameters");
  const callable: Declaration = { name: "", kind: "function", inline: w.out.inline(w.code, node, owner) };
  const receiver: Expr | undefined =
    callee === "buildString" ? builtin("StringBuilder") : expected && { is: "receiver", of: expected };
  const label = { name: w.text(child(node, "label")) || callee, receiver, callable, outer: labels };
  const scope = w.out.scope("block", w.context.scope);
  w.out.scopeAt(scope).receiver = receiver;
  w.within({ ...w.inside(owner, scope), labels: label, self: receiver ? undefined : self }, () => {
    const given = (position: number): Expr => (expected ? { is: "parameter", of: expected, position } : UNKNOWN);
    callable.scope = scope;
    callable.parameters = list?.children.map((each, position) => {
      bindVariable(w, each, given(position));
      return { name: w.text(child(each, "name")) };
    });
    if (!list && !WITHOUT_PARAMETER.has(callee)) w.out.bind(scope, { name: "it", space: "value", value: given(0) });
    const statements = node.children.filter(({ field }) => field === undefined);
    keepReturned(callable, { is: "widened", of: w.inBlock(() => sequence(w, statements)) });
  });
  return { is: "declaration", declaration: w.out.declare(callable) };
}

function branch(w: Walker, node: SyntaxNode | undefined, known: ReturnType<typeof knownIf>): Expr {
  return node ? withNarrowed(w, known, () => w.visit(node)) : NOTHING;
}

function conditional(w: Walker, node: SyntaxNode): Expr {
  const condition = child(node, "condition");
  w.visit(condition);
  return either([
    branch(w, child(node, "consequence") ?? child(node, "body"), knownIf(w, condition, true)),
    branch(w, child(node, "alternative"), knownIf(w, condition, false)),
  ]);
}

function when(w: Walker, node: SyntaxNode): Expr {
  const written = child(node, "subject");
  const subject = written?.type === "property" ? child(written, "name") : written;
  w.visit(written);
  const values = node.children
    .filter(({ type }) => type === "when_entry")
    .map((entry) => {
      const [conditions, guard] = [childrenAt(entry, "condition"), child(entry, "guard")];
      for (const each of conditions) w.visit(each);
      const value = withNarrowed(w, conditions.length === 1 ? knownIf(w, conditions[0], true, subject) : [], () => {
        w.visit(guard);
        return branch(w, child(entry, "body"), knownIf(w, guard, true));
      });
      if (!guard)
        narrow(
          w,
          conditions.flatMap((each) => knownIf(w, each, false, subject)),
        );
      return value;
    });
  return values.length > 0 ? either(values) : NOTHING;
}

function jump(w: Walker, node: SyntaxNode): Expr {
  const written = child(node, "value");
  if (!written) return NOTHING;
  const target = labelled(w, node)?.callable;
  const expected = target || node.type !== "return" ? undefined : w.context.expectedResult;
  const value = w.within({ expected }, () => w.visit(written));
  if (target?.inline) keepReturned(target, { is: "widened", of: value });
  else if (node.type === "return") addReturned(target ?? w.context.callable, value);
  return NOTHING;
}

export const statementHandlers: Handlers = {
  block: (w, node) =>
    w.within(w.inside(w.context.owner, w.out.scope("block", w.context.scope)), () => sequence(w, node.children)),
  lambda,
  if: conditional,
  while: conditional,
  when: (w, node) => w.within({ isTopLevel: false }, () => w.inBlock(() => when(w, node))),
  // The condition sees the body's variables.
  do: (w, node) =>
    w.within(w.inside(w.context.owner, w.out.scope("block", w.context.scope)), () => {
      const body = child(node, "body");
      sequence(w, body?.type === "block" ? body.children : body ? [body] : []);
      w.visit(child(node, "condition"));
    }),
  for: (w, node) => {
    const of = w.visit(child(node, "value"));
    operatorCall(w, of, "iterator", [], node.start);
    w.inBlock(() => {
      bindVariable(w, node.children[0] as SyntaxNode, { is: "element", of });
      w.visit(child(node, "body"));
    });
  },
  try: (w, node) => {
    const values = node.children.map((each) => w.visit(each));
    return either(child(node, "finally") ? values.slice(0, -1) : values);
  },
  catch: (w, { children: [list, body] }) =>
    w.inBlock(() => {
      for (const each of list?.children ?? []) bindVariable(w, each, UNKNOWN);
      return w.visit(body);
    }),
  return: jump,
  throw: jump,
  break: jump,
  continue: jump,
};
