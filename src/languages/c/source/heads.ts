import { BUILTIN_TYPES, CLASS_KEYS, QUALIFIERS, SPECIFIERS } from "./keywords.ts";
import type { MaskedSource } from "./masked-source.ts";
import { ANNOTATING, afterName, type HeadPart, hideAll, keepType, keepTypeAndName } from "./parts.ts";

// A declaration has one type and then one name. Any further names in its head are macros, and are hidden from the parser.

export interface HeadContext {
  /** The end of the list of declarations or parameters. */
  end: number;
  className?: string;
  isParameter?: boolean;
  /** Repairs the braces of a class or an enum. */
  onBody(open: number, key: string, name: string): void;
}

export interface DeclarationHead {
  /** What it turned out to be: nothing but macros; a macro and a body, as a test is; or a function, at its parameters. */
  is: "macros" | "invocation" | "macro-function" | "function" | "other";
  at: number;
}

const STARTS_ANOTHER = /^(template|namespace|using|public|protected|private|static_assert|extern|\})$/;

/** A constructor, a destructor or a conversion, none of which has a type before it. */
function isTypeless(d: MaskedSource, from: number, to: number, className?: string): boolean {
  const path: string[] = [];
  for (let at = from; at < to; at = Math.max(at + 1, d.afterAngles(at))) {
    if (d.text(at) === "~") return true;
    if (d.text(at) === "operator") return d.isWord(at + 1) && !/^(new|delete|co_await)$/.test(d.text(at + 1));
    if (d.isWord(at)) path.push(d.text(at));
  }
  return path.at(-1) === (path.at(-2) ?? className);
}

/** Skips `struct API name : bases { … }`, or as much of it as there is. */
function afterClass(d: MaskedSource, start: number, place: HeadContext): number {
  const key = d.text(start);
  const parts: HeadPart[] = [];
  let at = start + (key === "enum" && CLASS_KEYS.has(d.text(start + 1)) ? 2 : 1);
  const first = at;
  while (at < place.end && (d.isName(at) || d.text(at) === "::") && parts.length < 6) {
    const [from, isMacro] = [at, d.isMacro(at)];
    at = afterName(d, at);
    const hasArguments = isMacro && d.text(at) === "(";
    if (hasArguments) at = d.after(at);
    if (d.text(from) !== "final" || parts.length === 0)
      parts.push({ from, to: at, isMacro: isMacro && (hasArguments || at === from + 1), hasArguments, isLate: false });
  }
  const open = d.text(at) === ":" ? d.find(/^[{;]$/, at, place.end) : at;
  const isAnnounced =
    d.text(at) === ";" &&
    parts.length === 2 &&
    d.text(start - 1) !== "typedef" &&
    (key === "class" || ANNOTATING.test(d.text(first))) &&
    parts[0]?.isMacro;
  if (d.text(open) !== "{" && !isAnnounced) return parts[0] ? afterName(d, first) : first;
  const named = parts.filter(({ hasArguments }) => !hasArguments);
  const name = named.findLast(({ isMacro }) => !isMacro) ?? named.at(-1);
  hideAll(
    d,
    parts.filter((part) => part !== name),
  );
  if (isAnnounced) return at;
  for (let base = at; base < open; base = Math.max(d.after(base), d.afterAngles(base)))
    if (d.isMacro(base) && d.text(base + 1) === "(") d.hide(base + 1, d.after(base + 1), "code");
  let last = name?.from ?? -1;
  for (let step = last; name && step < name.to; step = Math.max(step + 1, d.afterAngles(step)))
    if (d.isWord(step)) last = step;
  place.onBody(open, key, d.text(last));
  return d.after(open);
}

/** Whether brackets hold a declarator, as in `(*name)(int)` or `(WINAPI *name)(int)`, and not arguments. */
function holdsDeclarator(d: MaskedSource, open: number): boolean {
  if (d.text(open) !== "(" || !/^[([]$/.test(d.text(d.after(open)))) return false;
  let at = open + 1;
  while (d.isName(at) || d.text(at) === "::") at++;
  if (!/^[*&^]$/.test(d.text(at))) return false;
  d.hide(open + 1, at, d.text(at - 1) === "::" ? "code" : "annotation");
  if (d.isName(at + 1) && d.isName(at + 2)) d.hide(at + 1, at + 2, "annotation");
  return true;
}

/** `MACRO(static int f(void))`, which holds a whole head. */
const wrapsHead = (d: MaskedSource, open: number): boolean =>
  d.isWord(open + 1) &&
  (d.isWord(open + 2) || d.text(open + 2) === "*") &&
  d.text(d.partner(open) - 1) === ")" &&
  d.itemsOf(open).length === 1;

/** Reads up to a declaration's name, hiding the macros on the way. */
export function readHead(d: MaskedSource, start: number, place: HeadContext): DeclarationHead {
  const parts: HeadPart[] = [];
  let [at, hasType, isLate] = [start, false, false];
  while (at < place.end) {
    const text = d.text(at);
    if (d.isHidden(at) || SPECIFIERS.has(text)) {
      if (text === "extern" && d.tokens[at + 1]?.kind === "text") break;
      at = text === "explicit" && d.text(at + 1) === "(" ? d.after(at + 1) : at + 1;
    } else if (BUILTIN_TYPES.has(text)) [hasType, at] = [true, at + 1];
    else if (text === "decltype")
      [hasType, at] = [true, d.text(d.after(at + 1)) === "::" ? afterName(d, d.after(at + 1)) : d.after(at + 1)];
    else if (CLASS_KEYS.has(text)) {
      hideAll(d, parts.splice(0));
      [hasType, at] = [true, afterClass(d, at, place)];
    } else if (/^(\*|&&?|\.\.\.)$/.test(text)) [isLate, at] = [true, at + 1];
    else if (d.isName(at) || /^(::|~|operator)$/.test(text)) {
      const to = afterName(d, at);
      const part: HeadPart = { from: at, to, isMacro: to === at + 1 && d.isMacro(at), isLate: isLate || hasType };
      if (d.text(to) !== "(" || d.partner(to) < 0 || holdsDeclarator(d, to)) parts.push(part);
      else {
        const head = atBrackets(d, part, parts, hasType, place);
        if (head) return head;
      }
      at = part.to;
    } else break;
  }
  if (!hasType && !place.isParameter && declareNothing(d, parts, at, place)) {
    hideAll(d, parts, "invocation");
    return { is: "macros", at };
  }
  // The name is in brackets, or there is none, as in a cast.
  if (d.text(at) === "(" || /^[*&]/.test(d.text(at - 1))) {
    holdsDeclarator(d, at);
    keepType(d, parts, hasType, false);
  } else keepTypeAndName(d, parts, hasType);
  return { is: "other", at };
}

/** Whether some names with no type are all macros, by what follows them. */
function declareNothing(d: MaskedSource, parts: HeadPart[], next: number, { end }: HeadContext): boolean {
  if (parts.length === 0) return false;
  if (next >= end || STARTS_ANOTHER.test(d.text(next))) return true;
  const areMacros = parts.every(({ isMacro, hasArguments }) => isMacro || hasArguments);
  return d.text(next) === ";" && areMacros && (parts.length === 1 || parts.at(-1)?.hasArguments === true);
}

/** A name before brackets is either the function's or a macro's. A macro is passed over, by moving `part.to`. */
function atBrackets(
  d: MaskedSource,
  part: HeadPart,
  parts: HeadPart[],
  hasType: boolean,
  place: HeadContext,
): DeclarationHead | undefined {
  const { from, to: open } = part;
  const after = d.after(open);
  const next = d.text(after);
  const asMacro = (): undefined => {
    parts.push(Object.assign(part, { to: after, hasArguments: true }));
    return undefined;
  };
  if (isTypeless(d, from, open, place.className) && !hasType) {
    hideAll(d, parts);
    // After a specifier, the grammar takes `A::operator` for a type.
    if (d.find(/^operator$/, from, open) < open && d.text(from) !== "operator")
      for (let at = from - 1; /^(inline|constexpr)$/.test(d.text(at)) || d.isHidden(at); at--) d.hide(at, at + 1);
    return { is: "function", at: open };
  }
  const isSimple = open === from + 1;
  const goesOn = (d.isWord(after) && !QUALIFIERS.has(next)) || /^(\*|~|::)$/.test(next);
  const isFirst =
    !hasType &&
    (parts.length === 0 ||
      (part.isMacro &&
        parts.every(
          (each) => each.hasArguments || (each.isMacro && d.startsLine(each.to) && /_/.test(d.text(each.from))),
        )));
  if (isSimple && next === "(" && d.partner(open) === open + 2 && !isFirst && part.isMacro) {
    // `int PREFIXED(name)(void)` declares a function, but in a struct or among parameters a pointer to one.
    if (place.className === undefined && !place.isParameter) d.unwrap(from);
    else {
      d.hide(from, open, "annotation");
      d.respell(from, "(");
      d.respell(open, "*");
    }
    part.to = after;
    keepType(d, parts, hasType, true);
    return { is: "function", at: after };
  }
  if (isSimple && isFirst) {
    if (goesOn || (next === "const" && d.isWord(after + 1)) || next === "[" || after >= place.end || next === "}")
      return asMacro();
    if (place.isParameter) return { is: "other", at: from };
    hideAll(d, parts, "invocation");
    if (wrapsHead(d, open) && /^[{;]$/.test(next)) {
      d.unwrap(from);
      return readHead(d, open + 1, place);
    }
    return next === "{" ? { is: "macro-function", at: open } : { is: "invocation", at: from };
  }
  if (isSimple && part.isMacro) {
    const names = parts.filter(({ isMacro, hasArguments }) => !isMacro && !hasArguments);
    const last = parts.at(-1);
    const isNamed = last !== undefined && last === names.at(-1) && (last.isLate || (!hasType && names.length > 1));
    if (
      d.text(open + 1) === "(" &&
      d.partner(open + 1) === after - 2 &&
      last &&
      (hasType || parts.length > 1) &&
      !goesOn
    ) {
      // `int name OF((int a))`, for compilers that knew no prototypes.
      d.unwrap(from);
      keepType(d, parts.slice(0, -1), hasType, true);
      return { is: "function", at: open + 1 };
    }
    if (
      (isNamed && next !== "{") ||
      (goesOn && !(d.isMacro(after) && /^[;{]$/.test(d.text(after + 1))) && !(d.isC && isOldStyle(d, open, place.end)))
    )
      return asMacro();
  }
  keepType(d, parts, hasType, true);
  return { is: "function", at: open };
}

/** Where the body opens, if a function's parameters are bare names that are declared after its brackets. */
export function isOldStyle(d: MaskedSource, open: number, end: number): number | undefined {
  const items = d.itemsOf(open);
  if (items.length === 0 || !items.every(([from, to]) => to === from + 1 && d.isName(from))) return undefined;
  const names = new Set(items.map(([from]) => d.text(from)));
  for (let [at, count] = [d.after(open), 0]; d.isWord(at) && count < items.length; count++) {
    const stop = d.find(/^[;{]$/, at, end);
    if (d.text(stop) !== ";" || !d.tokens.slice(at, stop).some(({ text }) => names.has(text))) return undefined;
    at = stop + 1;
    if (d.text(at) === "{") return at;
  }
  return undefined;
}
