import type { Problem } from "../../../model/graph.ts";
import { type Format, formatSetBy, guessFormat, INDICATOR, OPTIONS, RIGHT_MARGIN } from "./format.ts";

/** The code on one line of the file. */
export interface LinePiece {
  text: string;
  line: number;
  column: number;
}

/** A line, with those that continue it. */
export interface LogicalLine {
  pieces: LinePiece[];
  /** A directive decides whether it is compiled. */
  conditional: boolean;
}

export interface SourceLines {
  code: LogicalLine[];
  /** The text of each comment line, by its number. */
  comments: Map<number, string>;
  problems: Problem[];
}

const DIRECTIVE = /^(?:.{6})??\s*((?:>>\s*[A-Z]|\$\s*(?:SET|IF|ELSE|ELIF|END|DISPLAY)\b).*)/i;
const LISTING_CONTROL = /^\s*(?:EJECT|SKIP[123]|TITLE\s+(?:'[^']*'|"[^"]*"))\.?\s*$/i;
const CONFLICT = /^(?:<{7}|={7}|>{7})(?: |$)/;
const COMMENT_ENTRY = /^\s*(?:AUTHOR|INSTALLATION|DATE-WRITTEN|DATE-COMPILED|SECURITY|REMARKS)(?:\s|\.|$)/i;
const IDENTIFICATION = /^\s*(?:ID(?:ENTIFICATION)?\s+DIVISION|PROGRAM-ID|FUNCTION-ID)\b/i;
const LATER_DIVISION = /\b(?:ENVIRONMENT|DATA|PROCEDURE)\s+DIVISION\b/i;
const AFTER_COMMENT_ENTRY =
  /^\s*(?:(?:ENVIRONMENT|DATA|PROCEDURE|ID|IDENTIFICATION)\s+DIVISION\b|PROGRAM-ID\b|END\s+PROGRAM\b|[\w-]+\s+SECTION\s*\.)|^ {0,3}(?:COPY|REPLACE)\s/i;

/** Where a line's code ends, and the quote that is open there. */
function scan(text: string, opened: string, inSql: boolean): { end: number; quote: string } {
  let quote = opened;
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if (quote) quote = char === quote ? "" : quote;
    else if (char === '"' || char === "'") quote = char;
    else if (char === "*" && text[at + 1] === ">") return { end: at, quote };
    else if (inSql && char === "-" && text[at + 1] === "-" && !text[at - 1]?.trim()) return { end: at, quote };
  }
  return { end: text.length, quote };
}

/** A line's indicator, and the area that holds its code. */
function areasOf(line: string, format: Format): { indicator: string; text: string; column: number } {
  if (format === "free") {
    const isComment = line[0] === "*";
    return { indicator: isComment ? "*" : " ", text: line.slice(Number(isComment)), column: 0 };
  }
  // No two editors agree on the width of a tab, so one in the first columns just skips them.
  const tab = line.indexOf("\t");
  const skips = tab >= 0 && tab <= INDICATOR;
  const starred = skips && line[tab + 1] === "*";
  const column = skips ? tab + 1 + Number(starred) : INDICATOR + 1;
  const indicator = skips ? (starred ? "*" : " ") : (line[INDICATOR] ?? " ");
  if (tab >= 0 && tab < RIGHT_MARGIN) return { indicator, text: line.slice(column).replace(/\s\d{8} *$/, ""), column };
  const isCut = format === "fixed" && (indicator !== "*" || /^\S*\d\s*$/.test(line.slice(RIGHT_MARGIN)));
  return { indicator, text: line.slice(column, isCut ? RIGHT_MARGIN : undefined), column };
}

class LayoutReader {
  readonly layout: SourceLines = { code: [], comments: new Map(), problems: [] };
  private conditions = 0;
  private quote = "";
  private inSql = false;
  private debugs = false;
  private place: "identification" | "comment entry" | "elsewhere" = "elsewhere";

  constructor(private format: Format) {}

  private directive(text: string): void {
    this.format = formatSetBy(text) ?? this.format;
    if (/^(?:>>|\$)\s*(?:IF|EVALUATE)\b/i.test(text)) this.conditions++;
    else if (/^(?:>>|\$)\s*END\b/i.test(text)) this.conditions = Math.max(0, this.conditions - 1);
  }

  /** What follows `AUTHOR` and its like is prose, which may hold quotes and verbs. */
  private isCommentEntry(text: string): boolean {
    if (this.place === "comment entry" && !AFTER_COMMENT_ENTRY.test(text)) return true;
    if (IDENTIFICATION.test(text) || this.place === "comment entry") this.place = "identification";
    if (this.place === "elsewhere") return false;
    if (COMMENT_ENTRY.test(text)) this.place = "comment entry";
    else if (LATER_DIVISION.test(text)) this.place = "elsewhere";
    return this.place === "comment entry";
  }

  read(written: string, line: number): void {
    const { code, comments, problems } = this.layout;
    if (CONFLICT.test(written)) {
      problems.push({ line, message: "It has conflict markers." });
      return;
    }
    let { indicator, text, column } = areasOf(written, this.format);
    const remark = /[*/]/.test(indicator) ? text : /^\s*\*>(.*)/.exec(text)?.[1];
    if (remark !== undefined) {
      comments.set(line, remark.replace(/^>/, ""));
      return;
    }
    const directive = /[>$]/.test(written) ? DIRECTIVE.exec(written)?.[1] : undefined;
    if (directive !== undefined) {
      this.directive(directive);
      if (!/^>>D\s/i.test(directive)) return;
      [indicator, text, column] = ["D", directive.slice(3), written.length - directive.length + 3];
    }
    if (!text.trim() || (/d/i.test(indicator) && !this.debugs) || LISTING_CONTROL.test(text)) return;
    if ((code.length === 0 && OPTIONS.test(written)) || this.isCommentEntry(text)) return;

    const continued = indicator === "-" ? code.at(-1) : undefined;
    if (!continued) this.quote = "";
    // A literal goes on after the next quote, and a word at the next character.
    const before = continued?.pieces.at(-1);
    if (before && !this.quote) before.text = before.text.trimEnd();
    // The margin may fall between the two quotes that stand for one.
    const resumes = this.quote || (/["']$/.exec(before?.text ?? "")?.[0].repeat(2) ?? "\n");
    const skipped = continued ? text.search(/\S/) + Number(text.trimStart().startsWith(resumes)) : 0;
    this.inSql ||= /\bEXEC\s+SQL\b/i.test(text);
    const { end, quote } = scan(text.slice(skipped), this.quote, this.inSql);
    const piece = { text: text.slice(skipped, skipped + end), line, column: column + skipped };
    this.quote = quote;
    this.inSql &&= !/\bEND-EXEC\b/i.test(piece.text);
    this.debugs ||= /\bDEBUGGING\s+MODE\b/i.test(piece.text.replace(/["'].*/, ""));
    if (continued) continued.pieces.push(piece);
    else code.push({ pieces: [piece], conditional: this.conditions > 0 });
  }
}

/** Sorts a file's lines into code and comments, by the rules of its reference format. */
export function layoutOf(text: string): SourceLines {
  // Files that came from a mainframe often end in the old end-of-file character.
  const lines = text.replaceAll("\x1a", " ").split("\n");
  const reader = new LayoutReader(guessFormat(lines));
  for (const [index, line] of lines.entries()) reader.read(line, index + 1);
  return reader.layout;
}
