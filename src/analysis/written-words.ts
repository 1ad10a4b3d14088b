import { isComponentFile } from "../model/components.ts";
import { markupExtensions } from "../model/conventions.generated.ts";

// Names as they stand in a text that was not parsed, or not wholly linked. They prove nothing, and make no edge.

export interface Word {
  name: string;
  line: number;
  /** It follows a dot or an arrow. */
  isMember: boolean;
}

export const isTemplate = (path: string): boolean =>
  isComponentFile(path) || markupExtensions.some((each) => path.endsWith(each));

const patternsFor = (name: string, flags: string): Record<"any" | "member", RegExp> => ({
  any: new RegExp(name, flags),
  member: new RegExp(String.raw`(?:(?<!\.)\.|->|::)(${name})`, flags),
});

/** Most source is ASCII, and a pattern without Unicode classes reads it faster. */
const ASCII_NAMES = patternsFor(String.raw`[A-Za-z_$][\w$]*`, "g");
const UNICODE_NAMES = patternsFor(String.raw`[\p{L}_$][\p{L}\p{N}_$]*`, "gu");
const ENDS_IN_ACCESS = /((?<!\.)\.|->|::)$/;

/** A component's script and style are no markup. The bounds keep an unclosed bracket from taking quadratic time. */
const NO_MARKUP = String.raw`<(?<block>script|style)\b[^]*?(?:<\/\k<block>>|$)|<!--[^]*?(?:-->|$)`;
const IN_BRACKETS = String.raw`\{[^{}]{1,500}\}|<%[^%]{1,500}%>`;
const IN_DIRECTIVE = String.raw`(?<=\s(?:[:@#*[(]|v-)[\w.:()[\]-]{0,60}=)"[^"]{1,500}"`;
const CODE_IN_MARKUP = new RegExp(
  String.raw`${NO_MARKUP}|(?<code>${IN_BRACKETS}|${IN_DIRECTIVE}|<[A-Z]\w*|(?<!\w)@[A-Za-z][\w.]*(?![\w.:-]*=))`,
  "g",
);

const codeIn = (markup: string): [start: number, code: string][] =>
  [...markup.matchAll(CODE_IN_MARKUP)].flatMap(({ index, groups }) => (groups?.code ? [[index, groups.code]] : []));

/** The wanted names in a template's code, among the members that a file reads, or anywhere in a file that was not read. */
export function wordsIn(
  text: string,
  where: "template" | "read" | "unread",
  isWanted: (name: string) => boolean,
): Word[] {
  const patterns = /\P{ASCII}/u.test(text) ? UNICODE_NAMES : ASCII_NAMES;
  const pattern = where === "read" ? patterns.member : patterns.any;
  const words: Word[] = [];
  let [line, lineEnd] = [1, text.indexOf("\n")];
  for (const [start, code] of where === "template" ? codeIn(text) : [[0, text] as const]) {
    for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
      const name = match[1] ?? match[0];
      if (!isWanted(name)) continue;
      const { index } = match;
      for (; lineEnd >= 0 && lineEnd < start + index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
      const isMember = where === "read" || ENDS_IN_ACCESS.test(code.slice(Math.max(0, index - 2), index));
      words.push({ name, line, isMember });
    }
  }
  return words;
}
