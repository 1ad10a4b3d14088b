import type { Grounding } from "../../model/grounding.ts";
import { type Place, tableKey } from "../../model/services.ts";
import type { SavedDetection } from "../saved-detections.ts";
import { amended, type ColumnShape, type SchemaChange } from "../table-shapes.ts";

export interface TableState {
  name: string;
  /** Absent for a table that these migrations only alter. */
  created?: { by: SavedDetection<"migration">; at: Place; fallbacks: SchemaChange["fallbacks"] };
  /** The first change to such a table. */
  altered?: { at: Place; grounding: Grounding };
  /** By name in small letters. */
  columns: Map<string, ColumnShape>;
  droppedColumns: Set<string>;
}

const unqualified = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** PostgreSQL names a key after its table and column, unless it is given a name. */
function isKeyMeant({ name, references }: ColumnShape, change: SchemaChange & { does: "drop key" }): boolean {
  if (change.name) return change.name.toLowerCase() === name.toLowerCase();
  if (change.toTable) return tableKey(change.toTable) === tableKey(references?.table ?? "");
  const own = references?.constraint ?? `${unqualified(change.table)}_${name}_fkey`;
  return own.toLowerCase() === change.constraint?.toLowerCase();
}

function changeColumns(table: TableState, change: SchemaChange): void {
  const { columns, droppedColumns } = table;
  if (change.does === "add column" || change.does === "alter column") {
    const column = { ...change.column, at: change.column.at ?? change.at };
    const key = column.name.toLowerCase();
    const known = columns.get(key);
    columns.set(key, known ? amended(known, { ...column, at: known.at }) : column);
    droppedColumns.delete(key);
  } else if (change.does === "drop column") {
    columns.delete(change.name.toLowerCase());
    droppedColumns.add(change.name.toLowerCase());
  } else if (change.does === "rename column" && change.name !== change.to) {
    const [old, next] = [change.name.toLowerCase(), change.to.toLowerCase()];
    const column = { ...(columns.get(old) ?? columns.get(next)), name: change.to, at: change.at };
    table.columns = new Map([...columns].map(([key, each]) => [key === old ? next : key, each]));
    table.columns.set(next, column);
    droppedColumns.add(old).delete(next);
  } else if (change.does === "drop key" || change.does === "drop primary key") {
    const isPrimary = change.does === "drop primary key" || /_pkey$/i.test(change.constraint ?? "");
    for (const [key, column] of columns) {
      if (isPrimary) columns.set(key, { ...column, primaryKey: undefined });
      else if (isKeyMeant(column, change)) columns.set(key, { ...column, references: undefined });
    }
  }
}

/** A database, as migrations leave it. */
export class SchemaState {
  readonly tables = new Map<string, TableState>();
  /** The keys of the tables that were dropped or renamed, and not made again. */
  readonly gone = new Set<string>();
  private readonly successors = new Map<string, string>();

  run(migrations: SavedDetection<"migration">[]): this {
    for (const migration of migrations) for (const change of migration.changes) this.apply(change, migration);
    return this;
  }

  /** What a table is called in the end. One that was renamed only to make way for a namesake gives its name to that. */
  finalNameOf(name: string): string {
    const seen = new Set<string>();
    let current = name;
    for (let key = tableKey(name); this.gone.has(key) && !seen.has(key); key = tableKey(current)) {
      seen.add(key);
      current = this.successors.get(key) ?? current;
    }
    return current;
  }

  private put(table: TableState): TableState {
    this.tables.set(tableKey(table.name), table);
    this.gone.delete(tableKey(table.name));
    return table;
  }

  private apply(change: SchemaChange, by: SavedDetection<"migration">): void {
    const { table: name, at, fallbacks } = change;
    const key = tableKey(name);
    const known = this.tables.get(key);
    const blank = (): TableState => ({ name, columns: new Map(), droppedColumns: new Set() });
    if (change.does === "create") {
      if (change.ifAbsent && known?.created) return;
      const table = this.put({ ...blank(), created: { by, at, fallbacks } });
      for (const column of change.columns) changeColumns(table, { does: "add column", column, table: name, at });
    } else if (change.does === "drop" || change.does === "rename") {
      const wasGone = this.gone.has(key);
      this.tables.delete(key);
      this.gone.add(key);
      if (change.does === "drop" || wasGone) return;
      // A table stays in its schema.
      const to = change.to.includes(".") ? change.to : name.replace(/[^.]*$/, () => change.to);
      this.successors.set(key, to);
      this.put({ ...(known ?? blank()), name: to, created: { by, at, fallbacks } });
    } else if (!this.gone.has(key))
      changeColumns(known ?? this.put({ ...blank(), altered: { at, grounding: by.grounding } }), change);
  }
}
