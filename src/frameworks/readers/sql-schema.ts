import type { Place } from "../../model/services.ts";
import {
  alterations,
  type ColumnShape,
  foreignKey,
  joinedColumns,
  type KeyTarget,
  primaryKey,
  redefinition,
  type SchemaChange,
  type TableChange,
} from "../table-shapes.ts";
import { type SqlToken, statementsOf, words } from "./sql-tokens.ts";

type Locate = (offset: number) => Place;

const AFTER_TYPE = words(
  `NOT NULL PRIMARY REFERENCES DEFAULT UNIQUE CHECK CONSTRAINT COLLATE GENERATED AS AUTO_INCREMENT AUTOINCREMENT IDENTITY COMMENT ON FIRST AFTER USING CHARSET FOREIGN KEY CODEC TTL MATERIALIZED ALIAS ENCODE ENABLE`,
);
const CONSTRAINTS = words("CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK FULLTEXT SPATIAL LIKE PARTITION PROJECTION");
const ACTIONS = words("ADD DROP ALTER MODIFY CHANGE RENAME");

/** Reads the tokens of one statement, or of one item of a list. */
class Cursor {
  private at = 0;

  constructor(private readonly tokens: SqlToken[]) {}

  peek(ahead = 0): SqlToken | undefined {
    return this.tokens[this.at + ahead];
  }

  keyword(ahead = 0): string {
    return this.peek(ahead)?.keyword ?? "";
  }

  next(): SqlToken | undefined {
    return this.tokens[this.at++];
  }

  /** Passes the first of these phrases that comes next, if one does. */
  takes(...phrases: string[]): boolean {
    const found = phrases
      .map((phrase) => phrase.split(" "))
      .find((phrase) => phrase.every((word, ahead) => this.keyword(ahead) === word));
    this.at += found?.length ?? 0;
    return found !== undefined;
  }

  /** The items between commas, up to the bracket that closes them or to the end. */
  items(): Cursor[] {
    const items: SqlToken[][] = [[]];
    for (let depth = 0, token = this.next(); token; token = this.next()) {
      if (token.keyword === "(") depth++;
      if (token.keyword === ")" && depth-- === 0) break;
      if (token.keyword === "," && depth === 0) items.push([]);
      else items.at(-1)?.push(token);
    }
    return items.map((tokens) => new Cursor(tokens));
  }

  bracketed(): Cursor[] {
    return this.takes("(") ? this.items() : [];
  }

  /** The names in the next brackets. An index's name or kind may come before those. */
  names(): string[] {
    while (this.peek()?.name) this.next();
    return this.bracketed().flatMap((item) => item.peek()?.name ?? []);
  }
}

/** The words of a type, and its lengths. The members of an `ENUM` are values, and are left out. */
function typeAt(cursor: Cursor): string | undefined {
  let type = "";
  for (let token = cursor.peek(); token; token = cursor.peek()) {
    const isCharset = token.keyword === "CHARACTER" && cursor.keyword(1) === "SET";
    if (token.keyword === "(") {
      const sizes = cursor.bracketed().map((item) => (item.peek(1) ? undefined : item.peek()?.digits));
      if (sizes.every(Boolean)) type += `(${sizes.join(",")})`;
    } else if (cursor.takes("[]")) type += "[]";
    else if (token.name && !AFTER_TYPE.has(token.keyword) && !isCharset) type += ` ${cursor.next()?.name}`;
    else break;
  }
  return type.includes("\0") ? undefined : type.trim() || undefined;
}

/** What follows `REFERENCES`. */
function targetAt(cursor: Cursor, constraint: string | undefined): [KeyTarget, string[]] {
  const table = cursor.next()?.name;
  return [{ table, constraint }, cursor.keyword() === "(" ? cursor.names() : []];
}

function columnAt(cursor: Cursor, locate: Locate): ColumnShape[] {
  const first = cursor.next();
  if (!first?.name) return [];
  const column: ColumnShape = { name: first.name, type: typeAt(cursor), nullable: true, at: locate(first.offset) };
  if (/^((SMALL|BIG)?SERIAL)$/i.test(column.type ?? "")) column.nullable = false;
  let constraint: string | undefined;
  while (cursor.peek()) {
    if (cursor.takes("NOT NULL")) column.nullable = false;
    else if (cursor.takes("PRIMARY KEY")) column.primaryKey = true;
    else if (cursor.takes("CONSTRAINT")) constraint = cursor.next()?.name;
    else if (cursor.takes("REFERENCES")) {
      const [target, [name]] = targetAt(cursor, constraint);
      column.references = { ...target, column: name };
    } else if (cursor.bracketed().length === 0) cursor.next();
  }
  return [column];
}

/** A column may be called `key` or `index`, and its type's brackets then hold a number. */
function isConstraint(cursor: Cursor): boolean {
  if (CONSTRAINTS.has(cursor.keyword())) return true;
  if (cursor.keyword() === "EXCLUDE") return /^(USING|\()$/.test(cursor.keyword(1));
  if (cursor.keyword() === "PERIOD") return cursor.keyword(1) === "FOR";
  if (!/^(KEY|INDEX)$/.test(cursor.keyword())) return false;
  return (
    cursor.keyword(1) === "(" || cursor.keyword(2) === "USING" || (cursor.keyword(2) === "(" && !!cursor.peek(3)?.name)
  );
}

/** What a constraint of the table says of its columns. */
function keysAt(cursor: Cursor): ColumnShape[] {
  const isNamed = cursor.takes("CONSTRAINT") && !CONSTRAINTS.has(cursor.keyword());
  const constraint = isNamed ? cursor.next()?.name : undefined;
  if (cursor.takes("PRIMARY KEY")) return primaryKey(cursor.names());
  const names = cursor.takes("FOREIGN KEY") ? cursor.names() : [];
  return cursor.takes("REFERENCES") ? foreignKey(names, ...targetAt(cursor, constraint)) : [];
}

function definitions(items: Cursor[], locate: Locate): ColumnShape[] {
  const keys = items.filter(isConstraint);
  const columns = items.filter((item) => !isConstraint(item));
  return joinedColumns([...columns.flatMap((item) => columnAt(item, locate)), ...keys.flatMap(keysAt)]);
}

/** Oracle puts several items in brackets after one verb. */
const oneOrMore = (cursor: Cursor): Cursor[] => (cursor.keyword() === "(" ? cursor.bracketed() : [cursor]);

function added(cursor: Cursor, locate: Locate): TableChange[] {
  const isColumn = cursor.takes("COLUMN");
  cursor.takes("IF NOT EXISTS");
  return oneOrMore(cursor).flatMap((item): TableChange[] =>
    !isColumn && isConstraint(item)
      ? alterations(keysAt(item))
      : columnAt(item, locate).map((column) => ({ does: "add column", column })),
  );
}

function dropped(cursor: Cursor): TableChange[] {
  if (cursor.takes("PRIMARY KEY")) return [{ does: "drop primary key" }];
  const isKey = cursor.takes("CONSTRAINT", "FOREIGN KEY");
  if (!isKey && !cursor.takes("COLUMN") && cursor.takes("INDEX", "KEY", "CHECK", "PARTITION", "PROJECTION")) return [];
  cursor.takes("IF EXISTS");
  return oneOrMore(cursor)
    .flatMap((item) => item.next()?.name ?? [])
    .map((name) => (isKey ? { does: "drop key", constraint: name } : { does: "drop column", name }));
}

function altered(cursor: Cursor, locate: Locate): TableChange[] {
  if (!cursor.takes("COLUMN") && cursor.takes("CONSTRAINT", "INDEX", "CHECK")) return [];
  // SQL Server gives the whole definition again.
  if (!/^(SET|DROP|TYPE|ADD|RESET|RESTART)$/.test(cursor.keyword(1))) return alterations(columnAt(cursor, locate));
  const name = cursor.next()?.name ?? "";
  if (cursor.takes("SET NOT NULL")) return alterations([{ name, nullable: false }]);
  if (cursor.takes("DROP NOT NULL")) return alterations([{ name, nullable: true }]);
  return cursor.takes("SET DATA TYPE", "TYPE") ? alterations([{ name, type: typeAt(cursor) }]) : [];
}

function renamed(cursor: Cursor): TableChange[] {
  if (!cursor.takes("COLUMN") && cursor.keyword(1) !== "TO") {
    if (cursor.takes("CONSTRAINT", "INDEX", "KEY")) return [];
    cursor.takes("TO", "AS");
    const to = cursor.next()?.name;
    return to ? [{ does: "rename", to }] : [];
  }
  cursor.takes("IF EXISTS");
  const [name, to] = [cursor.peek()?.name, cursor.peek(2)?.name];
  return name && to ? [{ does: "rename column", name, to }] : [];
}

function actionOf(verb: string, cursor: Cursor, locate: Locate): TableChange[] {
  if (verb === "ADD") return added(cursor, locate);
  if (verb === "DROP") return dropped(cursor);
  if (verb === "ALTER") return altered(cursor, locate);
  if (verb === "RENAME") return renamed(cursor);
  cursor.takes("COLUMN");
  if (verb === "MODIFY") return alterations(oneOrMore(cursor).flatMap((item) => columnAt(item, locate)));
  const name = verb === "CHANGE" ? cursor.next()?.name : undefined;
  return name ? columnAt(cursor, locate).flatMap((column) => redefinition(name, column)) : [];
}

function alteration(cursor: Cursor, locate: Locate): TableChange[] {
  cursor.takes("WITH CHECK", "WITH NOCHECK");
  let verb = "";
  return cursor.items().flatMap((item) => {
    // SQL Server lists several columns after one verb. MySQL's options, such as `ALGORITHM=INPLACE`, follow a comma too.
    const isOption =
      item.keyword(1) === "?" ||
      /^(ALGORITHM|LOCK|ENGINE|SET|OWNER|CONVERT|DEFAULT|VALIDATE|ENABLE|DISABLE)$/.test(item.keyword());
    if (ACTIONS.has(item.keyword())) verb = item.next()?.keyword ?? "";
    else if (isOption || !/^(ADD|DROP)$/.test(verb)) return [];
    return actionOf(verb, item, locate);
  });
}

function changesInStatement(tokens: SqlToken[], locate: Locate): SchemaChange[] {
  const noun = tokens.slice(0, 5).findIndex(({ keyword }) => keyword === "TABLE" || keyword === "VIEW");
  const before = tokens.slice(0, Math.max(noun, 0)).map(({ keyword }) => keyword);
  if (noun < 1 || before.some((keyword) => /^(TEMP(ORARY)?|TYPE|PUBLICATION|FUNCTION|\()$/.test(keyword))) return [];
  const cursor = new Cursor(tokens.slice(noun + 1));
  const ifAbsent = cursor.takes("IF NOT EXISTS");
  cursor.takes("IF EXISTS");
  cursor.takes("ONLY");
  const on = (token: SqlToken | undefined, changes: () => TableChange[]): SchemaChange[] =>
    token?.name ? changes().map((each) => ({ ...each, table: token.name as string, at: locate(token.offset) })) : [];
  switch (before[0]) {
    case "CREATE":
      return on(cursor.next(), () => [{ does: "create", ifAbsent, columns: definitions(cursor.bracketed(), locate) }]);
    case "ALTER":
      return on(cursor.next(), () => alteration(cursor, locate));
    case "DROP":
      return cursor.items().flatMap((item) => on(item.next(), () => [{ does: "drop" }]));
    case "RENAME":
      return cursor.items().flatMap((item) => on(item.next(), () => renamed(item)));
    default:
      return [];
  }
}

/** What some SQL does to tables and their columns, in any common dialect. `locate` gives the place of an offset. */
export function changesInSql(sql: string, locate: Locate): SchemaChange[] {
  if (!/\b(table|view)\b/i.test(sql)) return [];
  return Array.from(statementsOf(sql), (tokens) => changesInStatement(tokens, locate)).flat();
}
