import { Limit } from "../../model/limits.ts";

export interface SqlTable {
  action: "reads" | "writes" | "creates" | "alters" | "drops";
  /** Without quotes. It holds `\0` where the text did. */
  name: string;
  /** Where its name stands. */
  offset: number;
}

interface Token {
  /** A word in capitals, a bracket, a comma or a semicolon. Empty for a quoted name, `?` for anything else. */
  keyword: string;
  name?: string;
  offset: number;
}

const PART = String.raw`(?:"[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\n]{1,256}\]|[\p{L}_\0][\p{L}\p{N}_$\0]*)`;
const TOKEN = new RegExp(
  String.raw`--[^\n]*|/\*[\s\S]*?(?:\*/|$)|(?<text>'[^']*(?:'|$)|\$(?<tag>\w*)\$[\s\S]*?(?:\$\k<tag>\$|$)|[:@$%#?{]+\w*)|(?<name>${PART}(?:\.${PART}){0,8})|(?<mark>[(),;])|\S`,
  "gu",
);

/** The rows of a dump make a statement longer, but name no tables, so to leave them out cuts nothing. */
const STATEMENT_LENGTH = new Limit(20_000, "tokens in an SQL statement", "tables that it names later are missing");
const LONGEST_COLUMN_LIST = 1000;

function tokenOf({ 0: written, index: offset, groups = {} }: RegExpExecArray): Token {
  if (!groups.name) return { keyword: groups.mark ?? "?", offset };
  const name = written.replace(/["`[\]]/g, "");
  return { keyword: name === written ? written.toUpperCase() : "", name, offset };
}

function* statementsOf(sql: string): Iterable<Token[]> {
  let tokens: Token[] = [];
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

const words = (list: string): Set<string> => new Set(list.split(" "));

const STATEMENTS = words(
  "SELECT WITH INSERT UPDATE DELETE REPLACE MERGE UPSERT CREATE ALTER DROP TRUNCATE RENAME COPY EXPLAIN (",
);
const FILLERS = words("IF NOT EXISTS ONLY OR REPLACE ROLLBACK ABORT FAIL IGNORE LOW_PRIORITY LATERAL TABLE INTO");
const CLAUSES = words(
  "SELECT SET WHERE ON USING JOIN LEFT RIGHT INNER OUTER FULL CROSS NATURAL GROUP ORDER HAVING LIMIT UNION EXCEPT INTERSECT FOR VALUES RETURNING WINDOW OFFSET FETCH FROM WITH STDIN",
);
const CATALOGUES = /^(information_schema\.|pg_catalog\.|sys\.|pg_|sqlite_|dual$)/i;

/** The names that a statement gives its own subqueries. */
function subqueryNames(tokens: Token[]): Set<string> {
  const names = new Set<string>();
  for (const [at, { keyword }] of tokens.entries()) {
    if (keyword !== "AS" || !/^(\(|MATERIALIZED|NOT)$/.test(tokens[at + 1]?.keyword ?? "")) continue;
    let before = at - 1;
    if (tokens[before]?.keyword === ")")
      while (before > Math.max(at - LONGEST_COLUMN_LIST, 0) && tokens[before--]?.keyword !== "(");
    if (/^(WITH|RECURSIVE|,)$/.test(tokens[before - 1]?.keyword ?? ""))
      names.add(tokens[before]?.name?.toLowerCase() ?? "");
  }
  return names;
}

/** What the keyword at a place does to the table after it. `verb` is the last one in the same brackets. */
function actionAt(tokens: Token[], at: number, verb: string): SqlTable["action"] | undefined {
  const [keyword, before] = [tokens[at]?.keyword, tokens[at - 1]?.keyword ?? ""];
  switch (keyword) {
    case "FROM":
      // `EXTRACT(year FROM day)` and `IS DISTINCT FROM` name no table.
      if (!/^(SELECT|DELETE|UPDATE)$/.test(verb) || before === "DISTINCT") return undefined;
      return before === "DELETE" ? "writes" : "reads";
    case "JOIN":
      return "reads";
    case "USING":
      return /^(DELETE|MERGE)$/.test(verb) ? "reads" : undefined;
    case "INTO":
      return /^(INSERT|REPLACE|MERGE|UPSERT)$/.test(verb) ? "writes" : undefined;
    case "UPDATE":
      return /^(|\(|\))$/.test(before) && (at === 0 || before !== "") ? "writes" : undefined;
    case "TRUNCATE":
      return at === 0 ? "writes" : undefined;
    case "COPY":
      if (at > 0) return undefined;
      return tokens.some((each) => each.keyword === "TO") ? "reads" : "writes";
    case "TABLE":
    case "VIEW":
      if (at > 4 || tokens.slice(0, at).some((each) => /^TEMP(ORARY)?$/.test(each.keyword))) return undefined;
      return ({ CREATE: "creates", ALTER: "alters", DROP: "drops" } as const)[tokens[0]?.keyword as "CREATE"];
    default:
      return undefined;
  }
}

/** The names from a place on: one, or several with commas and aliases between them. */
function namesFrom(
  tokens: Token[],
  start: number,
  { isList, mayCall }: { isList: boolean; mayCall: boolean },
): Token[] {
  const found: Token[] = [];
  for (let at = start; ; at++) {
    while (FILLERS.has(tokens[at]?.keyword ?? "")) at++;
    const token = tokens[at++];
    if (!token?.name || CLAUSES.has(token.keyword) || (mayCall && tokens[at]?.keyword === "(")) return found;
    found.push(token);
    if (tokens[at]?.keyword === "AS") at++;
    if (tokens[at]?.name && !CLAUSES.has(tokens[at]?.keyword ?? "")) at++;
    if (!isList || tokens[at]?.keyword !== ",") return found;
  }
}

/** `RENAME TABLE a TO b, c TO d`, or `ALTER TABLE a RENAME TO b`. */
function renaming(tokens: Token[]): SqlTable[] | undefined {
  const [verb, noun] = tokens.map(({ keyword }) => keyword);
  const renamed = tokens.flatMap(({ keyword }, at): SqlTable[] => {
    const isAltered = verb === "ALTER" && tokens[at - 1]?.keyword === "RENAME";
    if (keyword !== "TO" || noun !== "TABLE" || !(verb === "RENAME" || isAltered)) return [];
    const [old, next] = [tokens[at - (isAltered ? 2 : 1)], tokens[at + 1]];
    if (!old?.name || !next?.name) return [];
    return [
      { action: "drops", name: old.name, offset: old.offset },
      { action: "creates", name: next.name, offset: next.offset },
    ];
  });
  return renamed.length > 0 ? renamed : undefined;
}

function tablesInStatement(tokens: Token[]): SqlTable[] {
  if (!STATEMENTS.has(tokens[0]?.keyword ?? "")) return [];
  const renamed = renaming(tokens);
  if (renamed) return renamed;
  const subqueries = subqueryNames(tokens);
  const verbs = [""];
  return tokens.flatMap(({ keyword }, at) => {
    if (keyword === "(") verbs.push("");
    else if (keyword === ")" && verbs.length > 1) verbs.pop();
    else if (/^(SELECT|INSERT|DELETE|UPDATE|MERGE|UPSERT)$/.test(keyword) || (keyword === "REPLACE" && at === 0))
      verbs[verbs.length - 1] = keyword;
    const action = actionAt(tokens, at, verbs.at(-1) ?? "");
    if (!action) return [];
    const isList = keyword === "FROM" || action === "drops" || keyword === "TRUNCATE";
    return namesFrom(tokens, at + 1, { isList, mayCall: action === "reads" && keyword !== "COPY" })
      .filter(({ name = "" }) => !subqueries.has(name.toLowerCase()) && !CATALOGUES.test(name))
      .map(({ name = "", offset }) => ({ action, name, offset }));
  });
}

/**
 * The tables that some SQL names, in any common dialect. It reads tokens and no grammar, since the text often has
 * holes and placeholders that a parser would refuse.
 */
export function tablesInSql(sql: string): SqlTable[] {
  return Array.from(statementsOf(sql), tablesInStatement).flat();
}
