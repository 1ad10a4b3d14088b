import { groupBy } from "../../../model/collections.ts";
import { isName, type Token } from "./tokens.ts";

export interface Replacement {
  from: Token[];
  to: Token[];
  /** It changes only one end of a word. */
  part?: "LEADING" | "TRAILING";
}

/** Matching costs a pattern's length at each token, so the length is bounded. No real pattern comes near the bound. */
const LONGEST_PATTERN = 200;
const LONGEST_WORD = 200;

const keyOf = (token: Token | undefined): string | undefined => token && (token.word || token.written);

/** Pseudo-text, a literal, or a name with its qualifiers and subscripts. Nothing if pseudo-text is never closed. */
function operandAt(tokens: Token[], start: number): { operand: Token[]; next: number } | undefined {
  const after = (word: string, from: number): number => {
    let at = from;
    while (at < tokens.length && tokens[at]?.word !== word) at++;
    return at + 1;
  };
  if (tokens[start]?.word === "==") {
    const next = after("==", start + 1);
    return next > tokens.length ? undefined : { operand: tokens.slice(start + 1, next - 1), next };
  }
  let next = start + 1;
  while (tokens[next]?.tight && !/^[.(]$/.test(tokens[next]?.word ?? "")) next++;
  while (/^(OF|IN)$/.test(tokens[next]?.word ?? "")) next += 2;
  if (tokens[next]?.word === "(") next = after(")", next);
  return { operand: tokens.slice(start, next), next };
}

/** Reads pairs of `A BY B`. Without `replacements`, the rest of the file was taken up by one that never ends. */
export function replacementsAt(tokens: Token[], start: number): { replacements?: Replacement[]; next: number } {
  const replacements: Replacement[] = [];
  let next = start;
  while (next < tokens.length && tokens[next]?.kind !== "period") {
    const { word } = tokens[next] as Token;
    const part = word === "LEADING" || word === "TRAILING" ? word : undefined;
    const from = operandAt(tokens, next + Number(part !== undefined));
    if (from && tokens[from.next]?.word !== "BY") return { replacements, next: from.next };
    const to = from && operandAt(tokens, from.next + 1);
    if (!from || !to) return { next: tokens.length };
    if (from.operand.length <= LONGEST_PATTERN) replacements.push({ from: from.operand, to: to.operand, part });
    next = to.next;
  }
  return { replacements, next };
}

function fits({ from, part }: Replacement, tokens: Token[], at: number): boolean {
  const [word = "", piece] = [tokens[at]?.word, from[0]?.word];
  if (part) return Boolean(piece && (part === "LEADING" ? word.startsWith(piece) : word.endsWith(piece)));
  return from.length > 0 && from.every((each, offset) => keyOf(each) === keyOf(tokens[at + offset]));
}

const named = (token: Token, written: string): Token => ({
  ...token,
  kind: /^\d+$/.test(written) ? "number" : "word",
  word: written.toUpperCase(),
  written,
  replaced: true,
});

/** New tokens keep the places of the old, so that a renamed item is still the copybook's symbol. */
function substitutes({ from, to, part }: Replacement, old: Token[]): Token[] {
  const first = old[0] as Token;
  if (!part)
    return to.map(({ kind, word, written, tight }, at) => ({
      ...(old[Math.min(at, old.length - 1)] as Token),
      kind,
      word,
      written,
      tight: at === 0 ? first.tight : tight,
      replaced: true,
    }));
  const [length, piece] = [from[0]?.word.length ?? 0, to[0]?.written ?? ""];
  const written = part === "LEADING" ? piece + first.written.slice(length) : first.written.slice(0, -length) + piece;
  return written ? [named(first, written.slice(0, LONGEST_WORD))] : [];
}

/**
 * Applies the first replacement that fits at each place. A piece that is put beside a word, as for `:TAG:-NAME`, joins
 * it. `spend` is told how much work was done, and returns false to stop.
 */
export function replaced(
  tokens: Token[],
  replacements: Replacement[],
  spend: (steps: number) => boolean,
  mayReplace = (_: Token): boolean => true,
): Token[] {
  if (replacements.length === 0) return tokens;
  const partial = replacements.some(({ part }) => part);
  const byStart = groupBy(replacements, ({ from }) => (partial ? "" : keyOf(from[0])));
  const result: Token[] = [];
  let joins = false;
  /** What was just replaced by nothing, with a space before it. */
  let gap: Token | undefined;
  const add = (token: Token, isNew: boolean): void => {
    const last = result.at(-1);
    if (token.tight && !gap && (isNew || joins) && isName(last) && isName(token))
      result[result.length - 1] = named(last, (last.written + token.written).slice(0, LONGEST_WORD));
    else
      result.push(
        gap && token.tight ? { ...token, line: gap.line, column: gap.column, tight: false, replaced: true } : token,
      );
    [joins, gap] = [isNew, undefined];
  };
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] as Token;
    const candidates = (mayReplace(token) && byStart.get(partial ? "" : keyOf(token))) || [];
    const found = candidates.find((each) => fits(each, tokens, at));
    if (!spend(candidates.length + (found?.to.length ?? 0))) break;
    const length = found && !found.part ? found.from.length : 1;
    const news = found ? substitutes(found, tokens.slice(at, at + length)) : [token];
    for (const each of news) add(each, found !== undefined);
    if (news.length === 0) [joins, gap] = [true, token.tight ? gap : token];
    at += length;
  }
  return result;
}

/** Makes one word of a name that still holds a tag, such as `:TAG:-NAME` or `FLAG-(TAG)`. */
export function withTagsJoined(tokens: Token[]): Token[] {
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const closing = token.word === ":" ? ":" : token.word === "(" ? ")" : undefined;
    if (!closing || tokens[at + 2]?.word !== closing) {
      result.push(token);
      continue;
    }
    const [before, tag, end, after] = [result.at(-1), tokens[at + 1], tokens[at + 2], tokens[at + 3]];
    const head = token.tight && isName(before) ? before : undefined;
    const tail = after?.tight && isName(after) ? after : undefined;
    const isInWord = head?.word.endsWith("-") || tail?.word.startsWith("-");
    if (!isName(tag) || !tag.tight || !end?.tight || !(isInWord || (closing === ":" && !head))) {
      result.push(token);
      continue;
    }
    if (head) result.pop();
    const written = `${head?.written ?? ""}${token.word}${tag.written}${closing}${tail?.written ?? ""}`;
    result.push(named(head ?? token, written.slice(0, LONGEST_WORD)));
    at += tail ? 3 : 2;
  }
  return result;
}
