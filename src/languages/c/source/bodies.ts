import { readHead } from "./heads.ts";
import { BUILTIN_TYPES, CLASS_KEYS, SPECIFIERS, STATEMENTS } from "./keywords.ts";
import type { MaskedSource } from "./masked-source.ts";

// In code, a macro mostly reads as a call or a name. These repairs are for where it doesn't.

/** Repairs a declaration that stands in a block, and gives where it ends. */
type Declare = (at: number, end: number) => number;

const OPERATORS = /^(new|delete|sizeof|not|and|or|throw|co_await|typename|alignof|operator|template)$/;

/** Whether a macro's argument is something that no function could be given: a type, a statement, or nothing. */
function isNoExpression(d: MaskedSource, from: number, to: number): boolean {
  const [first, last] = [d.text(from), d.text(to - 1)];
  if (STATEMENTS.has(first) || CLASS_KEYS.has(first) || /^(const|volatile|throw|typename|\.\.\.)$/.test(first))
    return true;
  if (BUILTIN_TYPES.has(first)) return !/^[({]$/.test(d.text(from + 1)) || d.text(from + 2) === "*";
  if (d.tokens[to - 1]?.kind === "mark" && !/^([)\]}>]|\+\+|--|\.\.\.)$/.test(last)) return true;
  if (to === from + 1) return last === ">" || last === "++" || last === "--";
  if (d.text(from + 1) === ":") return true;
  if (first === "{") return d.find(/^;$/, from + 1, to) < to - 1;
  for (let at = from; at < to; at = d.after(at)) {
    if (d.text(at) === ";") return true;
    if (
      d.isName(at) &&
      d.isName(at + 1) &&
      at + 1 < to &&
      first !== "[" &&
      !touchesText(d, at) &&
      !touchesText(d, at + 1)
    )
      return true;
  }
  return false;
}

const isText = (d: MaskedSource, at: number): boolean => d.tokens[at]?.kind === "text";
const touchesText = (d: MaskedSource, at: number): boolean => isText(d, at - 1) || isText(d, at + 1);

function repairArguments(d: MaskedSource, open: number): void {
  for (const [from, to] of d.itemsOf(open, !d.isC)) {
    if (from === to) {
      if (!d.append(from - 1, "0")) d.hide(d.text(to) === "," ? to : from - 1, d.text(to) === "," ? to + 1 : from);
    } else if (isNoExpression(d, from, to)) {
      d.hide(from, to, "code");
      d.respell(from, "0");
    }
  }
}

/** Whether braces hold statements, and not the items of a list. */
function isBlock(d: MaskedSource, open: number, inBlock: boolean): boolean {
  if (d.find(/^;$/, open + 1, d.partner(open)) < d.partner(open)) return true;
  const before = d.text(open - 1);
  if (before !== ")")
    return /^(else|do|try|const|noexcept|override)$/.test(before) || (inBlock && /^[;{}:]$/.test(before));
  const opener = d.partner(open - 1) - 1;
  return d.isWord(opener) ? d.text(opener) !== "return" : d.text(opener) === "]";
}

/** Whether a statement is a declaration that may have macros in its head, or a class of its own. */
function needsHead(d: MaskedSource, start: number): boolean {
  if (d.text(start) === "typedef") return true;
  let [at, names, types] = [start, 0, 0];
  for (; d.isWord(at) || (d.text(at) === "*" && at > start); at++) {
    const text = d.text(at);
    if (CLASS_KEYS.has(text) && d.text(d.find(/^[{;(=]$/, at, at + 100)) === "{") return true;
    if (BUILTIN_TYPES.has(text)) types = 1;
    else if (d.isName(at)) names++;
    else if (text !== "*" && !SPECIFIERS.has(text) && !CLASS_KEYS.has(text)) return false;
  }
  return (names + types > 2 && d.text(start + 1) !== "*") || (names + types > 2 && d.isWord(at - 2));
}

/** The grammar takes `Lock lock(mutex);` for a prototype, which in a block it hardly ever is. Braces settle that. */
function settleConstruction(d: MaskedSource, start: number): void {
  let [at, count] = [start, 0];
  while (SPECIFIERS.has(d.text(at))) at++;
  for (; d.isName(at) || /^(::|\*|&)$/.test(d.text(at)) || BUILTIN_TYPES.has(d.text(at)); at = d.afterAngles(at + 1))
    if (d.isWord(at) && d.text(at - 1) !== "::") count++;
  const items =
    d.text(at) === "(" && count === 2 && d.isName(at - 1) && d.text(at - 2) !== "::" ? d.itemsOf(at, true) : [];
  if (
    items.length === 0 ||
    !/^[;,]$/.test(d.text(d.after(at))) ||
    items.some(([from, to]) => isNoExpression(d, from, to))
  )
    return;
  d.respell(at, "{");
  d.respell(d.partner(at), "}");
}

/** The index after a name and any arguments. */
const afterCall = (d: MaskedSource, at: number): number => (d.text(at + 1) === "(" ? d.after(at + 1) : at + 1);

/** A macro that is a whole statement, or the head of a loop, with no semicolon. Gives whether it was hidden. */
function endStatement(d: MaskedSource, at: number): boolean {
  const after = afterCall(d, at);
  const next = d.text(after);
  const isCall = after > at + 1;
  if (!/^[{}]$/.test(next) && !d.isWord(after) && !(isCall && /^(\+\+|--)$/.test(next) && d.isWord(after + 1)))
    return false;
  if (OPERATORS.test(next) && !d.startsLine(after)) return false;
  if (isCall && d.append(after - 1, ";")) return false;
  const isAlone =
    STATEMENTS.has(next) ||
    next === "}" ||
    (d.isMacro(at) && (next === "{" || (d.startsLine(after) && !/^[;=,[]$/.test(d.text(after + 1)))));
  if (!isCall && !isAlone && !/^(emit|Q_EMIT)$/.test(d.text(at))) return false;
  d.hide(at, after, "invocation");
  if (next === "else" || next === "}") d.respell(at, ";");
  return true;
}

/** Repairs what a bracket holds; or with `to`, the expression that follows a token. */
export function repairCode(
  d: MaskedSource,
  open: number,
  declare: Declare,
  to = d.partner(open),
  around = false,
): void {
  const inBlock = d.text(open) === "{" && isBlock(d, open, around);
  const inList = d.text(open) === "{" && !inBlock;
  let starts = inBlock;
  /** The end, so far, of a string that is joined from literals and macros. */
  let textEnd = -1;
  for (let at = open + 1; at < to; ) {
    const text = d.text(at);
    let next = d.after(at);
    let startsNext = inBlock && /^([;{]|else|do|:)$/.test(text) && (text !== ":" || isLabel(d, at));
    if (starts && !d.isC) settleConstruction(d, at);
    if (d.isHidden(at)) startsNext = starts;
    else if (starts && d.isName(at) && endStatement(d, at)) [next, startsNext] = [afterCall(d, at), true];
    else if (starts && needsHead(d, at)) [next, startsNext] = [Math.max(next, declare(at, to)), true];
    else if (d.isName(at)) {
      const after = afterCall(d, at);
      const lacksComma =
        inList &&
        d.isMacro(at) &&
        (d.isName(after) ||
          d.tokens[after]?.kind === "number" ||
          (d.text(after) === "{" && (d.isC || after > at + 1)) ||
          (d.text(after) === "." && d.startsLine(after)));
      if (lacksComma || isText(d, after) || isText(d, at - 1) || at === textEnd) {
        d.hide(at, after, "code");
        if (isText(d, at - 1) || at === textEnd) textEnd = after;
        next = after;
        for (let before = at - 1; !lacksComma && d.isName(before) && !d.isHidden(before); before--)
          d.hide(before, before + 1, "code");
      } else if (after > at + 1) {
        const declares =
          d.isName(at - 1) ||
          BUILTIN_TYPES.has(d.text(at - 1)) ||
          (/^[*&]$/.test(d.text(at - 1)) && BUILTIN_TYPES.has(d.text(at - 2)));
        const isFunctionType = d.text(after) === "(" && d.text(after - 2) === "*";
        if ((!declares || d.isHidden(at - 1)) && !isFunctionType) repairArguments(d, at + 1);
        repairCode(d, at + 1, declare);
        next = after;
        startsNext = starts && (d.isWord(after) || d.text(after) === "{");
      }
    } else if (text === "(" && isPointerType(d, at))
      readHead(d, at + 1, { end: next - 1, isParameter: true, onBody: () => {} });
    else if (next > at + 1) {
      repairCode(d, at, declare, next - 1, inBlock);
      startsNext ||= inBlock && text === "(" && /^(if|for|while|switch)$/.test(d.text(at - 1));
    } else if (text === "..." && inBlock && d.text(at + 2) === ":") d.hide(at, at + 2, "code");
    // The grammar lacks `new T*[n]`.
    else if (text === "*" && d.text(at + 1) === "[") d.hide(at, at + 1);
    else if (text === "typename" && /^[(,]$/.test(d.text(at - 1))) d.hide(at, at + 1);
    else if (text === "goto" && d.text(at + 1) === "*") d.hide(at, at + 1);
    else if (text === ":" && inBlock && at + 1 === to) d.append(at, ";");
    [at, starts] = [next, startsNext];
  }
}

/** Brackets that hold only a type with a `*`, as a cast's do. */
const isPointerType = (d: MaskedSource, open: number): boolean =>
  d.text(d.partner(open) - 1) === "*" && d.find(/^[^\w*]/, open + 1, d.partner(open)) === d.partner(open);

const isLabel = (d: MaskedSource, colon: number): boolean =>
  /^([;{}:]|case)$/.test(d.text(colon - 2)) || d.text(colon - 1) === "default";

/** An enum's items may have macros among them that make more, or that annotate one. */
export function repairEnum(d: MaskedSource, open: number): void {
  for (const [from, to] of d.itemsOf(open, !d.isC)) {
    const value = d.find(/^=$/, from, to);
    if (value < to) repairCode(d, value, (at) => at, to);
    let isNamed = false;
    for (let at = from; at < value; at = afterCall(d, at)) {
      if (isNamed || d.text(at + 1) === "(") d.hide(at, afterCall(d, at), isNamed ? "annotation" : "invocation");
      else isNamed = true;
    }
    if (!isNamed && from < to) d.hide(value, Math.min(to + 1, d.partner(open)), "code");
  }
}
