import type { Problem } from "../../../model/graph.ts";
import { Limit } from "../../../model/limits.ts";
import { type Replacement, replaced, replacementsAt, withTagsJoined } from "./replacing.ts";
import { type CopyOrigin, isName, spelt, type Token, textOf } from "./tokens.ts";

/** `COPY`, `EXEC SQL INCLUDE`, or a library manager's `++INCLUDE` or `-INC`. */
export interface Copy {
  name: string;
  library?: string;
  verb: Token;
  at: Token;
  replacements: Replacement[];
}

export interface Copybook {
  file: string;
  tokens: Token[];
  guessed: boolean;
}

/** Finds what a file copies. A copybook that comes with the system declares nothing of the project's. */
export type Library = (file: string, copy: Copy) => Copybook | "system" | undefined;

export interface Expansion {
  tokens: Token[];
  /** Those of the file itself. */
  copies: Copy[];
  copied: Set<string>;
  /** No text is missing. */
  isComplete: boolean;
  isCut: boolean;
  problems: Problem[];
}

const LOSS = "the rest of the program is not read";
export const WORDS = new Limit(2_000_000, "words in a program with its copybooks", LOSS);
const DEPTH = new Limit(50, "copybooks that each copy the next", "the deeper ones are not read");

/** A name, a literal, or a file's name without quotes. */
function nameAt(tokens: Token[], start: number): { name: string; next: number } | undefined {
  const first = tokens[start];
  if (first?.kind === "literal") return { name: textOf(first), next: start + 1 };
  if (!isName(first)) return undefined;
  let next = start + 1;
  while (tokens[next]?.tight && tokens[next]?.kind !== "period") next++;
  return { name: spelt(tokens.slice(start, next)), next };
}

/** Where the name stands, if a statement that includes text starts here. */
function nameIndexOf(tokens: Token[], at: number): number | undefined {
  const [word, second, third] = [tokens[at]?.word, tokens[at + 1]?.word, tokens[at + 2]?.word];
  if (word === "COPY" || (word === "-INC" && !tokens[at]?.tight)) return at + 1;
  const isInclude = (word === "EXEC" && second === "SQL") || (word === "+" && second === "+");
  return isInclude && third === "INCLUDE" ? at + 3 : undefined;
}

class Expander {
  readonly copies: Copy[] = [];
  readonly copied = new Set<string>();
  readonly problems: Problem[] = [];
  isComplete = true;
  isCut = false;
  private spent = 0;

  constructor(private readonly library: Library) {}

  private readonly spend = (steps: number): boolean => {
    this.spent += steps;
    this.isCut ||= WORDS.isPassedBy(this.spent);
    return !this.isCut;
  };

  private replacements(tokens: Token[], start: number): { replacements: Replacement[]; next: number } {
    const { replacements, next } = replacementsAt(tokens, start);
    if (!replacements) this.problems.push({ line: tokens[start]?.line, message: "Pseudo-text is never closed." });
    return { replacements: replacements ?? [], next };
  }

  private copyAt(tokens: Token[], start: number): { copy: Copy; next: number } | undefined {
    const index = nameIndexOf(tokens, start);
    const named = index === undefined ? undefined : nameAt(tokens, index);
    if (index === undefined || !named?.name) return undefined;
    const [verb, at] = [tokens[start] as Token, tokens[index] as Token];
    const copy: Copy = { name: named.name, verb, at, replacements: [] };
    let { next } = named;
    if (verb.word !== "COPY") return { copy, next: next + Number(tokens[next]?.word === "END-EXEC") };
    const library = /^(OF|IN)$/.test(tokens[next]?.word ?? "") ? nameAt(tokens, next + 1) : undefined;
    copy.library = library?.name;
    next = library?.next ?? next;
    while (/^(SUPPRESS|PRINTING)$/.test(tokens[next]?.word ?? "")) next++;
    if (tokens[next]?.word === "REPLACING")
      ({ replacements: copy.replacements, next } = this.replacements(tokens, next + 1));
    return { copy, next: next + Number(tokens[next]?.kind === "period") };
  }

  private textOf(copy: Copy, origin: CopyOrigin, open: string[]): Token[] | undefined {
    const found = this.library(origin.file, copy);
    if (found === "system") return undefined;
    if (!found || open.includes(found.file) || DEPTH.isPassedBy(open.length)) {
      this.isComplete = false;
      return undefined;
    }
    const { file, tokens, guessed } = found;
    this.copied.add(file);
    const inner = { file, host: { origin, line: copy.verb.line }, guessed: guessed || origin.guessed };
    // What an inner `REPLACING` has put in is not replaced again.
    const text = this.copyInto(tokens, inner, [...open, file], copy.verb.conditional);
    return replaced(text, copy.replacements, this.spend, (token) => !token.replaced);
  }

  copyInto(tokens: Token[], origin: CopyOrigin, open: string[], conditional = false): Token[] {
    const result: Token[] = [];
    let [inExec, inPseudoText] = [false, false];
    for (let at = 0; at < tokens.length && this.spend(1); ) {
      const token = tokens[at] as Token;
      const { word } = token;
      const found = inExec || inPseudoText ? undefined : this.copyAt(tokens, at);
      if (!found) {
        if (word === "EXEC" || word === "END-EXEC") inExec = word === "EXEC";
        else if (word === "==") inPseudoText = !inPseudoText;
        else if (word === "." && tokens[at + 1]?.word !== "==") inPseudoText = false;
        result.push({ ...token, conditional: conditional || token.conditional, origin });
        at++;
        continue;
      }
      if (!origin.host) this.copies.push(found.copy);
      const text = this.textOf(found.copy, origin, open);
      const written = text ? "" : spelt(tokens.slice(at, found.next), (each) => each.word || each.written);
      for (const each of text ?? [{ ...token, kind: "copy" as const, word: "", written, origin }]) result.push(each);
      this.spend(found.next - at);
      at = found.next;
    }
    return result;
  }

  /** A `REPLACE` statement holds until the next, and for copied text too. */
  withReplaceApplied(tokens: Token[]): Token[] {
    const stretches: Token[][] = [];
    let [active, start]: [Replacement[][], number] = [[], 0];
    const flush = (end: number): number =>
      stretches.push(replaced(tokens.slice(start, end), active.toReversed().flat(), this.spend));
    for (let at = 0; at < tokens.length && !this.isCut; at++) {
      const mode = tokens[at]?.word === "REPLACE" ? (tokens[at + 1]?.word ?? "") : "";
      if (!/^(==|LEADING|TRAILING|ALSO|OFF|LAST)$/.test(mode)) continue;
      flush(at);
      this.spend(active.length);
      if (mode === "OFF" || mode === "LAST") {
        active = mode === "OFF" ? [] : active.slice(0, -1);
        at += mode === "OFF" ? 2 : 3;
      } else {
        const { replacements, next } = this.replacements(tokens, at + (mode === "ALSO" ? 2 : 1));
        active = [...(mode === "ALSO" ? active : []), replacements];
        at = next;
      }
      start = at + 1;
    }
    if (start === 0) return tokens;
    flush(tokens.length);
    return stretches.flat();
  }
}

/** A file's text as the compiler reads it: with its copybooks in place, and all replacements made. */
export function expand(file: string, tokens: Token[], library: Library): Expansion {
  const expander = new Expander(library);
  const text = expander.withReplaceApplied(expander.copyInto(tokens, { file, guessed: false }, [file]));
  const { copies, copied, isComplete, isCut, problems } = expander;
  return { tokens: withTagsJoined(text), copies, copied, isComplete: isComplete && !isCut, isCut, problems };
}
