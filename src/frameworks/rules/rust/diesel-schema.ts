import { groupBy } from "../../../model/collections.ts";
import type { LinkedProgram, SourceFile } from "../../../model/linked.ts";
import type { Place } from "../../../model/services.ts";
import { locatorOf } from "../../readers/document.ts";
import { type ColumnShape, joinedColumns } from "../../table-shapes.ts";
import { callsIn } from "../shared/conventions.ts";

// Diesel's `table!` and `joinable!` have a syntax of their own, which is read from the text.

export interface DieselTable {
  /** The module that the macro makes for it. */
  module: string;
  name: string;
  columns: ColumnShape[];
  at: Place;
}

const TABLE =
  /\btable!\s*\{((?:\s*use\s[^;]*;|\s*#\[[^\]]*\])*)\s*(?:(\w+)\.)?(\w+)\s*(?:\(([^)]*)\))?\s*\{([^}]*)\}/dg;
const COLUMN = /((?:#\[[^\]]*\]\s*)*)\b(\w+)\s*->\s*([^,]+)/g;
const JOINABLE = /\bjoinable!\s*\(\s*(\w+)\s*->\s*(\w+)\s*\(\s*(\w+)/g;

const sqlName = (attributes = ""): string | undefined => /sql_name\s*=\s*"([^"]+)"/.exec(attributes)?.[1];

export function tablesIn(file: SourceFile, program: LinkedProgram): DieselTable[] {
  if (callsIn(program, file, "table").length === 0) return [];
  const text = (program.tree.text(file.path) ?? "").replace(/\/\/.*/g, (comment) => " ".repeat(comment.length));
  const locate = locatorOf(file.path, text);
  const tables = [...text.matchAll(TABLE)].map((match) => {
    const [, attributes, schema, module = "", keys = "id", body = ""] = match;
    const start = match.indices?.[5]?.[0] ?? 0;
    const columns = [...body.matchAll(COLUMN)].map(({ 1: marks = "", 2: name = "", 3: type = "", index }) => ({
      name: sqlName(marks) ?? name,
      type: type.trim().replace(/^Nullable<(.*)>$/, "$1"),
      nullable: type.startsWith("Nullable<"),
      primaryKey: keys.split(",").some((key) => key.trim() === name),
      at: locate(start + index + marks.length),
    }));
    return {
      module,
      name: [schema, sqlName(attributes) ?? module].filter(Boolean).join("."),
      columns,
      at: locate(start),
    };
  });
  const names = new Map(tables.map(({ module, name }) => [module, name]));
  const joins = groupBy(text.matchAll(JOINABLE), ([, child]) => child);
  return tables.map((table) => {
    const keys = joins
      .get(table.module)
      ?.map(([, , parent = "", name = ""]) => ({ name, references: { table: names.get(parent) } }));
    return { ...table, columns: joinedColumns([...table.columns, ...(keys ?? [])]) };
  });
}
