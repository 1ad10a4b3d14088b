import type { Facts } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import type { LineIndex } from "../shared/lines.ts";
import { parseFormula, termsOf } from "./logic.ts";

export const DIRECTIVE =
  /^[ \t]*#(?:[ \t]*(if|elif|else|endif|region|endregion|pragma|define|undef|nullable|warning|error|line)\b|[:!])(.*)/gm;

/** A symbol with this after it is one whose truth no project's settings tell. */
export const UNSETTLED = "?";

/** Deeper groups are read, but their conditions are not kept apart. */
const DEEPEST_GROUP = 20;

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
  const enter = (group: Group, written: string): void => {
    const formula = parseFormula(written.replace(/\w+/g, (symbol) => defined.get(symbol) ?? symbol));
    const terms = (truth: boolean): string[] => (formula ? termsOf(formula, truth) : [`${group.start}${UNSETTLED}`]);
    group.terms = [...group.passed, ...terms(true)];
    group.passed = [...group.passed, ...terms(false)].slice(0, DEEPEST_GROUP);
  };
  let since = 0;
  for (const { 1: word = "", 2: rest = "", index } of text.matchAll(DIRECTIVE)) {
    const [written, top] = [rest.replace(/\/\/.*/, "").trim(), open.at(-1)];
    if (word === "define" || word === "undef") defined.set(written, top ? written + UNSETTLED : `${word === "define"}`);
    if (!/^(if|elif|else|endif)$/.test(word)) continue;
    const line = lines.line(index);
    const terms = open.slice(0, DEEPEST_GROUP).flatMap((group) => group.terms);
    if (top && line - since > 1) found.conditions.push({ line: since + 1, endLine: line - 1, terms });
    since = line;
    if (word === "if") {
      const group = { start: index, terms: [], passed: [] };
      open.push(group);
      enter(group, written);
    } else if (top && word === "endif") {
      open.pop();
      if (top.otherwise !== undefined) found.choices.push({ start: top.start, otherwise: top.otherwise, end: index });
    } else if (top) {
      top.otherwise ??= index;
      if (word === "else") top.terms = top.passed;
      else enter(top, written);
    }
  }
  return found;
}
