import { type SyntaxProblem, unclosed } from "../../model/syntax-checks.ts";

// A script doesn't say its dialect, and dialects differ in what ends a string. Each way to quote is tried until one
// closes everything.

const quoted = (quote: string): string => `${quote}[^${quote}]*${quote}`;
const escaped = (quote: string): string => String.raw`${quote}[^${quote}\\]*(?:\\[^][^${quote}\\]*)*${quote}`;

/** Also a client's commands, a template's comments, and the rows that follow a `COPY` in a dump. */
const COMMENTS = String.raw`--.*|/\*[^]*?\*/|^[ \t]*\\.*|\{#.*?#\}|(?<=\bfrom stdin;\r?\n)[^]*?(?:^\\\.|(?![^]))`;
/** Those of MySQL, Snowflake and SQL*Plus, which are code elsewhere. */
const OTHER_COMMENTS = String.raw`#.*|//.*|^[ \t]*(?:prompt|rem|remark)[ \t].*`;
const PREFIXED_TEXTS = String.raw`e${escaped("'")}|n?q'(?:\[.*?\]|\{.*?\}|\(.*?\)|<.*?>|!.*?!)'`;
const DOLLAR_TEXT = String.raw`\$(?<tag>\w*)\$[^]*?\$\k<tag>\$`;
/** Where these stand, dollars end statements or start directives, and quote nothing. */
const OTHER_DOLLARS = /^[ \t]*delimiter[ \t]|\$if\s/im;

interface Dialect {
  comments: string;
  texts: string;
  names: string;
}

const TRIPLE = `'''[^]*?'''|"""[^]*?"""`;
const DIALECTS: Dialect[] = [
  { comments: COMMENTS, texts: quoted("'"), names: quoted('"') },
  { comments: `${COMMENTS}|${OTHER_COMMENTS}`, texts: quoted("'"), names: quoted('"') },
  { comments: `${COMMENTS}|${OTHER_COMMENTS}`, texts: escaped("'"), names: escaped('"') },
  { comments: `${COMMENTS}|${OTHER_COMMENTS}`, texts: `${TRIPLE}|${escaped("'")}`, names: escaped('"') },
];

function tokensOf({ comments, texts, names }: Dialect, hasDollarTexts: boolean): RegExp {
  const text = `(?<text>${PREFIXED_TEXTS}|${texts}${hasDollarTexts ? `|${DOLLAR_TEXT}` : ""})`;
  const name = String.raw`(?<name>${names}|${quoted("`")})|\[[\p{L}_][^\]\n]{0,256}\]`;
  const word = String.raw`[\p{L}_][\p{L}\p{N}_${hasDollarTexts ? "$" : ""}]*`;
  const dollars = hasDollarTexts ? String.raw`|\$\w*\$)` : String.raw`)|(?<end>\$\$+|^[ \t]*delimiter[ \t].*)`;
  return new RegExp(
    String.raw`(?<comment>${comments})|${text}|${name}|(?<opening>['"\x60]|/\*${dollars}|${word}`,
    "gimu",
  );
}

export interface Script {
  /** What any dialect reads alike: no comments, empty strings, and every name at its offset. */
  sql: string;
  flaw?: SyntaxProblem;
}

function readAs(written: string, tokens: RegExp): Script {
  const pieces: string[] = [];
  let copied = 0;
  let flaw: SyntaxProblem | undefined;
  const replace = (start: number, end: number, by: string): void => {
    pieces.push(written.slice(copied, start), by.padEnd(end - start));
    copied = tokens.lastIndex = end;
  };
  for (let match = tokens.exec(written); match; match = tokens.exec(written)) {
    const { 0: token, index, groups: { comment, text, name, opening, end } = {} } = match;
    const after = index + token.length;
    // A quote that was left open seems to end lines later, at the start of the next string.
    const runsOn =
      /['"`]$/.test(text ?? name ?? "") && token.includes("\n") && /[\p{L}\p{N}]/u.test(written[after] ?? "");
    if (opening || runsOn) {
      flaw ??= unclosed(opening ?? "'", index);
      // A quote costs the rest of its line. Nothing shows where a comment or a function's body was meant to end.
      const lineEnd = /^[/$]/.test(token) ? -1 : written.indexOf("\n", index);
      replace(index, lineEnd < 0 ? written.length : lineEnd, ";");
    } else if (comment || text || end) replace(index, after, text ? "''" : end ? ";" : "");
    // A name of several lines, or with escapes, is a string of MySQL.
    else if (name && /[\\\n]/.test(name)) replace(index, after, "''");
  }
  return { sql: pieces.join("") + written.slice(copied), flaw };
}

/** A file of SQL, in the dialect that reads furthest into it. */
export function readScript(written: string): Script {
  const hasDollarTexts = !OTHER_DOLLARS.test(written);
  let best: Script | undefined;
  for (const dialect of DIALECTS) {
    const script = readAs(written, tokensOf(dialect, hasDollarTexts));
    if (!script.flaw) return script;
    if (script.flaw.offset > (best?.flaw?.offset ?? -1)) best = script;
  }
  return best as Script;
}
