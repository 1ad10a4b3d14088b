import type { SyntaxNode } from "../../../shared/syntax.ts";
import { numbered } from "../../../shared/tables.ts";
import { type Cursor, field } from "./cursor.ts";
import { annotations, type, typeArguments } from "./types.ts";

const INFIX = "name";

/** From the loosest to the tightest. */
const PRECEDENCE = numbered([
  "||",
  "&&",
  "== != === !==",
  "< > <= >=",
  "in !in is !is",
  "?:",
  INFIX,
  ".. ..<",
  "+ -",
  "* / %",
  "as as?",
]);

/** Only these go on with the line before. */
const CONTINUING = /^(\|\||&&|\?:|as\??)$/;

/** These go on with a declaration, and are no infix calls: a property's accessors, and a class's constraints. */
const atDeclarationsRest = (p: Cursor): boolean =>
  (p.at("where") && p.at(":", 2)) ||
  /^(private|protected|internal)$/.test(p.peek().text) ||
  (p.at("get") && p.at("(", 1) && p.at(")", 2));

/** The operator here, and how many tokens it takes. */
function operatorAt(p: Cursor): [operator: string, length: number] {
  const { text } = p.peek();
  const next = p.peek(1).text;
  const isPair = /^(>=|\?:|as\?|!in|!is)$/.test(text + next) && next !== "" && text !== "" && p.atJoined(next, 1);
  if (isPair) return [text + next, 2];
  return [p.atName() ? (atDeclarationsRest(p) ? "" : INFIX) : text, 1];
}

export function binary(p: Cursor, loosest = 0): SyntaxNode {
  const { start } = p;
  let left = prefixed(p);
  for (;;) {
    const [operator, length] = operatorAt(p);
    const precedence = PRECEDENCE.get(operator) ?? -1;
    if (precedence < loosest || (p.isAfterBreak && !CONTINUING.test(operator))) return left;
    if (operator === INFIX) left = p.node("infix", start, [left, p.name(), binary(p, precedence + 1)]);
    else {
      p.take(length);
      const kind = /^!?is$/.test(operator) ? "type_test" : operator.startsWith("as") ? "cast" : "binary";
      left = p.node(kind, start, [left, kind === "binary" ? binary(p, precedence + 1) : type(p)], operator);
    }
  }
}

export const atLabel = (p: Cursor): boolean => p.atName() && p.atJoined("@", 1);

function prefixed(p: Cursor): SyntaxNode {
  const { start } = p;
  if (p.at("@")) return p.node("annotated", start, [...annotations(p), prefixed(p)]);
  if (!/^([-+!]|\+\+|--)$/.test(p.peek().text)) return postfixed(p);
  const operator = p.take();
  return p.node("unary", start, [prefixed(p)], operator);
}

function valueArgument(p: Cursor): SyntaxNode {
  const { start } = p;
  const name = p.atName() && p.at("=", 1) ? field("name", p.name()) : undefined;
  if (name) p.take();
  const spread = p.eat("*") ? ["*"] : [];
  return p.node("argument", start, [name, field("value", binary(p))], ...spread);
}

export const valueArguments = (p: Cursor): SyntaxNode => p.list("arguments", "(", ")", valueArgument);

const atLambda = (p: Cursor): boolean => p.takesLambdas && (p.at("{") || (atLabel(p) && p.at("{", 2)));

/** `a < b` and `a<B>(c)` start alike. */
function callTypeArguments(p: Cursor): SyntaxNode | undefined {
  const list = typeArguments(p);
  return /^(\(|::|\.|\?)$/.test(p.peek().text) || atLambda(p) ? list : undefined;
}

const CALLABLE = /^(identifier|navigation|string|call|this|super|index|parenthesized_expression|not_null)$/;

/** Nothing if no call's suffix stands here. */
function callOf(p: Cursor, callee: SyntaxNode, start: number): SyntaxNode | undefined {
  const isNamed = callee.type === "identifier" || callee.type === "navigation";
  const types = isNamed && p.at("<") && !p.isAfterBreak ? p.attempt(callTypeArguments) : undefined;
  const list = p.at("(") && !p.isAfterBreak ? field("arguments", valueArguments(p)) : undefined;
  const takesLambda = list || (CALLABLE.test(callee.type) && !(callee.type === "call" && p.isAfterBreak));
  const lambda = takesLambda && atLambda(p) ? field("lambda", p.grammar.primary(p)) : undefined;
  if (list || lambda) return p.node("call", start, [field("callee", callee), types, list, lambda]);
  return types && p.node("instantiation", start, [callee, types]);
}

export function referenceTo(p: Cursor, start: number, subject?: SyntaxNode): SyntaxNode {
  p.expect("::");
  return p.eat("class")
    ? p.node("class_literal", start, [subject], "class")
    : p.node("callable_reference", start, [field("subject", subject), field("name", p.name())]);
}

function suffixed(p: Cursor, node: SyntaxNode, start: number): SyntaxNode | undefined {
  if (p.at(".") || (p.at("?") && p.atJoined(".", 1))) {
    const operator = p.take(p.at(".") ? 1 : 2);
    // `x.(f)()` calls a function value on a receiver.
    if (p.at("(")) return p.node("applied", start, [node, p.grammar.primary(p)]);
    return p.node("navigation", start, [node, field("name", p.name())], operator);
  }
  if (!p.isAfterBreak) {
    if (p.at("?") && p.atJoined("::", 1)) p.take();
    if (p.at("::")) return referenceTo(p, start, node);
    if (p.at("[")) return p.node("index", start, [node, p.list("indices", "[", "]", (each) => binary(each))]);
    if (p.at("!") && p.atJoined("!", 1) && p.take(2)) return p.node("not_null", start, [node]);
    if (p.at("++") || p.at("--")) {
      const operator = p.take();
      return p.node("postfix", start, [node], operator);
    }
  }
  return callOf(p, node, start);
}

function postfixed(p: Cursor): SyntaxNode {
  const { start } = p;
  let node = p.grammar.primary(p);
  for (let next = suffixed(p, node, start); next; next = suffixed(p, node, start)) node = next;
  return node;
}
