import type { Span } from "../../shared/facts-builder.ts";

export interface Token extends Span {
  kind: "word" | "number" | "text" | "mark";
  text: string;
}

/** A line that starts with `#`, continuations included. Its tokens start after the name. */
export interface Directive extends Span {
  name: string;
  tokens: Token[];
  /** How many tokens of code come before it. */
  position: number;
}

export interface Scanned {
  /** Of the code outside directives. */
  code: Token[];
  /** Those of the directives too. */
  all: Token[];
  directives: Directive[];
  comments: Span[];
  /** Where a comment starts that never ends. */
  unclosed?: number;
}

const PIECE = new RegExp(
  [
    /(\n)|(?:[^\S\n]+|\\[ \t]*\n)/,
    /(\/\/[^\n\\]*(?:\\[\s\S]?[^\n\\]*)*|\/\*[\s\S]*?(?:\*\/|$))/,
    // A quote that is never closed ends with its line, as in prose under `#if 0`.
    /((?:u8|[uUL])?(?:R"(?<fence>[^\s()\\"]{0,16})\([\s\S]*?(?:\)\k<fence>"|$)|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?))/,
    /([A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*)/,
    /(\.?\d(?:[eEpP][+-]|[\w.]|'(?=\w))*)/,
    /::|->|\.\.\.|##|&&|\|\||<<|[-+*/%&|^<=!]=|\+\+|--|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "y",
);

/** Splits a file into tokens, as a preprocessor would before it acts on any. */
export function scan(text: string): Scanned {
  const scanned: Scanned = { code: [], all: [], directives: [], comments: [] };
  let startsLine = true;
  let directive: Directive | undefined;
  PIECE.lastIndex = 0;
  for (let found = PIECE.exec(text); found; found = PIECE.exec(text)) {
    const [piece, lineEnd, comment, quoted, , word, number] = found;
    const [start, end] = [found.index, found.index + piece.length];
    if (lineEnd) [startsLine, directive] = [true, undefined];
    else if (comment) {
      scanned.comments.push({ start, end });
      if (piece.startsWith("/*") && (piece.length < 4 || !piece.endsWith("*/"))) scanned.unclosed = start;
    } else if (word || (piece.trim() && !(piece[0] === "\\" && piece.length > 1))) {
      const kind = word ? "word" : quoted ? "text" : number ? "number" : "mark";
      const token: Token = { kind, text: piece, start, end };
      scanned.all.push(token);
      if (directive) {
        if (directive.name) directive.tokens.push(token);
        else directive.name = piece;
        directive.end = end;
      } else if (startsLine && piece === "#") {
        directive = { name: "", tokens: [], start, end, position: scanned.code.length };
        scanned.directives.push(directive);
      } else scanned.code.push(token);
      startsLine = false;
    }
  }
  return scanned;
}
