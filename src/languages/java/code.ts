import type { Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { either, forTracing, NOTHING, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { addReturned, computed, joinedText, unescaped } from "../shared/held-values.ts";
import { arrayOf, builtin, builtinType, CONSTRUCTOR, methodName, typed } from "../shared/static-types.ts";
import { child, childOfType, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { call } from "./calls.ts";
import { anonymousClass } from "./declarations.ts";
import { asQualified } from "./source.ts";
import {
  bindParameters,
  plainParameter,
  readParameters,
  typeArguments,
  typeName,
  typeOf,
  withDimensions,
} from "./types.ts";
import { type Handlers, modifiersOf, type Walker } from "./walker.ts";

const ownClass = (w: Walker): Expr =>
  w.context.type === undefined ? UNKNOWN : { is: "declaration", declaration: w.context.type };

function mention(w: Walker, target: Expr, id: SyntaxNode): Expr {
  w.out.mention("reference", target, w.text(id), id.start, w.context.owner);
  return target;
}

function invocation(w: Walker, node: SyntaxNode): Expr {
  const [object, id] = [child(node, "object"), child(node, "name")];
  if (!id) return UNKNOWN;
  if (/^(super|this)$/.test(w.text(id))) return constructorCall(w, node, id);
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
  return body || type.args ? forTracing(result, type) : result;
}

function constructorCall(w: Walker, node: SyntaxNode, keyword = child(node, "constructor")): Expr {
  const [base] = w.out.declarationAt(w.context.type ?? 0).bases ?? [];
  w.visit(child(node, "object"));
  const target = w.text(keyword) === "this" ? ownClass(w) : base?.type.is === "named" ? base.type.name : UNKNOWN;
  return keyword ? call(w, "construct", target, keyword, child(node, "arguments")) : UNKNOWN;
}

function lambda(w: Walker, node: SyntaxNode): Expr {
  const { expected = UNKNOWN } = w.context;
  const list = child(node, "parameters");
  const callable: Declaration = { name: "", kind: "function", inline: w.out.inline(w.code, node, w.context.owner) };
  w.inBlock(() => {
    callable.scope = w.context.scope;
    if (list?.type === "formal_parameters") {
      callable.parameters = readParameters(w, list).map(plainParameter);
      bindParameters(w, callable.parameters);
    } else {
      const ids = list?.type === "identifier" ? [list] : (list?.children ?? []);
      callable.parameters = ids.map((id) => ({ name: w.text(id) }));
      for (const [position, { name }] of callable.parameters.entries())
        w.out.bind(w.context.scope, { name, space: "value", value: { is: "parameter", of: expected, position } });
    }
    const body = child(node, "body");
    const value = w.within({ expected: undefined, expectedResult: undefined, callable }, () => w.visit(body));
    if (body?.type !== "block") addReturned(callable, value);
  });
  return { is: "declaration", declaration: w.out.declare(callable) };
}

function methodReference(w: Walker, { children, tokens }: SyntaxNode): Expr {
  const [subject] = children;
  const of = subject?.type.includes("type") ? typed(typeOf(w, subject)) : w.visit(subject);
  const id = children.at(-1);
  // A constructor is named by its class.
  if (subject && tokens.includes("new")) mention(w, { is: "member", of, name: CONSTRUCTOR }, subject);
  const method = id && !tokens.includes("new") && mention(w, { is: "member", of, name: methodName(w.text(id)) }, id);
  return forTracing(method || UNKNOWN, { is: "function", declaration: w.out.declare({ name: "", kind: "function" }) });
}

/** A resource is made by a call, which rules may want to see. */
const isMade = ({ is }: Expr): boolean => is === "result" || is === "typed";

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
      value: type.is !== "unknown" && isMade(value) ? forTracing(value) : undefined,
      at: id.start,
    });
}

const TEXT = builtinType("String");
const isText = (value: Expr): boolean => value.is === "typed" && value.type === TEXT;

function binary(w: Walker, { children, tokens: [operator = ""] }: SyntaxNode): Expr {
  const operands = children.map((each) => w.visit(each));
  if (/^([<>]=?|[=!]=|&&|\|\|)$/.test(operator)) return builtin("boolean");
  const [left = UNKNOWN, right = UNKNOWN] = operands;
  const text = operator === "+" ? joinedText(left, right) : undefined;
  if (operator === "+" && operands.some(isText)) return forTracing(text ?? UNKNOWN, TEXT);
  return forTracing(text ?? either(operands), computed(/^(<<|>>)/.test(operator) ? [left] : operands));
}

function string(w: Walker, node: SyntaxNode): Expr {
  const written = w.text(node);
  const inner = written.startsWith('"""')
    ? written
        .slice(3, -3)
        .replace(/^[ \t]+/gm, "")
        .trim()
    : written.slice(1, -1);
  return forTracing(stringLiteral(unescaped(inner)), TEXT);
}

const list = (w: Walker, node: SyntaxNode): Expr =>
  forTracing({ is: "list", items: sample(node.children.map((each) => w.visit(each))) });

const inOwnBlock = (w: Walker, node: SyntaxNode): void => w.inBlock(() => w.visitChildren(node));
const number = (w: Walker, node: SyntaxNode): Expr => builtin(/l$/i.test(w.text(node)) ? "long" : "int");
const last = (w: Walker, node: SyntaxNode): Expr | undefined => node.children.map((each) => w.visit(each)).at(-1);
const skipLabel = (w: Walker, node: SyntaxNode): Expr => w.visit(node.children[1]);

/** A plain name after `case` is a constant of the enum that is switched on. For a number or a text it is one in scope. */
function caseConstant(w: Walker, id: SyntaxNode): void {
  const { switched: of = UNKNOWN, owner } = w.context;
  const name = w.text(id);
  w.out.call({ kind: "reference", target: { is: "member", of, name }, fallback: w.name(id), name, owner }, id.start);
}

/** A pattern's variable is in scope where it matched: in the branch, or after the statement if the test is negated. */
function branching(w: Walker, node: SyntaxNode): void {
  const [condition, alternative] = [child(node, "condition"), child(node, "alternative")];
  const test = w.text(condition);
  const matched = (): void => {
    for (const each of node.children) if (each !== alternative) w.visit(each);
  };
  if (test.includes("instanceof") && !/!\s*\(/.test(test)) w.inBlock(matched);
  else matched();
  w.visit(alternative);
}

function annotation(w: Walker, node: SyntaxNode): Expr {
  const { target, id } = typeName(w, child(node, "name"));
  if (!id) return UNKNOWN;
  const { index, use } = w.out.call({ kind: "type", target, name: w.text(id), owner: w.context.owner }, id.start);
  use.args = (child(node, "arguments")?.children ?? []).map((each) => ({
    value: w.visit(each),
    keyword: w.text(child(each, "key")) || undefined,
  }));
  return { is: "result", use: index };
}

export const codeHandlers: Handlers = {
  identifier: (w, node) => mention(w, w.name(node), node),
  this: (w) => ({ is: "self", of: ownClass(w) }),
  super: (w) => ({ is: "super", of: ownClass(w) }),
  field_access: (w, node) => {
    const [of, field] = [w.visit(child(node, "object")), child(node, "field")];
    if (!field || field.type === "this") return { is: "self", of };
    return mention(w, { is: "member", of, name: w.text(field) }, field);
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
    return forTracing(
      w.within({ expected: typed(type) }, () => w.visit(child(node, "value"))),
      type,
    );
  },
  class_literal: (w, node) => forTracing(typed(typeOf(w, node.children[0])), builtinType("Class")),
  array_creation_expression: (w, node) => {
    const given = node.children.filter((each) => each.field !== "type").map((each) => w.visit(each));
    const type = childrenAt(node, "dimensions").reduce(
      (inner, each) => (each.type === "dimensions" ? withDimensions(w, inner, each) : arrayOf(inner)),
      typeOf(w, child(node, "type")),
    );
    return forTracing((child(node, "value") && given.at(-1)) || UNKNOWN, type);
  },
  array_initializer: list,
  element_value_array_initializer: list,
  array_access: (w, { children: [array, index] }) => ({ is: "index", of: w.visit(array), key: w.visit(index) }),
  instanceof_expression: (w, node) => {
    w.visit(child(node, "left"));
    w.visit(child(node, "pattern"));
    bindVariable(w, child(node, "name"), child(node, "right"));
    return builtin("boolean");
  },
  record_pattern: (w, { children: [type, body] }) => {
    typeOf(w, type?.type === "identifier" ? asQualified(type, w.text(type)) : type);
    w.visit(body);
  },
  record_pattern_component: (w, { children }) => bindVariable(w, children[1], children[0]),
  type_pattern: (w, { children }) => bindVariable(w, children.at(-1), children.at(-2)),
  ternary_expression: (w, node) => either(node.children.map((each) => w.visit(each)).slice(1)),
  binary_expression: binary,
  unary_expression: (w, { children: [operand] }) => {
    const value = w.visit(operand);
    return forTracing(value, computed([value]));
  },
  update_expression: last,
  parenthesized_expression: last,
  assignment_expression: (w, { children: [left, right], tokens: [operator] }) => {
    const target = w.visit(left);
    const value = w.within({ expected: target }, () => w.visit(right));
    w.assignments.push({ target, value, appends: operator !== "=", scope: w.context.scope, type: w.context.type });
    return target;
  },
  string_literal: string,
  character_literal: () => builtin("char"),
  decimal_integer_literal: number,
  hex_integer_literal: number,
  octal_integer_literal: number,
  binary_integer_literal: number,
  decimal_floating_point_literal: (w, node) => builtin(/f$/i.test(w.text(node)) ? "float" : "double"),
  true: () => forTracing({ is: "literal", value: true }, builtinType("boolean")),
  false: () => builtin("boolean"),
  null_literal: () => NOTHING,
  return_statement: (w, { children: [value] }) => {
    if (value)
      addReturned(
        w.context.callable,
        w.within({ expected: w.context.expectedResult }, () => w.visit(value)),
      );
  },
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
  switch_expression: (w, node) =>
    w.within({ switched: w.visit(child(node, "condition")) }, () => void w.visit(child(node, "body"))),
  switch_label: (w, node) => {
    for (const each of node.children) {
      if (each.type === "identifier") caseConstant(w, each);
      else w.visit(each);
    }
  },
  labeled_statement: skipLabel,
  break_statement: () => UNKNOWN,
  continue_statement: () => UNKNOWN,
  block: inOwnBlock,
  constructor_body: inOwnBlock,
  if_statement: branching,
  while_statement: branching,
  for_statement: inOwnBlock,
  catch_clause: inOwnBlock,
  switch_block: inOwnBlock,
  switch_rule: inOwnBlock,
  try_with_resources_statement: inOwnBlock,
};
