import type { Expr } from "../contract/facts.ts";
import { forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { typed } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { call, ownType, valueIn } from "./code.ts";
import { typeName, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

// Making objects, and setting their members by name.

export function mentionMember(w: Walker, of: Expr, id: SyntaxNode): Expr {
  const member: Expr = { is: "member", of, name: w.text(id) };
  w.out.mention("reference", member, w.text(id), id.start, w.context.owner);
  return member;
}

function setMember(w: Walker, of: Expr, id: SyntaxNode, value: SyntaxNode | undefined): Expr {
  const expected = mentionMember(w, of, id);
  if (value?.type !== "initializer_expression") return w.within({ expected }, () => w.visit(value));
  // `Address = { City = … }` sets members of the object that is there.
  initialize(w, expected, value);
  return UNKNOWN;
}

function initialize(w: Walker, made: Expr, initializer: SyntaxNode | undefined, construction = made): Expr {
  const use = construction.is === "result" ? w.out.facts.uses[construction.use] : undefined;
  for (const each of initializer?.children ?? []) {
    const [left, right] = each.type === "assignment_expression" ? each.children : [];
    if (left?.type !== "identifier")
      w.within({ expected: each.type.includes("implicit_object") ? { is: "element", of: made } : undefined }, () =>
        w.visit(each),
      );
    else {
      const value = setMember(w, made, left, right);
      if (use) use.fields = [...(use.fields ?? []), { keyword: w.text(left), value }];
    }
  }
  return made;
}

function creation(w: Walker, node: SyntaxNode): Expr {
  const [written, list, initializer] = [child(node, "type"), child(node, "arguments"), child(node, "initializer")];
  if (!written || !/name$|identifier/.test(written.type)) {
    w.visit(list);
    return initialize(w, typed(typeOf(w, written)), initializer);
  }
  const { target, id, args } = typeName(w, written);
  const made = call(w, { kind: "construct", target, name: w.text(id) }, id.start, list);
  return initialize(w, args ? forTracing(made, { is: "named", name: target, args }) : made, initializer, made);
}

function implicitCreation(w: Walker, node: SyntaxNode): Expr {
  const { expected = UNKNOWN } = w.context;
  const named = expected.is === "typed" && expected.type.is === "named" ? expected.type.name : undefined;
  const made = call(
    w,
    { kind: "construct", target: named ?? { is: "class-of", of: expected }, name: "new" },
    node.start,
    childOfType(node, "argument_list"),
  );
  initialize(w, expected, childOfType(node, "initializer_expression"), made);
  // As an argument it takes its type from the overload, and so cannot help to choose one.
  return forTracing(made, expected.is === "expected" ? "unknown" : { is: "type-of", value: expected });
}

export function baseOf(w: Walker, type: number | undefined): Expr {
  const [base] = w.out.declarationAt(type ?? 0).bases ?? [];
  return base?.type.is === "named" ? base.type.name : UNKNOWN;
}

function constructorCall(w: Walker, node: SyntaxNode): void {
  const name = node.tokens.includes("this") ? "this" : "base";
  const target = name === "this" ? ownType(w) : baseOf(w, w.context.type);
  call(w, { kind: "construct", target, name }, w.code.indexOf(name, node.start), node.children[0]);
}

function copy(w: Walker, node: SyntaxNode): Expr {
  const original = valueIn(
    w,
    node,
    node.children.find((each) => each.type !== "with_initializer"),
  );
  for (const {
    type,
    children: [id, value],
  } of node.children)
    if (type === "with_initializer" && id) setMember(w, original, id, value);
  return { is: "widened", of: original };
}

export const objectHandlers: Handlers = {
  object_creation_expression: creation,
  implicit_object_creation_expression: implicitCreation,
  constructor_initializer: constructorCall,
  with_expression: copy,
};
