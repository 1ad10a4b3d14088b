import { type SqlToken, statementsOf, words } from "./sql-tokens.ts";

export interface SqlTable {
  action: "reads" | "writes";
  /** Without quotes. It holds `\0` where the text did. */
  name: string;
  /** Where its name stands. */
  offset: number;
}

const LONGEST_COLUMN_LIST = 1000;

const STATEMENTS = words("SELECT WITH INSERT UPDATE DELETE REPLACE MERGE UPSERT CREATE TRUNCATE COPY EXPLAIN (");
const FILLERS = words("IF NOT EXISTS ONLY OR REPLACE ROLLBACK ABORT FAIL IGNORE LOW_PRIORITY LATERAL TABLE INTO");
const CLAUSES = words(
  "SELECT SET WHERE ON USING JOIN LEFT RIGHT INNER OUTER FULL CROSS NATURAL GROUP ORDER HAVING LIMIT UNION EXCEPT INTERSECT FOR VALUES RETURNING WINDOW OFFSET FETCH FROM WITH STDIN",
);
const CATALOGUES = /^(information_schema\.|pg_catalog\.|sys\.|pg_|sqlite_|dual$)/i;

/** The names that a statement gives its own subqueries. */
function subqueryNames(tokens: SqlToken[]): Set<string> {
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

const startsRows = ({ keyword }: SqlToken): boolean => keyword === "VALUES" || keyword === "SELECT";

/** What the keyword at a place does to the table after it. `verb` is the last one in the same brackets. */
function actionAt(tokens: SqlToken[], at: number, verb: string): SqlTable["action"] | undefined {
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
    // SQL Server and MySQL let `INTO` be left out.
    case "INSERT":
      return at === 0 && !tokens.some((each) => each.keyword === "INTO") && tokens.some(startsRows)
        ? "writes"
        : undefined;
    case "UPDATE":
      return /^(|\(|\))$/.test(before) && (at === 0 || before !== "") ? "writes" : undefined;
    case "TRUNCATE":
      return at === 0 ? "writes" : undefined;
    case "COPY":
      if (at > 0) return undefined;
      return tokens.some((each) => each.keyword === "TO") ? "reads" : "writes";
    default:
      return undefined;
  }
}

/** The names from a place on: one, or several with commas and aliases between them. */
function namesFrom(
  tokens: SqlToken[],
  start: number,
  { isList, mayCall }: { isList: boolean; mayCall: boolean },
): SqlToken[] {
  const found: SqlToken[] = [];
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

function tablesInStatement(tokens: SqlToken[]): SqlTable[] {
  // Where the start is put in from elsewhere, what is left tells a query by its `FROM`.
  const isHeadless = tokens[0]?.keyword === "\0" && /^(FROM|JOIN|LEFT|INNER)$/.test(tokens[1]?.keyword ?? "");
  if (!isHeadless && !STATEMENTS.has(tokens[0]?.keyword ?? "")) return [];
  const subqueries = subqueryNames(tokens);
  const verbs = [isHeadless ? "SELECT" : ""];
  return tokens.flatMap(({ keyword }, at) => {
    if (keyword === "(") verbs.push("");
    else if (keyword === ")" && verbs.length > 1) verbs.pop();
    else if (/^(SELECT|INSERT|DELETE|UPDATE|MERGE|UPSERT)$/.test(keyword) || (keyword === "REPLACE" && at === 0))
      verbs[verbs.length - 1] = keyword;
    const action = actionAt(tokens, at, verbs.at(-1) ?? "");
    if (!action) return [];
    const isList = keyword === "FROM" || keyword === "TRUNCATE";
    return namesFrom(tokens, at + 1, { isList, mayCall: action === "reads" && keyword !== "COPY" })
      .filter(({ name = "" }) => !subqueries.has(name.toLowerCase()) && !CATALOGUES.test(name))
      .map(({ name = "", offset }) => ({ action, name, offset }));
  });
}

/** The tables that some SQL reads and writes, in any common dialect. */
export function tablesInSql(sql: string): SqlTable[] {
  return Array.from(statementsOf(sql), tablesInStatement).flat();
}
