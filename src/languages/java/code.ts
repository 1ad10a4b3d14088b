import type { Expr, TypeExpr, Use } from "../../model/facts.ts";
import { either, NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { arrayOf, builtin, builtinType, methodName, typed } from "../shared/static-types.ts";
import { child, childOfType, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { anonymousClass } from "./declarations.ts";
import { bindParameters, mentionType, readParameters, typeArguments, typeName, typeOf } from "./types.ts";
import { type Handlers, modifiersOf, type Walker } from "./walker.ts";

const ownClass = (w: Walker): Expr =>
  w.context.type === undefined ? UNKNOWN : { is: "declaration", declaration: w.context.type };

function mention(w: Walker, target: Expr, id: SyntaxNode): Expr {
  w.out.mention("reference", target, w.text(id), id.start, w.context.owner);
  return target;
}

function call(w: Walker, kind: Use["kind"], target: Expr, id: SyntaxNode, list: SyntaxNode | undefined): Expr {
  const { index, use } = w.out.call({ kind, target, name: w.text(id), owner: w.context.owner }, id.start);
  use.args = (list?.children ?? []).map((each, argument) => ({
    value: w.within({ expected: { is: "expected", use: index, argument } }, () => w.visit(each)),
  }));
  return { is: "result", use: index };
}

function invocation(w: Walker, node: SyntaxNode): Expr {
  const [object, id] = [child(node, "object"), child(node, "name")];
  if (!id) return UNKNOWN;
  typeArguments(w, node);
  const name = methodName(w.text(id));
  const receiver = object && w.visit(object);
  // `Base.super.m()` names the interface whose method it means.
  const viaSuper = object?.type !== "super" && node.children.some((each) => each.type === "super");
  const of: Expr | undefined = viaSuper && receiver ? typed({ is: "named", name: receiver }) : receiver;
  return call(
    w,
    "call",
    of ? { is: "member", of, name } : { is: "name", name, scope: w.context.scope },
    id,
    child(node, "arguments"),
  );
}

function creation(w: Walker, node: SyntaxNode): Expr {
  const written = child(node, "type");
  const outer =
    node.children[0] !== written && node.children[0]?.type !== "type_arguments" ? w.visit(node.children[0]) : undefined;
  const { target: named, id } = typeName(w, written);
  if (!id) return UNKNOWN;
  const target: Expr = outer ? { is: "member", of: outer, name: w.text(id) } : named;
  const type: TypeExpr = { is: "named", name: target, args: typeArguments(w, written) };
  const result = call(w, "construct", target, id, child(node, "arguments"));
  const body = childOfType(node, "class_body");
  if (body) anonymousClass(w, type, body);
  return body || type.args ? typed(type) : result;
}

function constructorCall(w: Walker, node: SyntaxNode): void {
  const keyword = child(node, "constructor");
  const [base] = w.out.declarationAt(w.context.type ?? 0).bases ?? [];
  w.visit(child(node, "object"));
  const target = keyword?.type === "this" ? ownClass(w) : base?.type.is === "named" ? base.type.name : UNKNOWN;
  if (keyword) call(w, "construct", target, keyword, child(node, "arguments"));
}

function lambda(w: Walker, node: SyntaxNode): Expr {
  const { expected = UNKNOWN } = w.context;
  const list = child(node, "parameters");
  w.inBlock(() => {
    if (list?.type === "formal_parameters") bindParameters(w, readParameters(w, list));
    else {
      for (const [position, id] of (list?.type === "identifier" ? [list] : (list?.children ?? [])).entries()) {
        w.out.bind(w.context.scope, {
          name: w.text(id),
          space: "value",
          value: { is: "parameter", of: expected, position },
        });
      }
    }
    w.within({ expected: undefined, expectedResult: undefined }, () => w.visit(child(node, "body")));
  });
  return anyFunction(w);
}

const anyFunction = (w: Walker): Expr => ({
  is: "declaration",
  declaration: w.out.declare({ name: "", kind: "function" }),
});

function methodReference(w: Walker, { children, tokens }: SyntaxNode): Expr {
  const [subject] = children;
  const of = subject?.type.includes("type") ? typed(typeOf(w, subject)) : w.visit(subject);
  const id = children.at(-1);
  if (id && !tokens.includes("new")) mention(w, { is: "member", of, name: methodName(w.text(id)) }, id);
  return anyFunction(w);
}

/** A loop's, a `catch`'s, a resource's or a pattern's variable. */
function bindVariable(
  w: Walker,
  id: SyntaxNode | undefined,
  written: SyntaxNode | undefined,
  value: Expr = UNKNOWN,
): void {
  const type = typeOf(w, written);
  if (id)
    w.out.bind(w.context.scope, {
      name: w.text(id),
      space: "value",
      type: type.is === "unknown" ? { is: "type-of", value: { is: "widened", of: value } } : type,
      at: id.start,
    });
}

const TEXT = builtinType("String");
const isText = (value: Expr): boolean => value.is === "typed" && value.type === TEXT;

function binary(w: Walker, { children, tokens: [operator = ""] }: SyntaxNode): Expr {
  const operands = children.map((each) => w.visit(each));
  if (/^([<>]=?|[=!]=|&&|\|\|)$/.test(operator)) return builtin("boolean");
  // A sum's type is that of its operands where they agree; the linker finds out whether they do.
  return operator === "+" && operands.some(isText) ? typed(TEXT) : either(operands);
}

const inOwnBlock = (w: Walker, node: SyntaxNode): void => w.inBlock(() => w.visitChildren(node));
const number = (w: Walker, node: SyntaxNode): Expr => builtin(/l$/i.test(w.text(node)) ? "long" : "int");
const last = (w: Walker, node: SyntaxNode): Expr | undefined => node.children.map((each) => w.visit(each)).at(-1);
const skipLabel = (w: Walker, node: SyntaxNode): Expr => w.visit(node.children[1]);

function annotation(w: Walker, node: SyntaxNode): void {
  mentionType(w, child(node, "name"));
  w.visit(child(node, "arguments"));
}

export const codeHandlers: Handlers = {
  identifier: (w, node) => mention(w, w.name(node), node),
  this: (w) => ({ is: "self", of: ownClass(w) }),
  super: (w) => ({ is: "super", of: ownClass(w) }),
  field_access: (w, node) => {
    const [of, field] = [w.visit(child(node, "object")), child(node, "field")];
    if (!field || field.type === "this") return { is: "self", of };
    return w.text(field) === "length" ? UNKNOWN : mention(w, { is: "member", of, name: w.text(field) }, field);
  },
  method_invocation: invocation,
  object_creation_expression: creation,
  explicit_constructor_invocation: constructorCall,
  lambda_expression: lambda,
  method_reference: methodReference,
  annotation,
  marker_annotation: annotation,
  element_value_pair: (w, node) => w.visit(child(node, "value")),
  cast_expression: (w, node) => {
    const [type = { is: "unknown" } as const] = childrenAt(node, "type").map((each) => typeOf(w, each));
    w.within({ expected: typed(type) }, () => w.visit(child(node, "value")));
    return typed(type);
  },
  class_literal: (w, node) => {
    typeOf(w, node.children[0]);
    return builtin("Class");
  },
  array_creation_expression: (w, node) => {
    for (const each of node.children) if (each.field !== "type") w.visit(each);
    return typed(arrayOf(typeOf(w, child(node, "type"))));
  },
  array_access: (w, { children: [array, index] }) => ({ is: "index", of: w.visit(array), key: w.visit(index) }),
  instanceof_expression: (w, node) => {
    w.visit(child(node, "left"));
    w.visit(child(node, "pattern"));
    bindVariable(w, child(node, "name"), child(node, "right"));
    return builtin("boolean");
  },
  record_pattern: (w, { children: [type, body] }) => {
    typeOf(w, type);
    w.visit(body);
  },
  record_pattern_component: (w, { children }) => bindVariable(w, children[1], children[0]),
  type_pattern: (w, { children }) => bindVariable(w, children.at(-1), children.at(-2)),
  ternary_expression: (w, node) => either(node.children.map((each) => w.visit(each)).slice(1)),
  binary_expression: binary,
  unary_expression: last,
  update_expression: last,
  parenthesized_expression: last,
  assignment_expression: (w, { children: [left, right] }) => {
    const target = w.visit(left);
    w.within({ expected: target }, () => w.visit(right));
    return target;
  },
  string_literal: () => typed(TEXT),
  character_literal: () => builtin("char"),
  decimal_integer_literal: number,
  hex_integer_literal: number,
  decimal_floating_point_literal: (w, node) => builtin(/f$/i.test(w.text(node)) ? "float" : "double"),
  true: () => builtin("boolean"),
  false: () => builtin("boolean"),
  null_literal: () => NOTHING,
  return_statement: (w, node) => w.within({ expected: w.context.expectedResult }, () => w.visit(node.children[0])),
  enhanced_for_statement: (w, node) =>
    w.inBlock(() => {
      w.visit(modifiersOf(node));
      bindVariable(w, child(node, "name"), child(node, "type"), { is: "element", of: w.visit(child(node, "value")) });
      w.visit(child(node, "body"));
    }),
  resource: (w, node) =>
    child(node, "name")
      ? bindVariable(w, child(node, "name"), child(node, "type"), w.visit(child(node, "value")))
      : w.visitChildren(node),
  catch_formal_parameter: (w, node) => bindVariable(w, child(node, "name"), childOfType(node, "catch_type")),
  // A plain name after `case` is a constant of the enum that is switched on, and in no scope.
  switch_label: (w, node) => {
    for (const each of node.children) if (each.type !== "identifier") w.visit(each);
  },
  labeled_statement: skipLabel,
  break_statement: () => UNKNOWN,
  continue_statement: () => UNKNOWN,
  block: inOwnBlock,
  constructor_body: inOwnBlock,
  for_statement: inOwnBlock,
  catch_clause: inOwnBlock,
  switch_block: inOwnBlock,
  switch_rule: inOwnBlock,
  try_with_resources_statement: inOwnBlock,
};
