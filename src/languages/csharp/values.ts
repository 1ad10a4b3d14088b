import type { Argument, Expr, TypeExpr } from "../contract/facts.ts";
import { either, forTracing, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { computed, joinedText, unescaped } from "../shared/held-values.ts";
import { arrayOf, builtin, builtinType, methodName, typed, UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { valueIn } from "./code.ts";
import { bindVariable } from "./fields.ts";
import { mentionMember } from "./objects.ts";
import { typeName, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

// Code whose value matters to framework rules: texts, lists, attributes and assignments.

const TEXT = builtinType("string");

const text = (value: string): Expr => forTracing(stringLiteral(value), TEXT);

function interpolated(w: Walker, node: SyntaxNode): Expr {
  const isVerbatim = w.text(node.children[0]).includes("@");
  const isRaw = childOfType(node, "interpolation_quote") !== undefined;
  const parts = node.children.flatMap((each): Expr | Expr[] => {
    if (each.type === "interpolation") return each.children.map((part) => w.visit(part))[1] ?? UNKNOWN;
    if (each.type === "escape_sequence") return stringLiteral(unescaped(w.text(each)));
    if (each.type !== "string_content") return [];
    return stringLiteral(isRaw ? w.text(each) : w.text(each).replace(isVerbatim ? /([{}"])\1/g : /([{}])\1/g, "$1"));
  });
  return forTracing({ is: "template", parts: sample(parts) }, TEXT);
}

function binary(w: Walker, node: SyntaxNode): Expr {
  const operands = [child(node, "left"), child(node, "right")].map((each) => valueIn(w, node, each));
  if (node.tokens.some((token) => /^([<>]=?|[=!]=|&&|\|\|)$/.test(token))) return builtin("bool");
  const [left = UNKNOWN, right = UNKNOWN] = operands;
  const joined = node.tokens.includes("+") ? joinedText(left, right) : undefined;
  if (node.children.some((each) => each.type.includes("string")))
    return forTracing(joined ?? (node.tokens.includes("??") ? either(operands) : UNKNOWN), TEXT);
  if (node.tokens.includes("??")) return either(operands);
  const isShift = node.tokens.some((token) => /^(<<|>>)/.test(token));
  return forTracing(joined ?? either(operands), computed(isShift ? [left] : operands));
}

function list(w: Walker, items: SyntaxNode | undefined, type?: TypeExpr): Expr {
  const whole = type && type.is !== "unknown" ? typed(type) : w.context.expected;
  const expected: Expr | undefined = whole && whole.is !== "expected" ? { is: "element", of: whole } : undefined;
  const values = w.within({ expected }, () => items?.children.map((each) => w.visit(each)));
  return forTracing(values ? { is: "list", items: sample(values) } : UNKNOWN, type);
}

function attribute(w: Walker, node: SyntaxNode): Expr {
  const written = child(node, "name");
  if (!written) return UNKNOWN;
  const { target, id } = typeName(w, written, "Attribute");
  // An attribute's class need not have the suffix.
  const fallback = target.is === "name" || target.is === "member" ? { ...target, name: w.text(id) } : undefined;
  const { index, use } = w.out.call(
    { kind: "type", target, fallback, name: w.text(id), owner: w.context.owner },
    id.start,
  );
  use.args = (childOfType(node, "attribute_argument_list")?.children ?? []).map(({ children }): Argument => {
    const last = children.at(-1);
    const [name, value] = last?.type === "assignment_expression" ? last.children : [children.at(-2), last];
    if (name && name !== children.at(-2)) mentionMember(w, typed({ is: "named", name: target }), name);
    return { value: w.visit(value), keyword: w.text(name) || undefined };
  });
  return { is: "result", use: index };
}

function assignment(w: Walker, node: SyntaxNode): Expr {
  const target = valueIn(w, node, child(node, "left"));
  const value = w.within({ expected: target }, () => w.visit(child(node, "right")));
  const appends = !node.tokens.includes("=") && !node.tokens.includes("??=");
  w.assignments.push({ target, value, appends, scope: w.context.scope, type: w.context.type });
  // Rules see the setting of another object's property as a call of its setter, which makes no edge.
  if (target.is === "member" && target.of.is !== "self" && !appends) {
    const setter: Expr = { ...target, name: `${target.name}=` };
    w.out.call(
      { kind: "link", target: setter, name: target.name, owner: w.context.owner, args: [{ value }] },
      node.start,
    );
  }
  return target;
}

/** A query's clause, or a loop, calls a method on its source. The call has no name, and so makes no edge. */
function querySource(w: Walker, node: SyntaxNode, source: SyntaxNode | undefined, method: string): Expr {
  const of = valueIn(w, node, source);
  const target: Expr = { is: "member", of, name: methodName(method) };
  w.out.call({ kind: "call", target, name: "", owner: w.context.owner, args: [] }, node.start);
  return { is: "element", of };
}

function anonymousObject(w: Walker, node: SyntaxNode): Expr {
  const [keys, items]: [Expr[], Expr[]] = [[], []];
  for (const each of node.children) {
    if (/^\s*=[^=]/.test(w.code.slice(each.end, each.end + 8))) keys.push(stringLiteral(w.text(each)));
    else {
      const value = w.visit(each);
      if (keys.length > items.length) items.push(value);
    }
  }
  return forTracing({ is: "map", keys, items });
}

export const valueHandlers: Handlers = {
  string_literal: (w, node) => {
    const value = stringLiteral(unescaped(w.text(node).replace(/^"|"(u8)?$/gi, "")));
    return forTracing(value, w.text(node).endsWith('"') ? TEXT : UNKNOWN_TYPE);
  },
  verbatim_string_literal: (w, node) => text(w.text(node).slice(2, -1).replaceAll('""', '"')),
  raw_string_literal: (w, node) => text(w.text(childOfType(node, "raw_string_content")).trim()),
  interpolated_string_expression: interpolated,
  binary_expression: binary,
  assignment_expression: assignment,
  attribute,
  anonymous_object_creation_expression: anonymousObject,
  typeof_expression: (w, node) => forTracing(typed(typeOf(w, child(node, "type"))), builtinType("Type")),
  array_creation_expression: (w, node) =>
    list(w, childOfType(node, "initializer_expression"), typeOf(w, child(node, "type"))),
  implicit_array_creation_expression: (w, node) => list(w, node.children[0], arrayOf(UNKNOWN_TYPE)),
  // The grammar's name for `[a, b]`.
  element_binding_expression: (w, node) => list(w, node),
  foreach_statement: (w, node) =>
    w.inBlock(() => {
      const source = child(node, "right");
      // Only a member can be a table's set, and loops over anything else are many.
      const element: Expr =
        source?.type === "member_access_expression"
          ? querySource(w, node, source, "GetEnumerator")
          : { is: "element", of: valueIn(w, node, source) };
      bindVariable(w, child(node, "left"), typeOf(w, child(node, "type")), element);
      w.visit(child(node, "body"));
    }),
  from_clause: (w, node) =>
    bindVariable(
      w,
      child(node, "name"),
      typeOf(w, child(node, "type")),
      querySource(w, node, node.children.at(-1), "Select"),
    ),
  join_clause: (w, node) => {
    const written = child(node, "type");
    const [id, source, ...rest] = node.children.filter((each) => each !== written);
    bindVariable(w, id, typeOf(w, written), querySource(w, node, source, "Join"));
    for (const each of rest) w.visit(each);
  },
  let_clause: (w, { children: [id, value] }) => bindVariable(w, id, UNKNOWN_TYPE, w.visit(value)),
  join_into_clause: (w, { children: [id] }) => bindVariable(w, id, UNKNOWN_TYPE),
  query_expression: (w, node) =>
    w.inBlock(() =>
      w.within({ expected: undefined }, () => {
        // The only bare name among the clauses is the one after `into`.
        for (const each of node.children) {
          if (each.type === "identifier") bindVariable(w, each, UNKNOWN_TYPE);
          else w.visit(each);
        }
      }),
    ),
};
