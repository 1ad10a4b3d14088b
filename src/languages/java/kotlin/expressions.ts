import type { Expr } from "../../contract/facts.ts";
import { either, forTracing, NOTHING, sample, stringLiteral, UNKNOWN } from "../../shared/facts-builder.ts";
import { computed, joinedText, plainText, unescaped } from "../../shared/held-values.ts";
import { builtin, builtinType, methodName, typed } from "../../shared/static-types.ts";
import { child, type SyntaxNode } from "../../shared/syntax.ts";
import { annotation, infix, invocation, operatorCall } from "./calls.ts";
import { asNarrowed, forget, knownIf, selfOf, withNarrowed } from "./narrowing.ts";
import { typeArguments, typeOf } from "./types.ts";
import type { Handlers, ReceiverLabel, Walker } from "./walker.ts";

const TEXT = builtinType("String");
const isText = (value: Expr): boolean => value.is === "typed" && value.type === TEXT;

const OPERATORS: Record<string, string> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "div",
  "%": "rem",
  "..": "rangeTo",
  "..<": "rangeUntil",
};

const UNARY_OPERATORS: Record<string, string> = {
  "+": "unaryPlus",
  "-": "unaryMinus",
  "!": "not",
  "++": "inc",
  "--": "dec",
};

/** A name or a member that is read, or with `=` set. */
function mention(w: Walker, node: SyntaxNode, suffix = ""): Expr {
  const id = child(node, "name") ?? node;
  const name = w.text(id);
  const { scope, owner } = w.context;
  const target: Expr =
    id === node ? w.name(id, suffix) : { is: "member", of: w.visit(node.children[0]), name: name + suffix, scope };
  w.out.mention("reference", target, name, id.start, owner);
  return target;
}

const isClassLiteral = (node: SyntaxNode | undefined): boolean => node?.type === "class_literal";

function read(w: Walker, node: SyntaxNode): Expr {
  if (isClassLiteral(node.children[0]) && w.text(child(node, "name")) === "java")
    return forTracing(plainClass(w, node.children[0] as SyntaxNode), builtinType("Class"));
  return asNarrowed(w, node, mention(w, node));
}

/** An instance of what stands before `::class`. */
function plainClass(w: Walker, { children: [subject] }: SyntaxNode): Expr {
  const value = w.visit(subject);
  const isType = (value.is === "name" || value.is === "member") && /^\p{Lu}/u.test(value.name);
  return isType ? typed({ is: "named", name: value }) : value;
}

export function labelled(w: Walker, node: SyntaxNode): ReceiverLabel | undefined {
  const name = w.text(child(node, "label"));
  let found = name ? w.context.labels : undefined;
  while (found && found.name !== name) found = found.outer;
  return found;
}

function superOf(w: Walker, node: SyntaxNode): Expr {
  const [named] = typeArguments(w, node) ?? [];
  if (named) return typed(named);
  const { receiver } = labelled(w, node) ?? {};
  const { type } = w.context;
  if (receiver?.is === "self") return { is: "super", of: receiver.of };
  return type === undefined ? UNKNOWN : { is: "super", of: { is: "declaration", declaration: type } };
}

function callableReference(w: Walker, node: SyntaxNode): Expr {
  const [subject, id] = [child(node, "subject"), child(node, "name") as SyntaxNode];
  const { scope, owner } = w.context;
  const name = w.text(id);
  const target: Expr = subject
    ? { is: "member", of: w.visit(subject), name: methodName(name), scope }
    : w.name(id, "()");
  w.out.mention("reference", target, name, id.start, owner);
  // The reference may also name a property.
  w.out.mention("reference", { ...target, name } as Expr, name, id.start, owner);
  return forTracing(target, { is: "function", declaration: w.out.declare({ name: "", kind: "function" }) });
}

function string(w: Walker, node: SyntaxNode): Expr {
  const isRaw = /^\$*"""/.test(w.code.slice(node.start, node.start + 12));
  const parts = node.children.map((each): Expr => {
    if (each.type === "character") return stringLiteral(unescaped(w.text(each).slice(1, -1)));
    if (each.type !== "string_text") return plainText(w.visit(each));
    return stringLiteral(isRaw ? w.text(each).replace(/\r?\n[ \t]*/g, "\n") : unescaped(w.text(each)));
  });
  const texts = parts.flatMap((each) => (each.is === "literal" && typeof each.value === "string" ? each.value : []));
  return forTracing(
    texts.length === parts.length ? stringLiteral(texts.join("")) : { is: "template", parts: sample(parts) },
    TEXT,
  );
}

function number(w: Walker, node: SyntaxNode): Expr {
  const text = w.text(node);
  if (/u/i.test(text)) return UNKNOWN;
  if (text.endsWith("L")) return builtin("long");
  return builtin(/^(0[xb].*|[\d_]+)$/i.test(text) ? "int" : /f$/i.test(text) ? "float" : "double");
}

function binary(w: Walker, node: SyntaxNode): Expr {
  const [first, second] = node.children as [SyntaxNode, SyntaxNode];
  const [operator = ""] = node.tokens;
  const left = w.visit(first);
  const known = operator === "&&" || operator === "||" ? knownIf(w, first, operator === "&&") : [];
  const right = withNarrowed(w, known, () => w.visit(second));
  if (operator === "?:") return either([left, right]);
  const name = OPERATORS[operator];
  if (operator.endsWith("in")) operatorCall(w, right, "contains", [left], second.start);
  const hasNumber = first.type === "number" || second.type === "number";
  if (/^[<>]=?$/.test(operator) && !hasNumber) operatorCall(w, left, "compareTo", [right], second.start);
  if (!name) return builtin("boolean");
  const text = operator === "+" ? joinedText(left, right) : undefined;
  if (isText(left)) return forTracing(text ?? UNKNOWN, TEXT);
  const isArithmetic = !operator.startsWith(".") && hasNumber;
  const result = first.type === "number" && isArithmetic ? UNKNOWN : operatorCall(w, left, name, [right], second.start);
  return forTracing(text ?? UNKNOWN, isArithmetic ? computed([left, right]) : { is: "type-of", value: result });
}

function unary(w: Walker, { children: [operand], tokens: [operator = ""], start }: SyntaxNode): Expr {
  const value = w.visit(operand);
  if (operand?.type !== "number") operatorCall(w, value, UNARY_OPERATORS[operator] ?? "", [], start);
  return operator === "!" ? builtin("boolean") : value;
}

function indexing(w: Walker, { children: [subject, list] }: SyntaxNode, assigned?: () => Expr): Expr {
  const of = w.visit(subject);
  const keys = list?.children.map((each) => w.visit(each)) ?? [];
  operatorCall(w, of, assigned ? "set" : "get", assigned ? [...keys, assigned()] : keys, list?.start ?? 0);
  return { is: "index", of, key: plainText(keys[0] ?? UNKNOWN) };
}

function assignment(w: Walker, { children: [left, right], tokens: [operator = ""] }: SyntaxNode): Expr {
  if (left?.type === "index" && operator === "=") indexing(w, left, () => w.visit(right));
  else if (left) {
    const written = /^(identifier|navigation)$/.test(left.type) ? mention(w, left, "=") : w.visit(left);
    const target = "name" in written && written.name ? { ...written, name: written.name.replace(/=$/, "") } : written;
    const value = w.within({ expected: target }, () => w.visit(right));
    const name = OPERATORS[operator.slice(0, -1)];
    // A type has one of the two, or the assignment would be ambiguous.
    for (const each of name ? [`${name}Assign`, name] : [])
      operatorCall(w, target, each, [value], right?.start ?? left.end);
    w.assignments.push({ target, value, appends: operator !== "=", scope: w.context.scope, type: w.context.type });
    forget(w, left);
  }
  return NOTHING;
}

/** Gives the type that a test or a cast names, and keeps it for what follows from that. */
function testedType(w: Walker, node: SyntaxNode): Expr {
  const type = typeOf(w, node.children.at(-1));
  w.testedTypes.set(node, type);
  const value = node.children.length > 1 ? w.within({ expected: undefined }, () => w.visit(node.children[0])) : UNKNOWN;
  return node.type === "cast" ? forTracing(value, type) : builtin("boolean");
}

const last = (w: Walker, node: SyntaxNode): Expr | undefined => node.children.map((each) => w.visit(each)).at(-1);
const boolean = (value: boolean) => (): Expr => forTracing({ is: "literal", value }, builtinType("boolean"));

export const expressionHandlers: Handlers = {
  identifier: read,
  navigation: read,
  this: (w, node) => (child(node, "label") ? asNarrowed(w, node, labelled(w, node)?.receiver ?? UNKNOWN) : selfOf(w)),
  super: superOf,
  call: invocation,
  infix,
  annotation,
  callable_reference: callableReference,
  class_literal: (w, node) => forTracing(plainClass(w, node), builtinType("KClass")),
  instantiation: (w, node) => {
    typeArguments(w, node);
    return w.visit(node.children[0]);
  },
  string,
  number,
  character: () => builtin("char"),
  true: boolean(true),
  false: boolean(false),
  null: () => NOTHING,
  collection: (w, node) => forTracing({ is: "list", items: sample(node.children.map((each) => w.visit(each))) }),
  binary,
  index: (w, node) => indexing(w, node),
  assignment,
  cast: testedType,
  type_test: testedType,
  type_condition: testedType,
  unary,
  postfix: unary,
  not_null: last,
  annotated: last,
  parenthesized_expression: last,
  context: (w, node) => {
    for (const each of node.children) typeOf(w, child(each, "type"));
  },
};
