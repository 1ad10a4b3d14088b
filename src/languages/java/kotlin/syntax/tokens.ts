import type { Span } from "../../../shared/facts-builder.ts";

export interface Token extends Span {
  /** A `word` may be a keyword, and a `name` never is. `text` is a piece of a string. */
  kind: "word" | "name" | "number" | "character" | "text" | "symbol" | "end";
  /** Empty for all but words and symbols. A string's quotes are the symbols `"<` and `">`. */
  text: string;
  startsLine: boolean;
  /** For an opening bracket: the index of the token that closes it. */
  closedAt?: number;
}

export interface Tokens {
  tokens: Token[];
  comments: Span[];
  /** Where a comment or a string is never closed. */
  errors: number[];
}

interface OpenString {
  isRaw: boolean;
  /** How many dollar signs start a template. */
  dollars: number;
}

const WORD = /[\p{L}_][\p{L}\p{N}\p{M}_$]*/uy;
const TEMPLATE_WORD = /[\p{L}_][\p{L}\p{N}_]*/uy;
const QUOTED_NAME = /`[^`\n]+`/y;
const NUMBER = /0[xXbB][\da-fA-F_]+[uU]?L?|(?:\d[\d_]*(?:\.\d[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?\d+)?(?:[fF]|[uU]?L?)/y;
const CHARACTER = /'(?:\\u[\da-fA-F]{4}|\\.|[^'\\\n])'/uy;
const STRING_START = /\${0,9}"(?:"")?/y;
// `>`, `?` and `!` stand alone, since what they are part of depends on whether a type or an expression is being read.
const SYMBOL = /[=!]==?|\.\.<?|->|::|&&|\|\||\+\+|--|[-+*/%<]=|./sy;
const LINE = /.*/y;
const COMMENT_MARK = /\/\*|\*\//g;
const DOLLARS = /\$+/y;
const QUOTES = /"{3,}/y;
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

class Lexer implements Tokens {
  readonly tokens: Token[] = [];
  readonly comments: Span[] = [];
  readonly errors: number[] = [];
  private at = 0;
  private startsLine = true;
  /** A bracket that starts a template has the string that goes on after it. */
  private readonly open: { token: Token; within?: OpenString }[] = [];

  constructor(private readonly text: string) {
    if (text.startsWith("#!")) this.comment(this.endOf(LINE));
    while (this.at < text.length) this.next();
    this.add("end", text.length);
  }

  /** Where a match at an offset ends, or 0 if there is none. */
  private endOf(pattern: RegExp, at = this.at): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : 0;
  }

  private add(kind: Token["kind"], end: number, text = ""): Token {
    const token: Token = { kind, text, start: this.at, end, startsLine: this.startsLine, closedAt: undefined };
    this.tokens.push(token);
    this.at = end;
    this.startsLine = false;
    return token;
  }

  private take(kind: Token["kind"], pattern: RegExp): boolean {
    const end = this.endOf(pattern);
    if (end) this.add(kind, end, kind === "word" ? this.text.slice(this.at, end) : "");
    return end > 0;
  }

  private comment(end: number): void {
    this.comments.push({ start: this.at, end });
    this.at = end;
  }

  /** Block comments nest. */
  private blockComment(): void {
    COMMENT_MARK.lastIndex = this.at + 2;
    for (let depth = 1; depth > 0; ) {
      const mark = COMMENT_MARK.exec(this.text);
      if (!mark) {
        this.errors.push(this.at);
        COMMENT_MARK.lastIndex = this.text.length;
        break;
      }
      depth += mark[0] === "/*" ? 1 : -1;
    }
    this.comment(COMMENT_MARK.lastIndex);
  }

  private next(): void {
    const { text, at } = this;
    const char = text[at] as string;
    if (char <= " " || char === "\uFEFF") {
      this.startsLine ||= char === "\n";
      this.at++;
    } else if (text.startsWith("//", at)) this.comment(this.endOf(LINE));
    else if (text.startsWith("/*", at)) this.blockComment();
    else if (this.endOf(STRING_START)) {
      const quotes = text.slice(at, STRING_START.lastIndex);
      this.add("symbol", at + quotes.length, '"<');
      this.string({ isRaw: quotes.endsWith('"""'), dollars: Math.max(1, quotes.indexOf('"')) });
    } else if (
      !(
        this.take("word", WORD) ||
        this.take("number", NUMBER) ||
        this.take("name", QUOTED_NAME) ||
        this.take("character", CHARACTER)
      )
    )
      this.symbol();
  }

  private symbol(): void {
    const end = this.endOf(SYMBOL);
    const token = this.add("symbol", end, this.text.slice(this.at, end));
    if (token.text === "(" || token.text === "[" || token.text === "{") this.open.push({ token });
    const opener = OPENERS[token.text];
    if (!opener) return;
    // A brace also ends the brackets that were left open inside it.
    while (opener === "{" && (this.open.at(-1)?.token.text ?? "{") !== "{") this.open.pop();
    const last = this.open.at(-1);
    if (last?.token.text !== opener) return;
    this.open.pop();
    last.token.closedAt = this.tokens.length - 1;
    if (last.within) this.string(last.within);
  }

  /** Reads on to the string's end, or to a template in braces. */
  private string(within: OpenString): void {
    const { text } = this;
    const textUpTo = (end: number): void => void (end > this.at && this.add("text", end));
    for (let at = this.at; ; ) {
      const char = text[at];
      const isCutOff = char === undefined || (char === "\n" && !within.isRaw);
      if (isCutOff || (char === '"' && (!within.isRaw || this.endOf(QUOTES, at)))) {
        if (isCutOff) this.errors.push(this.at - 1);
        const end = isCutOff ? Math.min(at, text.length) : within.isRaw ? QUOTES.lastIndex : at + 1;
        textUpTo(isCutOff ? end : end - (within.isRaw ? 3 : 1));
        this.add("symbol", end, '">');
        return;
      }
      if (char !== "$") {
        at += char === "\\" && !within.isRaw && text[at + 1] !== "\n" ? 2 : 1;
        continue;
      }
      const after = this.endOf(DOLLARS, at);
      const nameEnd = this.endOf(TEMPLATE_WORD, after);
      if (after - at >= within.dollars && (nameEnd || text[after] === "{")) {
        textUpTo(after - within.dollars);
        this.at = after;
        if (!nameEnd) {
          this.open.push({ token: this.add("symbol", after + 1, "{"), within });
          return;
        }
        const name = text.slice(after, nameEnd);
        this.add(name === "this" ? "word" : "name", nameEnd, name === "this" ? name : "");
      }
      at = Math.max(after, this.at);
    }
  }
}

export const tokenize = (text: string): Tokens => new Lexer(text);
