import type { Fallback } from "../model/grounding.ts";
import type { Place } from "../model/services.ts";

// What SQL, a migration or a model says of a table's columns, before any of it is put together.

/** The table that a key leads to, by its name or by its models. */
export interface KeyTarget<Model = never> {
  table?: string;
  models?: Model[];
  column?: string;
  /** The name by which a later migration may drop the key. */
  constraint?: string;
}

/** Whatever is absent was not said. */
export interface ColumnShape<Model = never> {
  name: string;
  type?: string;
  nullable?: boolean;
  primaryKey?: boolean;
  references?: KeyTarget<Model>;
  /** Only a convention says that it is there under this name, so it gives way to a schema that lacks it. */
  conventional?: boolean;
  /** The id of the model's field that stands for it. */
  field?: string;
  /** By default where its table, or the change, stands. */
  at?: Place;
}

export type TableChange =
  | { does: "create"; columns: ColumnShape[]; ifAbsent?: boolean }
  | { does: "drop" }
  | { does: "rename"; to: string }
  | { does: "add column" | "alter column"; column: ColumnShape }
  | { does: "drop column"; name: string }
  | { does: "rename column"; name: string; to: string }
  /** A foreign key goes by whichever of these the tool knows. */
  | { does: "drop key"; constraint?: string; name?: string; toTable?: string }
  | { does: "drop primary key" };

/** One step of a migration. A name holds `HOLE` where it is computed. */
export type SchemaChange = TableChange & { table: string; at: Place; fallbacks?: Fallback[] };

/** A column with all that a later word on it says. */
export function amended<Model>(column: ColumnShape<Model>, later: Partial<ColumnShape<Model>>): ColumnShape<Model> {
  const said = Object.entries(later).filter(([, value]) => value !== undefined);
  return { ...column, ...Object.fromEntries(said) };
}

/** Merges what is said of each column, such as its definition and a key declared apart, in order of first mention. */
export function joinedColumns<Model>(words: ColumnShape<Model>[]): ColumnShape<Model>[] {
  const columns = new Map<string, ColumnShape<Model>>();
  for (const word of words) {
    const known = columns.get(word.name.toLowerCase());
    columns.set(word.name.toLowerCase(), known ? amended(known, { ...word, name: known.name, at: known.at }) : word);
  }
  return [...columns.values()];
}

/** The words on columns that a foreign key of one or more columns amounts to. */
export const foreignKey = <Model = never>(
  names: string[],
  target: KeyTarget<Model>,
  targets: string[] = [],
): ColumnShape<Model>[] => names.map((name, at) => ({ name, references: { ...target, column: targets[at] } }));

export const primaryKey = (names: string[]): ColumnShape[] => names.map((name) => ({ name, primaryKey: true }));

export const alterations = (columns: ColumnShape[]): TableChange[] =>
  columns.map((column) => ({ does: "alter column", column }));

export const additions = (columns: ColumnShape[]): TableChange[] =>
  columns.map((column) => ({ does: "add column", column }));

/** A column that is defined anew, perhaps under another name. */
export const redefinition = (name: string, column: ColumnShape): TableChange[] => [
  { does: "rename column", name, to: column.name },
  { does: "alter column", column },
];
