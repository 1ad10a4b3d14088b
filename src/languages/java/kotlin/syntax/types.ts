import type { SyntaxNode } from "../../../shared/syntax.ts";
import { type Cursor, field } from "./cursor.ts";

const USE_SITE = /^(file|field|property|get|set|receiver|param|setparam|delegate|all)$/;

function annotation(p: Cursor, start: number, targets: string[]): SyntaxNode {
  const name = field("name", namedType(p));
  // In `@Composable () -> Unit` the brackets are the type's.
  const hasArguments = p.atJoined("(") ? p.afterBrackets() !== "->" : p.at("(") && p.peek(1).text === '"<';
  const list = hasArguments ? field("arguments", p.grammar.valueArguments(p)) : undefined;
  return p.node("annotation", start, [name, list], ...targets);
}

/** One annotation, or several in square brackets. */
export function annotationGroup(p: Cursor): SyntaxNode[] {
  const { start } = p;
  p.expect("@");
  const targets = USE_SITE.test(p.peek().text) && p.at(":", 1) ? [p.take(2)] : [];
  if (!p.eat("[")) return [annotation(p, start, targets)];
  const all: SyntaxNode[] = [];
  while (!p.eat("]")) all.push(annotation(p, p.start, targets));
  return all;
}

export function annotations(p: Cursor): SyntaxNode[] {
  const all: SyntaxNode[] = [];
  while (p.at("@")) all.push(...annotationGroup(p));
  return all;
}

function typeArgument(p: Cursor): SyntaxNode {
  if (p.at("*")) return p.leaf("star");
  const { start } = p;
  const hasVariance = p.at("in") || (p.at("out") && (p.atName(1) || p.at("(", 1) || p.at("@", 1)));
  if (!hasVariance) return type(p);
  const variance = p.take();
  return p.node("marked_type", start, [type(p)], variance);
}

export const typeArguments = (p: Cursor): SyntaxNode => p.list("type_arguments", "<", ">", typeArgument);

const continuesType = (p: Cursor, ahead: number): boolean => /^[.<?]$/.test(p.peek(ahead).text);

/** With `beforeName`, the last name of all is not the type's but that of the extension which is being declared. */
function namedType(p: Cursor, beforeName = false): SyntaxNode {
  const { start } = p;
  let outer: SyntaxNode | undefined;
  do {
    const name = field("name", p.name());
    const list = p.at("<") && !p.isAfterBreak ? p.attempt(typeArguments) : undefined;
    outer = p.node("named_type", start, [field("outer", outer), name, list]);
  } while (p.at(".") && p.atName(1) && (!beforeName || continuesType(p, 2)) && p.take());
  return outer;
}

const atElvis = (p: Cursor): boolean => p.at("?") && p.atJoined(":", 1);

export function simpleType(p: Cursor, beforeName = false): SyntaxNode {
  const { start } = p;
  let node = p.at("(") ? p.between("(", ")", () => type(p)) : namedType(p, beforeName);
  while (p.at("?") && !atElvis(p) && !p.peek().startsLine && p.take()) node = p.node("nullable_type", start, [node]);
  return node;
}

/** A function type's parameter, or a context's. Either may have no name. */
export function typedItem(p: Cursor): SyntaxNode {
  const { start } = p;
  const name = p.atName() && p.at(":", 1) ? field("name", p.name()) : undefined;
  if (name) p.take();
  return p.node("parameter", start, [name, field("type", type(p))]);
}

function functionType(p: Cursor, start: number, receiver?: SyntaxNode): SyntaxNode {
  const parameters = field("parameters", p.list("parameters", "(", ")", typedItem));
  p.expect("->");
  return p.node("function_type", start, [field("receiver", receiver), parameters, field("type", type(p))]);
}

export function type(p: Cursor): SyntaxNode {
  const { start } = p;
  if (p.at("@")) return p.node("marked_type", start, [...annotations(p), type(p)]);
  if (p.at("suspend") && (p.at("(", 1) || p.at("@", 1) || p.atName(1)) && p.take())
    return p.node("marked_type", start, [type(p)], "suspend");
  if (p.at("context") && p.atJoined("(", 1) && p.take())
    return p.node("marked_type", start, [p.list("context", "(", ")", typedItem), type(p)]);
  if (p.at("(") && p.afterBrackets() === "->") return functionType(p, start);
  const node = simpleType(p);
  if (p.at(".") && p.at("(", 1) && p.take()) return functionType(p, start, node);
  return p.eat("&") ? p.node("intersection_type", start, [node, simpleType(p)]) : node;
}

/** The type before an extension's name, with its dot taken. */
export function receiverType(p: Cursor): SyntaxNode | undefined {
  const marks = p.at("@") ? annotations(p) : [];
  const isThere = p.at("(") ? /^[.?]$/.test(p.afterBrackets()) : p.atName() && continuesType(p, 1);
  if (!isThere) return undefined;
  const node = simpleType(p, true);
  p.expect(".");
  return field("receiver", marks[0] ? { ...node, type: "marked_type", children: [node], tokens: [] } : node);
}

function typeParameter(p: Cursor): SyntaxNode {
  const { start } = p;
  const [marks, modifiers]: [SyntaxNode[], string[]] = [annotations(p), []];
  while (/^(in|out|reified)$/.test(p.peek().text) && (p.atName(1) || p.at("@", 1) || p.at("in", 1))) {
    modifiers.push(p.take());
    marks.push(...annotations(p));
  }
  const name = field("name", p.name());
  return p.node("type_parameter", start, [...marks, name, typeAfterColon(p)], ...modifiers);
}

export const typeAfterColon = (p: Cursor): SyntaxNode | undefined => (p.eat(":") ? field("type", type(p)) : undefined);

export const typeParameters = (p: Cursor): SyntaxNode | undefined =>
  p.at("<") ? p.list("type_parameters", "<", ">", typeParameter) : undefined;

export function typeConstraints(p: Cursor): SyntaxNode | undefined {
  if (!p.at("where") || !p.atName(1) || !p.at(":", 2)) return undefined;
  const { start } = p;
  const all: SyntaxNode[] = [];
  do {
    p.take();
    all.push(typeParameter(p));
  } while (p.at(","));
  return p.node("type_constraints", start, all);
}
