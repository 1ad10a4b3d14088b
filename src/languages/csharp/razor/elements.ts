import type { Span } from "../../shared/facts-builder.ts";
import { VOID_ELEMENTS, words } from "../../shared/tables.ts";
import type { RazorScanner, Wrapping } from "./scanner.ts";

// Markup is given to the parser as statements whose keywords are not in the source, which is how the walker knows them.
// A component becomes `lock(new Name{Parameter=default,(value),…}){content}`, and a path in the model `yield return A.B;`.

/** The parameters of the framework's own components that are given as tags. */
const FRAGMENTS = new Set(
  words(`ChildContent Found NotFound Navigating Authorized NotAuthorized Authorizing ItemContent Placeholder EmptyContent
    ErrorContent`),
);

const AS_STATEMENT: Wrapping = ["return(", ");"];
const AS_ITEM: Wrapping = ["(", "),"];

const isComponent = (scanner: RazorScanner, name: string | undefined): boolean =>
  scanner.hasComponents && /^\p{Lu}[\p{L}\d_.]*$/u.test(name ?? "");

/** Directive attributes hold C#, but for those that take a text. */
const takesCode = (name: string): boolean =>
  name.startsWith("@") && !/^@formname$|:(format|event|suppress\w*)$/.test(name);

/**
 * Whether a parameter's value without an `@` is C#. That depends on the parameter's type, which another file has. So
 * only what no one would write as a text counts.
 */
function looksLikeCode(name: string, value: string): boolean {
  if (/^(async\s*)?(\([\w\s,.<>?]*\)|\w+)\s*=>|^typeof\([\w.]+\)$/.test(value)) return true;
  if (!/^!?[a-z_]\w*(\??\.[a-z_]\w*)*(\(\))?$/i.test(value)) return false;
  return /^On\p{Lu}|(Changed|Model|Items?|Data|Provider)$/u.test(name) || /^[!_]|^[a-z]+[A-Z]|\.[A-Z]|\)$/.test(value);
}

function readValue(scanner: RazorScanner, name: string, frame: Wrapping, isParameter: boolean): void {
  const quote = scanner.take(/["']/y);
  const mark = quote && scanner.written(quote);
  const end = mark === '"' ? /"/y : mark ? /'/y : /\s|\/?>/y;
  const start = scanner.at;
  const plain = scanner.take(mark === "'" ? /[^'\n]*/y : mark ? /[^"\n]*/y : /[^\s>]*/y) as Span;
  scanner.at = start;
  const value = scanner.written(plain).trim();
  const isForModel = !scanner.hasComponents && /^asp-(validation-)?for$/.test(name) && /^[\w.]+$/.test(value);
  if (isForModel) scanner.out.add("yield return ", plain, ";");
  const isTypeArgument =
    isParameter && /^T(\p{Lu}\p{Ll}|$)/u.test(name) && /^\p{L}[\w.]*(<.*>)?(\[\])?\??$/u.test(value);
  if (isTypeArgument) scanner.out.add("typeof(", plain, "),");
  if (value && !isTypeArgument && (takesCode(name) || (isParameter && looksLikeCode(name, value)))) {
    scanner.take(/\s*@/y);
    scanner.out.add(frame[0]);
    scanner.code(end);
    scanner.out.add(frame[1]);
  } else scanner.plain(end, frame);
  if (quote) scanner.at++;
}

/** Reads the rest of an opening tag, and gives the name of the variable that its content is given. */
function readAttributes(scanner: RazorScanner, tag: string): Span | undefined {
  const inComponent = isComponent(scanner, tag);
  let context: Span | undefined;
  while (scanner.at < scanner.text.length && !scanner.sees(/\/?>|</y)) {
    if (scanner.take(/\s+/y) || scanner.skipComment()) continue;
    const frame = inComponent ? AS_ITEM : AS_STATEMENT;
    const span = scanner.take(/@?[\w:.-]+(?=\s*=)|@on\w+:\w+|[^\s=<>/@"']+/y);
    if (!span) {
      if (scanner.take(/@/y)) scanner.expression(frame);
      else scanner.at++;
      continue;
    }
    const name = scanner.written(span);
    const parameter = inComponent ? /^(?:@bind-)?(\p{Lu}\w*)$/u.exec(name)?.[1] : undefined;
    const hasValue = scanner.take(/\s*=\s*/y);
    const isName = inComponent ? name === "Context" : tag === "partial" && name === "name";
    const quoted = isName ? scanner.take(inComponent ? /"\w+"/y : /"[^"@\n]+"/y) : undefined;
    if (quoted) {
      const inner = { start: quoted.start + 1, end: quoted.end - 1 };
      if (inComponent) context = inner;
      else scanner.partials.push(inner);
      continue;
    }
    if (parameter) scanner.out.add({ start: span.end - parameter.length, end: span.end }, "=default,");
    if (hasValue) readValue(scanner, name, frame, parameter !== undefined);
  }
  return context;
}

/** Reads an element's content and its closing tag. */
function readContent(scanner: RazorScanner, name: string, start: number): void {
  const closing = new RegExp(`</${name.replaceAll(".", "\\.")}\\s*>`, "iy");
  if (/^(script|style)$/i.test(name)) scanner.plain(closing);
  else scanner.markup({ name, closing });
  if (!scanner.take(closing)) scanner.unclosed.push(start);
}

/**
 * Reads the tag that stands here, if it is one. HTML may leave a tag open, so its content is only read with it where its
 * end matters: for a component, where code goes on after the `whole` element, and inside such an element of its name.
 */
export function readElement(scanner: RazorScanner, { parent, whole }: { parent?: string; whole?: boolean }): boolean {
  const start = scanner.at;
  if (scanner.take(/<!--[\s\S]*?(?:-->|$)/y)) return true;
  const tag = scanner.take(/<!?\p{L}[\p{L}\d_.:-]*/uy);
  if (!tag) return false;
  const id = { start: tag.start + 1, end: tag.end };
  const name = scanner.written(id);
  const { out } = scanner;
  const hasCapital = isComponent(scanner, name);
  // Directly in a component, a tag without parameters may be one of that component's own.
  const mayBeFragment = hasCapital && isComponent(scanner, parent) && scanner.sees(/\s*(Context="\w+"\s*)?>/y);
  if (mayBeFragment) out.add("lock(", FRAGMENTS.has(name) ? "null" : id);
  else if (hasCapital) out.add("lock(new ", id, "{");
  const context = readAttributes(scanner, name);
  if (hasCapital) out.add(mayBeFragment ? "){" : "}){", ...(context ? ["var ", context, ";"] : []));
  const isEmpty = scanner.take(/\/>/y) || !scanner.take(/>/y) || (!hasCapital && VOID_ELEMENTS.has(name.toLowerCase()));
  const isRaw = /^(script|style)$/i.test(name);
  if (!isEmpty && (hasCapital || whole || isRaw || parent === name)) readContent(scanner, name, start);
  if (hasCapital) out.add("}");
  return true;
}
