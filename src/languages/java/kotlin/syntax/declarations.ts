import type { SyntaxNode } from "../../../shared/syntax.ts";
import { words } from "../../../shared/tables.ts";
import { type Cursor, field } from "./cursor.ts";
import {
  annotationGroup,
  receiverType,
  type,
  typeAfterColon,
  typeConstraints,
  typedItem,
  typeParameters,
} from "./types.ts";

const MODIFIERS = new Set(
  words(`public private protected internal enum sealed annotation data inner value tailrec operator infix inline external
    suspend override abstract final open const lateinit vararg noinline crossinline expect actual companion`),
);

const isWord = (p: Cursor, ahead: number): boolean => /^(word|name)$/.test(p.peek(ahead).kind);

const atModifier = (p: Cursor): boolean =>
  MODIFIERS.has(p.peek().text) ? isWord(p, 1) || p.at("@", 1) : p.at("fun") && p.at("interface", 1);

function atContext(p: Cursor): boolean {
  const next = p.at("context") && p.at("(", 1) ? p.afterBrackets(1) : "";
  return MODIFIERS.has(next) || /^(@|fun|val|var|class)$/.test(next);
}

/** Annotations are its children, and keywords its tokens. */
function modifiers(p: Cursor): SyntaxNode | undefined {
  const { start, index } = p;
  const [children, keywords]: [SyntaxNode[], string[]] = [[], []];
  for (;;) {
    if (p.at("@")) children.push(...annotationGroup(p));
    else if (atModifier(p)) keywords.push(p.take());
    else if (atContext(p) && p.take()) children.push(p.list("context", "(", ")", typedItem));
    else return p.index > index ? p.node("modifiers", start, children, ...keywords) : undefined;
  }
}

const valueAfter = (p: Cursor, sign: string, name: string): SyntaxNode | undefined =>
  p.eat(sign) ? field(name, p.grammar.expression(p)) : undefined;

function parameter(p: Cursor): SyntaxNode {
  const { start } = p;
  const marks = modifiers(p);
  const keywords = p.at("val") || p.at("var") ? [p.take()] : [];
  const parts = [marks, field("name", p.name()), typeAfterColon(p), valueAfter(p, "=", "value")];
  return p.node("parameter", start, parts, ...keywords);
}

const parameters = (p: Cursor): SyntaxNode => field("parameters", p.list("parameters", "(", ")", parameter));

/** A loop's or a lambda's variable, or several in brackets. */
export function variable(p: Cursor): SyntaxNode {
  const { start } = p;
  const marks = p.at("@") ? modifiers(p) : undefined;
  const name = p.at("(") ? p.list("destructuring", "(", ")", variable) : p.name();
  return p.node("parameter", start, [marks, field("name", name), typeAfterColon(p)]);
}

const functionBody = (p: Cursor): SyntaxNode | undefined =>
  p.at("{") ? field("body", p.grammar.block(p)) : valueAfter(p, "=", "value");

export function functionFrom(p: Cursor, start: number, marks?: SyntaxNode): SyntaxNode {
  p.expect("fun");
  const head = [marks, typeParameters(p), receiverType(p)];
  const name = p.at("(") ? undefined : field("name", p.name());
  const rest = [parameters(p), typeAfterColon(p), typeConstraints(p), functionBody(p)];
  return p.node(name ? "function" : "anonymous_function", start, [...head, name, ...rest]);
}

function accessor(p: Cursor): SyntaxNode | undefined {
  p.eat(";");
  const { start } = p;
  const marks = modifiers(p);
  if (p.at("field") && /^[=:]$/.test(p.peek(1).text) && p.take())
    return p.node("backing_field", start, [marks, typeAfterColon(p), valueAfter(p, "=", "value")]);
  if (!p.at("get") && !p.at("set")) return undefined;
  const kind = p.take() === "get" ? "getter" : "setter";
  if (!p.at("(")) return p.node(kind, start, [marks], kind);
  const head = [marks, parameters(p), typeAfterColon(p)];
  const body = functionBody(p);
  return body && p.node(kind, start, [...head, body]);
}

function property(p: Cursor, start: number, marks: SyntaxNode | undefined, isLocal: boolean): SyntaxNode {
  const keyword = p.take();
  const parts = [marks, typeParameters(p), receiverType(p)];
  parts.push(field("name", p.at("(") ? p.list("destructuring", "(", ")", variable) : p.name()));
  parts.push(typeAfterColon(p), typeConstraints(p), valueAfter(p, "=", "value") ?? valueAfter(p, "by", "delegate"));
  for (let next = !isLocal && p.attempt(accessor); next; next = p.attempt(accessor)) parts.push(next);
  return p.node("property", start, parts, keyword);
}

function supertype(p: Cursor): SyntaxNode {
  const { start } = p;
  const named = field("type", type(p));
  const list = p.at("(") && !p.isAfterBreak ? field("arguments", p.grammar.valueArguments(p)) : undefined;
  const delegate = p.inMode(p.heedsLines, false, () => valueAfter(p, "by", "delegate"));
  return p.node("supertype", start, [named, list, delegate]);
}

function supertypes(p: Cursor): SyntaxNode[] {
  if (!p.eat(":")) return [];
  const all = [supertype(p)];
  while (p.eat(",")) all.push(supertype(p));
  return all;
}

function enumEntry(p: Cursor): SyntaxNode | undefined {
  const { start } = p;
  const marks = p.at("@") ? modifiers(p) : undefined;
  if (!p.atName() || !/^[,({;}]$/.test(p.peek(1).text)) return undefined;
  const name = field("name", p.name());
  const list = p.at("(") ? field("arguments", p.grammar.valueArguments(p)) : undefined;
  return p.node("enum_entry", start, [marks, name, list, classBody(p)]);
}

function enumEntries(p: Cursor): SyntaxNode[] {
  const all: SyntaxNode[] = [];
  for (let next = p.attempt(enumEntry); next; next = p.eat(",") ? p.attempt(enumEntry) : undefined) all.push(next);
  return all;
}

function classBody(p: Cursor, isEnum = false): SyntaxNode | undefined {
  if (!p.at("{")) return undefined;
  const { start } = p;
  const members = p.braced(() => [...(isEnum ? enumEntries(p) : []), ...p.sequence(member)]);
  return field("body", p.node("class_body", start, members, "{"));
}

function primaryConstructor(p: Cursor): SyntaxNode | undefined {
  const { start } = p;
  const marks = modifiers(p);
  if (!p.eat("constructor") && (marks || !p.at("("))) return undefined;
  return p.node("primary_constructor", start, [marks, parameters(p)]);
}

/** A class, an interface or an object. Its keyword is its token. */
export function classFrom(p: Cursor, start: number, marks?: SyntaxNode): SyntaxNode {
  const keyword = p.take();
  const isCompanion = marks?.tokens.includes("companion");
  const isNamed = keyword !== "object" || (p.atName() && !(isCompanion && p.peek().startsLine));
  const name = isNamed ? field("name", p.name()) : undefined;
  const head = [marks, name, typeParameters(p), keyword === "class" ? p.attempt(primaryConstructor) : undefined];
  const rest = [...supertypes(p), typeConstraints(p), classBody(p, marks?.tokens.includes("enum"))];
  return p.node(name || isCompanion ? "class" : "object_literal", start, [...head, ...rest], keyword);
}

function secondaryConstructor(p: Cursor, start: number, marks: SyntaxNode | undefined): SyntaxNode {
  const head = [marks, field("name", p.leaf("identifier")), parameters(p)];
  if (p.eat(":")) {
    const keyword = field("name", p.leaf("identifier"));
    head.push(p.node("delegation", keyword.start, [keyword, field("arguments", p.grammar.valueArguments(p))]));
  }
  return p.node("secondary_constructor", start, [...head, p.at("{") ? functionBody(p) : undefined]);
}

function typeAlias(p: Cursor, start: number, marks: SyntaxNode | undefined): SyntaxNode {
  p.take();
  const head = [marks, field("name", p.name()), typeParameters(p)];
  p.expect("=");
  return p.node("type_alias", start, [...head, field("type", type(p))]);
}

const atDeclaration = (p: Cursor): boolean =>
  /^(class|interface|fun|val|var|typealias)$/.test(p.peek().text) || (p.at("object") && p.atName(1));

function declarationFrom(p: Cursor, start: number, marks: SyntaxNode | undefined, isLocal: boolean): SyntaxNode {
  if (p.at("fun")) return functionFrom(p, start, marks);
  if (p.at("val") || p.at("var")) return property(p, start, marks, isLocal);
  if (p.at("typealias")) return typeAlias(p, start, marks);
  return p.at("object") || atDeclaration(p) ? classFrom(p, start, marks) : p.fail();
}

function member(p: Cursor): SyntaxNode {
  const { start } = p;
  if (p.at("init") && p.at("{", 1) && p.take()) return p.node("initializer", start, [p.grammar.block(p)]);
  const marks = modifiers(p);
  return p.at("constructor") ? secondaryConstructor(p, start, marks) : declarationFrom(p, start, marks, false);
}

/** Most modifiers are also ordinary names, and only what follows tells. */
function modifiersOfDeclaration(p: Cursor): SyntaxNode | undefined {
  const marks = modifiers(p);
  return atDeclaration(p) ? marks : undefined;
}

/** Nothing if what stands here is some other statement. */
export function declaration(p: Cursor, isLocal: boolean): SyntaxNode | undefined {
  const { start } = p;
  const marks = p.attempt(modifiersOfDeclaration);
  return atDeclaration(p) ? declarationFrom(p, start, marks, isLocal) : undefined;
}
