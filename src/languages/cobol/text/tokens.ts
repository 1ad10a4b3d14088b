import type { Problem } from "../../../model/graph.ts";
import { type LinePiece, type LogicalLine, layoutOf } from "./lines.ts";

/** How some text came into a program. */
export interface CopyOrigin {
  file: string;
  /** The file that copied it, and the line of that statement. */
  host?: { origin: CopyOrigin; line: number };
  /** Another copybook may have been meant. */
  guessed: boolean;
}

export interface Token {
  /** A `copy` stands for a whole statement whose text is not at hand. */
  kind: "word" | "number" | "literal" | "picture" | "mark" | "period" | "copy";
  /** In capitals. Empty for a literal, a picture or a copy, so that none passes for a keyword. */
  word: string;
  written: string;
  line: number;
  column: number;
  /** No space stands before it. */
  tight: boolean;
  conditional: boolean;
  /** It is not what its place in the file says. */
  replaced: boolean;
  origin: CopyOrigin | undefined;
}

export interface Lexed {
  tokens: Token[];
  comments: Map<number, string>;
  problems: Problem[];
}

const TOKEN =
  /((?:[NB]X|[XZNGBHU])?(?:"[^"]*(?:""[^"]*)*"?|'[^']*(?:''[^']*)*'?))|([+-]?\d*\.\d+(?![\w-]))|([\p{L}\p{N}_$#@-]+)|(\.(?=\s|==|$))|==|\S/giu;
const PICTURE = /\s*(?:IS\s+)?((?:(?!==|[.,;](?:\s|==|$))\S)+)/iy;

export const isName = (token: Token | undefined): token is Token & { kind: "word" | "number" } =>
  token?.kind === "word" || token?.kind === "number";

/** A literal's text, less the spaces that pad it. */
export function textOf({ written }: Token): string {
  const start = written.search(/["']/);
  const quote = written[start] ?? "";
  return written
    .slice(start + 1, -1)
    .replaceAll(quote + quote, quote)
    .trimEnd();
}

const isClosed = (literal: string): boolean => literal.split(/["']/.exec(literal)?.[0] ?? "").length % 2 === 1;

function kindOf([, literal, decimal, word, period]: RegExpExecArray): Token["kind"] {
  if (word !== undefined) return word === "-" ? "mark" : /^-?\d+$/.test(word) ? "number" : "word";
  return literal ? "literal" : decimal ? "number" : period ? "period" : "mark";
}

class Lexer {
  readonly tokens: Token[] = [];
  private inExec = false;

  constructor(private readonly problems: Problem[]) {}

  read({ pieces, conditional }: LogicalLine): void {
    const text = pieces.map((each) => each.text).join("");
    let [index, pieceStart, lastEnd] = [0, 0, -1];
    const add = (kind: Token["kind"], written: string, at: number): Token => {
      let piece = pieces[index] as LinePiece;
      for (; at >= pieceStart + piece.text.length; piece = pieces[++index] as LinePiece)
        pieceStart += piece.text.length;
      const token: Token = {
        kind,
        word: kind === "literal" || kind === "picture" ? "" : written.toUpperCase(),
        written,
        line: piece.line,
        column: piece.column + at - pieceStart,
        tight: at === lastEnd,
        conditional,
        replaced: false,
        origin: undefined,
      };
      lastEnd = at + written.length;
      this.tokens.push(token);
      return token;
    };
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
      const [written] = match;
      // Only embedded languages give these a meaning.
      if ((written === "," || written === ";") && !this.inExec) continue;
      const { kind, word, line } = add(kindOf(match), written, match.index);
      if (kind === "literal" && !isClosed(written)) this.problems.push({ line, message: "A quote is never closed." });
      if (word === "EXEC" || word === "END-EXEC") this.inExec = word === "EXEC";
      if ((word !== "PIC" && word !== "PICTURE") || this.inExec) continue;
      PICTURE.lastIndex = TOKEN.lastIndex;
      const picture = PICTURE.exec(text)?.[1];
      if (picture === undefined) continue;
      add("picture", picture, PICTURE.lastIndex - picture.length);
      TOKEN.lastIndex = PICTURE.lastIndex;
    }
  }
}

export function lex(text: string): Lexed {
  const { code, comments, problems } = layoutOf(text);
  const lexer = new Lexer(problems);
  for (const line of code) lexer.read(line);
  return { tokens: lexer.tokens, comments, problems };
}

/** Tokens on one line, with a space wherever the source has any. */
export const spelt = (tokens: Token[], spell = (token: Token): string => token.written): string =>
  tokens.map((token, at) => (at === 0 || token.tight ? "" : " ") + spell(token)).join("");
