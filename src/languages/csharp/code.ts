import type { Argument, Declaration, Expr, Use } from "../contract/facts.ts";
import { extensionName } from "../contract/overloading.ts";
import { either, forTracing, NOTHING, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { addReturned, computed } from "../shared/held-values.ts";
import { builtin, builtinType, methodName, typed } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { mentionType, plainParameter, type ReadParameter, readParameters, simpleName, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

export const ownType = (w: Walker): Expr =>
  w.context.type === undefined ? UNKNOWN : { is: "declaration", declaration: w.context.type };

/** `this` and `base` are keywords, and so no nodes of their own. */
export function valueIn(w: Walker, parent: SyntaxNode, node: SyntaxNode | undefined): Expr {
  if (node) return w.visit(node);
  return parent.tokens.includes("this")
    ? { is: "self", of: ownType(w) }
    : parent.tokens.includes("base")
      ? { is: "super", of: ownType(w) }
      : UNKNOWN;
}

/** In `Color.Red`, the first name may be that of a property and of its type. What follows decides. */
function receiverOf(w: Walker, node: SyntaxNode): Expr {
  const [id, { scope, owner }] = [child(node, "expression"), w.context];
  const name = id?.type === "identifier" ? w.text(id) : "";
  if (!id || !/^\p{Lu}/u.test(name) || w.out.find(scope, name)) return valueIn(w, node, id);
  const target: Expr = { is: "name", name, scope };
  const qualifies = w.text(child(node, "name")).replace(/\s*<.*/s, "");
  w.out.call({ kind: "reference", target, name, owner, qualifies }, id.start);
  return target;
}

/** The receiver, if any, and the name of `x`, `a.x` or `a?.x`. */
function partsOf(w: Walker, node: SyntaxNode): { of?: Expr; name?: SyntaxNode } {
  if (node.type === "identifier" || node.type === "generic_name") return { name: node };
  if (node.type === "member_access_expression") return { of: receiverOf(w, node), name: child(node, "name") };
  const binding =
    node.type === "conditional_access_expression" ? childOfType(node, "member_binding_expression") : undefined;
  return binding ? { of: valueIn(w, node, child(node, "condition")), name: child(binding, "name") } : {};
}

function access(w: Walker, node: SyntaxNode): Expr {
  const { of, name: written } = partsOf(w, node);
  if (!written) return { is: "index", of: w.visit(node.children[0]), key: w.visit(node.children[1]) };
  const { id, bound } = simpleName(w, written);
  const target: Expr = of ? { is: "member", of, name: bound } : { is: "name", name: bound, scope: w.context.scope };
  w.out.mention("reference", target, w.text(id), id.start, w.context.owner);
  return target;
}

export function call(
  w: Walker,
  use: Pick<Use, "kind" | "target" | "name" | "unnamed" | "typeArgs" | "fallback">,
  at: number,
  list: SyntaxNode | undefined,
): Expr {
  const { index, use: placed } = w.out.call({ ...use, owner: w.context.owner }, at);
  placed.args = (list?.children ?? []).map((node, argument): Argument => {
    const value = w.within({ expected: { is: "expected", use: index, argument } }, () =>
      valueIn(
        w,
        node,
        node.children.find((each) => each.field !== "name"),
      ),
    );
    const byReference = node.tokens.includes("ref") || node.tokens.includes("out") || undefined;
    return { value, keyword: w.text(child(node, "name")) || undefined, byReference };
  });
  return { is: "result", use: index };
}

function invocation(w: Walker, node: SyntaxNode): Expr {
  const [callee, list] = [child(node, "function"), child(node, "arguments")];
  if (!callee) return UNKNOWN;
  if (w.text(callee) === "nameof") {
    w.visit(list);
    return forTracing(stringLiteral(/(\w+)\W*$/.exec(w.text(list))?.[1] ?? ""), builtinType("string"));
  }
  const { of, name: written } = partsOf(w, callee);
  if (!written) return call(w, { kind: "call", target: w.visit(callee), name: "", unnamed: true }, callee.start, list);
  const { id, args: typeArgs } = simpleName(w, written);
  const [name, { scope }] = [w.text(id), w.context];
  // A variable that is called holds a delegate.
  const plain = w.out.find(scope, name) ? name : methodName(name);
  const target: Expr = of ? { is: "member", of, name: methodName(name) } : { is: "name", name: plain, scope };
  return call(
    w,
    { kind: "call", target, name, typeArgs, fallback: of && { is: "name", name: extensionName(name), scope } },
    id.start,
    list,
  );
}

function lambda(w: Walker, node: SyntaxNode): Expr {
  const { expected = UNKNOWN } = w.context;
  const list = child(node, "parameters");
  const callable: Declaration = { name: "", kind: "function", inline: w.out.inline(w.code, node, w.context.owner) };
  w.inBlock(() => {
    const parameters: ReadParameter[] =
      list?.type === "implicit_parameter" ? [{ name: w.text(list), written: "", node: list }] : readParameters(w, list);
    callable.scope = w.context.scope;
    callable.parameters = parameters.map(plainParameter);
    for (const [position, { name, whole }] of parameters.entries()) {
      w.out.bind(w.context.scope, {
        name,
        space: "value",
        type: whole,
        value: whole ? undefined : { is: "parameter", of: expected, position },
      });
    }
    const body = node.children.at(-1);
    const value = w.within({ expected: undefined, expectedResult: undefined, callable }, () => w.visit(body));
    if (body?.type !== "block") addReturned(callable, value);
  });
  return { is: "declaration", declaration: w.out.declare(callable) };
}

function cast(w: Walker, node: SyntaxNode, written: SyntaxNode | undefined, value: SyntaxNode | undefined): Expr {
  const type = typeOf(w, written);
  return forTracing(
    w.within({ expected: typed(type) }, () => valueIn(w, node, value)),
    type,
  );
}

function number(w: Walker, node: SyntaxNode): Expr {
  const [, digits = "", suffix = ""] = /^(.*?)([ul]*)$/.exec(w.text(node).toLowerCase().replaceAll("_", "")) ?? [];
  const [size, isUnsigned] = [Number(digits), suffix.includes("u")];
  if (suffix.includes("l") || size >= 2 ** 32) return builtin(isUnsigned || size >= 2 ** 63 ? "ulong" : "long");
  return builtin(isUnsigned || size >= 2 ** 31 ? "uint" : "int");
}

function prefixed(w: Walker, node: SyntaxNode): Expr {
  const value = inner(w, node);
  if (node.tokens.includes("!")) return builtin("bool");
  if (node.tokens.some((token) => "-+~".includes(token))) return forTracing(value, computed([value]));
  return node.tokens.some((token) => "^&*".includes(token)) ? UNKNOWN : value;
}

function element(w: Walker, node: SyntaxNode): Expr {
  const subscript = child(node, "subscript");
  const [of, key] = [valueIn(w, node, child(node, "expression")), w.visit(subscript)];
  // A range gives a slice, and not an element.
  const isSlice = subscript?.children[0]?.children[0]?.type === "range_expression";
  return isSlice ? { is: "widened", of } : { is: "index", of, key };
}

const inner = (w: Walker, node: SyntaxNode): Expr => valueIn(w, node, node.children.at(-1));
const inOwnBlock = (w: Walker, node: SyntaxNode): void =>
  w.inBlock(() => w.within({ expected: undefined }, () => w.visitChildren(node)));
const ofType =
  (result?: string) =>
  (w: Walker, node: SyntaxNode): Expr => {
    const type = typeOf(w, child(node, "type"));
    return result ? builtin(result) : typed(type);
  };
export const codeHandlers: Handlers = {
  identifier: access,
  generic_name: access,
  member_access_expression: access,
  conditional_access_expression: access,
  qualified_name: (w, node) => mentionType(w, node).target,
  alias_qualified_name: (w, node) => mentionType(w, node).target,
  predefined_type: (w, node) => builtin(w.text(node)),
  invocation_expression: invocation,
  lambda_expression: lambda,
  anonymous_method_expression: lambda,
  argument: (w, node) =>
    valueIn(
      w,
      node,
      node.children.find((each) => each.field !== "name"),
    ),
  cast_expression: (w, node) => cast(w, node, child(node, "type"), child(node, "value")),
  as_expression: (w, node) => cast(w, node, child(node, "right"), child(node, "left")),
  is_expression: (w, node) => {
    cast(w, node, child(node, "right"), child(node, "left"));
    return builtin("bool");
  },
  sizeof_expression: ofType("int"),
  default_expression: ofType(),
  type_pattern: ofType(),
  element_access_expression: element,
  await_expression: (w, node) => ({ is: "awaited", of: inner(w, node) }),
  conditional_expression: (w, node) => either(node.children.map((each) => w.visit(each)).slice(1)),
  parenthesized_expression: inner,
  prefix_unary_expression: prefixed,
  postfix_unary_expression: inner,
  checked_expression: inner,
  character_literal: () => builtin("char"),
  integer_literal: number,
  real_literal: (w, node) =>
    builtin({ f: "float", m: "decimal" }[w.text(node).at(-1)?.toLowerCase() ?? ""] ?? "double"),
  boolean_literal: () => builtin("bool"),
  null_literal: () => NOTHING,
  return_statement: (w, { children: [value] }) => {
    if (value)
      addReturned(
        w.context.callable,
        w.within({ expected: w.context.expectedResult }, () => w.visit(value)),
      );
  },
  labeled_statement: inner,
  goto_statement: (w, node) => (node.tokens.includes("case") ? inner(w, node) : UNKNOWN),
  block: inOwnBlock,
  for_statement: inOwnBlock,
  using_statement: inOwnBlock,
  catch_clause: inOwnBlock,
  while_statement: inOwnBlock,
  do_statement: inOwnBlock,
  switch_section: inOwnBlock,
  switch_expression_arm: inOwnBlock,
};
