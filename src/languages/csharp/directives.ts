import type { Facts } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import type { LineIndex } from "../shared/lines.ts";
import { parseFormula, termsOf } from "./logic.ts";

export const DIRECTIVE =
  /^[ \t]*#(?:[ \t]*(if|elif|else|endif|region|endregion|pragma|define|undef|nullable|warning|error|line)\b|[:!])(.*)/gm;

/** A symbol with this after it is one whose truth no project's settings tell. */
export const UNSETTLED = "?";

const MOST_TERMS = 40;

/** The terms beyond the most become one that is never known to hold, so that they only make edges less sure. */
const bounded = (terms: string[], offset: number): string[] =>
  terms.length > MOST_TERMS ? [...terms.slice(0, MOST_TERMS - 1), `${offset}${UNSETTLED}`] : terms;

export interface Directives {
  /** The `#if` groups that choose between branches, each with where its second branch starts. */
  choices: (Span & { otherwise: number })[];
  conditions: NonNullable<Facts["conditions"]>;
}

interface Group {
  start: number;
  otherwise?: number;
  /** What must hold in the present branch, and for a later one to be reached. */
  terms: string[];
  passed: string[];
}

export function readDirectives(text: string, lines: LineIndex): Directives {
  const found: Directives = { choices: [], conditions: [] };
  const open: Group[] = [];
  const defined = new Map<string, string>();
  const enter = (group: Group, written: string, offset: number): void => {
    const formula = parseFormula(written.replace(/\w+/g, (symbol) => defined.get(symbol) ?? symbol));
    const terms = (truth: boolean): string[] => (formula ? termsOf(formula, truth) : [`${offset}${UNSETTLED}`]);
    group.terms = bounded([...group.passed, ...terms(true)], offset);
    group.passed = bounded([...group.passed, ...terms(false)], offset);
  };
  let since = 0;
  for (const { 1: word = "", 2: rest = "", index } of text.matchAll(DIRECTIVE)) {
    const [written, top] = [rest.replace(/\/\/.*/, "").trim(), open.at(-1)];
    if (word === "define" || word === "undef") defined.set(written, top ? written + UNSETTLED : `${word === "define"}`);
    if (!/^(if|elif|else|endif)$/.test(word)) continue;
    const line = lines.line(index);
    if (top && line - since > 1) found.conditions.push({ line: since + 1, endLine: line - 1, terms: top.terms });
    since = line;
    if (word === "if") {
      const group = { start: index, terms: [], passed: top?.terms ?? [] };
      open.push(group);
      enter(group, written, index);
    } else if (top && word === "endif") {
      open.pop();
      if (top.otherwise !== undefined) found.choices.push({ start: top.start, otherwise: top.otherwise, end: index });
    } else if (top) {
      top.otherwise ??= index;
      if (word === "else") top.terms = top.passed;
      else enter(top, written, index);
    }
  }
  return found;
}
