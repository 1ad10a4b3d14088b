import type { SyntaxNode } from "../../../shared/syntax.ts";
import { type Cursor, field } from "./cursor.ts";
import { classFrom, declaration, functionFrom, variable } from "./declarations.ts";
import { atLabel, binary, referenceTo } from "./expressions.ts";
import { annotations, type, typeArguments } from "./types.ts";

// Statements, and the expressions that hold them.

const inBrackets = (p: Cursor): SyntaxNode => p.between("(", ")", () => binary(p));
const condition = (p: Cursor): SyntaxNode => field("condition", inBrackets(p));

/** Two statements on one line need a semicolon, and without one the line has been misread. */
function wholeStatement(p: Cursor): SyntaxNode {
  const node = statement(p);
  return p.peek().startsLine || p.at(";") || p.at("}") || p.isAtEnd || /^(class|function)$/.test(node.type)
    ? node
    : p.fail();
}

export function block(p: Cursor): SyntaxNode {
  const { start } = p;
  const statements = p.braced(() => p.sequence(wholeStatement));
  return p.node("block", start, statements, "{");
}

function lambdaParameters(p: Cursor): SyntaxNode | undefined {
  const { start } = p;
  const all: SyntaxNode[] = [];
  while (!p.at("->")) {
    // Most lambdas start with a statement, and throwing for each would be slow.
    if (!(p.at("(") ? /^(,|:|->)$/.test(p.afterBrackets()) : p.at("@") || p.atName())) return undefined;
    all.push(variable(p));
    if (!p.eat(",")) break;
  }
  return p.eat("->") ? field("parameters", p.node("parameters", start, all, "->")) : undefined;
}

function lambda(p: Cursor, start: number, label?: SyntaxNode): SyntaxNode {
  const parts = p.braced(() => {
    const parameters = p.attempt(lambdaParameters);
    return [...(parameters ? [parameters] : []), ...p.sequence(wholeStatement)];
  });
  return p.node("lambda", start, [label, ...parts], "{");
}

/** After `if`, `else` or an arrow, braces are a block unless they have parameters. */
function controlBody(p: Cursor): SyntaxNode | undefined {
  if (p.at(";") || p.at("else")) return undefined;
  if (!p.at("{")) return statement(p);
  const { index } = p;
  p.take();
  const isLambda = p.attempt(lambdaParameters) !== undefined;
  p.index = index;
  return isLambda ? binary(p) : block(p);
}

function ifExpression(p: Cursor, start: number): SyntaxNode {
  const parts = [condition(p), field("consequence", controlBody(p))];
  const ahead = Number(p.at(";"));
  if (p.at("else", ahead) && !p.at("->", ahead + 1) && p.take(ahead + 1))
    parts.push(field("alternative", controlBody(p)));
  return p.node("if", start, parts);
}

function whenCondition(p: Cursor): SyntaxNode {
  const { start } = p;
  const length = p.at("!") && (p.atJoined("is", 1) || p.atJoined("in", 1)) ? 2 : Number(p.at("is") || p.at("in"));
  if (length === 0) return binary(p);
  const operator = p.take(length);
  return operator.endsWith("is")
    ? p.node("type_condition", start, [type(p)], operator)
    : p.node("range_condition", start, [binary(p)], operator);
}

function whenEntry(p: Cursor): SyntaxNode {
  const { start } = p;
  const parts: (SyntaxNode | undefined)[] = [];
  p.inMode(false, true, () => {
    if (!p.eat("else"))
      do parts.push(field("condition", whenCondition(p)));
      while (p.eat(",") && !p.at("->"));
    if (p.eat("if")) parts.push(field("guard", binary(p)));
  });
  p.expect("->");
  return p.node("when_entry", start, [...parts, field("body", controlBody(p))], "->");
}

function whenExpression(p: Cursor, start: number): SyntaxNode {
  const subject = p.at("(") ? p.between("(", ")", () => declaration(p, true) ?? binary(p)) : undefined;
  return p.node("when", start, [field("subject", subject), ...p.braced(() => p.sequence(whenEntry))], "when");
}

function tryExpression(p: Cursor, start: number): SyntaxNode {
  const parts = [block(p)];
  while (p.at("catch") && p.at("(", 1)) {
    const { start: from } = p;
    p.take();
    parts.push(p.node("catch", from, [p.list("parameters", "(", ")", variable), block(p)]));
  }
  if (p.at("finally") && p.at("{", 1) && p.take()) parts.push(field("finally", block(p)));
  return p.node("try", start, parts);
}

const labelAfter = (p: Cursor): SyntaxNode | undefined =>
  p.atJoined("@") && p.take() ? field("label", p.name()) : undefined;

function jump(p: Cursor, start: number, keyword: string): SyntaxNode {
  const label = labelAfter(p);
  const isBare = p.peek().startsLine || p.isAtEnd || /^([;,)\]}]|else)$/.test(p.peek().text);
  const value = keyword === "throw" || (keyword === "return" && !isBare) ? field("value", binary(p)) : undefined;
  return p.node(keyword, start, [label, value], keyword);
}

function string(p: Cursor, start: number): SyntaxNode {
  const parts: SyntaxNode[] = [];
  while (!p.eat('">')) {
    if (p.peek().kind === "text") parts.push(p.leaf("string_text"));
    else if (p.at("{")) parts.push(p.between("{", "}", () => p.inMode(false, true, () => binary(p))));
    else parts.push(p.at("this") ? p.leaf("this") : p.name());
  }
  return p.node("string", start, parts, '"');
}

/** Each is called with its keyword taken. */
const KEYWORD_RULES = new Map<string, (p: Cursor, start: number, keyword: string) => SyntaxNode>([
  ["if", ifExpression],
  ["when", whenExpression],
  ["try", tryExpression],
  ["return", jump],
  ["throw", jump],
  ["break", jump],
  ["continue", jump],
  ['"<', string],
  ["this", (p, start) => p.node("this", start, [labelAfter(p)], "this")],
  ["super", (p, start) => p.node("super", start, [p.at("<") ? typeArguments(p) : undefined, labelAfter(p)], "super")],
]);

export function primary(p: Cursor): SyntaxNode {
  const { start, kind, text } = p.peek();
  if (atLabel(p)) {
    const label = field("label", p.name());
    p.take();
    return p.at("{") ? lambda(p, start, label) : statement(p);
  }
  if (text === "suspend" && p.at("fun", 1) && p.take()) return functionFrom(p, start);
  if (p.atName()) return p.name();
  if (kind === "number" || kind === "character") return p.leaf(kind);
  const rule = KEYWORD_RULES.get(text);
  if (rule) return rule(p, start, p.take());
  switch (text) {
    case "true":
    case "false":
    case "null":
      return p.leaf(text);
    case "(":
      return p.node("parenthesized_expression", start, [inBrackets(p)]);
    case "[":
      return p.list("collection", "[", "]", (each) => binary(each));
    case "{":
      return lambda(p, start);
    case "::":
      return referenceTo(p, start);
    case "fun":
      return functionFrom(p, start);
    case "object":
      return classFrom(p, start);
    default:
      return p.fail();
  }
}

function loop(p: Cursor): SyntaxNode {
  const { start } = p;
  const keyword = p.take();
  if (keyword === "while") return p.node("while", start, [condition(p), field("body", controlBody(p))]);
  if (keyword === "do") {
    const body = p.at("while") ? undefined : field("body", controlBody(p));
    p.eat(";");
    p.expect("while");
    return p.node("do", start, [body, condition(p)]);
  }
  const head = p.between("(", ")", () => {
    const item = variable(p);
    p.expect("in");
    return [item, field("value", binary(p))];
  });
  return p.node("for", start, [...head, field("body", controlBody(p))]);
}

export function statement(p: Cursor, isLocal = true): SyntaxNode {
  const { start } = p;
  const declared = declaration(p, isLocal);
  if (declared) return declared;
  if (p.at("@")) return p.node("annotated", start, [...annotations(p), statement(p)]);
  if (p.at("for") || p.at("while") || p.at("do")) return loop(p);
  const left = binary(p);
  if (!/^[-+*/%]?=$/.test(p.peek().text)) return left;
  const operator = p.take();
  return p.node("assignment", start, [left, binary(p)], operator);
}
