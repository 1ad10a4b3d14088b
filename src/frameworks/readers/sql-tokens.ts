import { Limit } from "../../model/limits.ts";

// SQL is read by its tokens and no grammar, since the text often has holes and placeholders that a parser would refuse.

export interface SqlToken {
  /** A word in capitals, a bracket, a comma or a semicolon. Empty for a quoted name, `?` for anything else. */
  keyword: string;
  name?: string;
  /** A whole number, as in the length of a type. */
  digits?: string;
  offset: number;
}

const PART = String.raw`(?:"[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\n]{1,256}\]|[\p{L}_\0][\p{L}\p{N}_$\0]*)`;
/** A piece that is put in before a clause is no part of the clause's keyword. */
const GAP = String.raw`\0(?=(?:FROM|from|JOIN|LEFT|INNER|WHERE|SELECT|UNION)\s)`;
const TOKEN = new RegExp(
  String.raw`--[^\n]*|/\*[\s\S]*?(?:\*/|$)|(?<text>'[^']*(?:'|$)|\$(?<tag>\w*)\$[\s\S]*?(?:\$\k<tag>\$|$)|[:@$%#?{]+\w*)|(?<digits>\d+)|(?<name>${GAP}|${PART}(?:\.${PART}){0,8})|(?<mark>[(),;]|\[\])|\S`,
  "gu",
);

/** The rows of a dump make a statement longer, but name no tables, so to leave them out cuts nothing. */
const STATEMENT_LENGTH = new Limit(20_000, "tokens in an SQL statement", "tables that it names later are missing");

function tokenOf({ 0: written, index: offset, groups = {} }: RegExpExecArray): SqlToken {
  if (!groups.name) return { keyword: groups.mark ?? "?", digits: groups.digits, offset };
  const name = written.replace(/["`[\]]/g, "");
  return { keyword: name === written ? written.toUpperCase() : "", name, offset };
}

export function* statementsOf(sql: string): Iterable<SqlToken[]> {
  let tokens: SqlToken[] = [];
  for (const match of sql.matchAll(TOKEN)) {
    if (/^(;|go)$/i.test(match[0])) {
      yield tokens;
      tokens = [];
    } else if (tokens.length >= STATEMENT_LENGTH.most) {
      if (/^(from|join)$/i.test(match[0])) STATEMENT_LENGTH.report();
    } else if (!/^(--|\/\*)/.test(match[0])) tokens.push(tokenOf(match));
  }
  yield tokens;
}

export const words = (list: string): Set<string> => new Set(list.split(" "));
