import { append } from "../../model/collections.ts";
import { type Grounding, restingOn, withFallbacks } from "../../model/grounding.ts";
import { type Column, tableKey, type UnmatchedUse } from "../../model/services.ts";
import { ofKind, type SavedDetection, type SavedNode } from "../saved-detections.ts";
import type { KeyTarget } from "../table-shapes.ts";
import { isWhole, plain, shown } from "../text.ts";
import { type ColumnSource, type MergedColumn, mergeColumns } from "./columns.ts";
import { type Draft, type Drafts, groundingOf } from "./drafts.ts";
import { type Migrated, runMigrations } from "./migrations.ts";
import type { SchemaState, TableState } from "./schema-state.ts";
import type { Stores } from "./stores.ts";
import { Tables, withComputedNames } from "./table-names.ts";

/** Only a table that migrations made has `dropped`: the columns that it once had. */
type Declared = SavedDetection<"table"> & { dropped?: ReadonlySet<string> };

const DROPPED = "A migration drops it, but a model still declares it.";

const columnsOf = ({ columns }: TableState, state: SchemaState): ColumnSource["columns"] =>
  [...columns.values()].map(({ references, ...column }) => ({
    ...column,
    references: references?.table ? { ...references, table: state.finalNameOf(references.table) } : undefined,
  }));

const standingTables = (state: SchemaState): Declared[] =>
  [...state.tables.values()].flatMap((table): Declared[] => {
    if (!table.created) return [];
    const { by, at, fallbacks = [] } = table.created;
    const { rule, technology, grounding, test } = by;
    const shape = { columns: columnsOf(table, state), dropped: table.droppedColumns };
    return [{ is: "table", name: plain(table.name, ...fallbacks), ...shape, at, rule, technology, grounding, test }];
  });

/** A name that follows a convention is no assumption once a schema states it too. */
function confirmed(tables: Declared[]): Declared[] {
  const stated = new Set(
    tables.flatMap(({ name, dropped }) => (dropped && name.fallbacks.length === 0 ? tableKey(name.value) : [])),
  );
  return tables.map((table) => {
    const fallbacks = table.name.fallbacks.filter((each) => each !== "conventional-name");
    return stated.has(tableKey(table.name.value)) ? { ...table, name: { ...table.name, fallbacks } } : table;
  });
}

/** Puts together what is known of each table, and who uses it. */
class TableAssembly {
  private readonly ofModel = new Map<string, Draft[]>();
  /** Both by `mergeKey`. */
  private readonly first = new Map<string | undefined, Draft>();
  private readonly sources = new Map<string | undefined, ColumnSource[]>();

  constructor(
    private readonly tables: Tables,
    private readonly drafts: Drafts,
    private readonly migrated: Migrated,
  ) {}

  declare(table: Declared): void {
    const { drafts } = this;
    const { name, at, code, technology, columns = [], dropped } = table;
    const isGone = this.migrated.gone.has(tableKey(name.value));
    const grounding = withFallbacks(groundingOf(table, name), isGone ? ["dropped-table"] : []);
    const draft = this.tables.draft(name.value, drafts.homes.of(at.file), at, grounding, technology);
    if (isGone) draft.dispute = DROPPED;
    if (code) drafts.withCode("implements", code, draft.id, at, grounding);
    for (const model of table.models ?? []) append(this.ofModel, model.key, draft);
    if (!this.first.has(draft.mergeKey)) this.first.set(draft.mergeKey, draft);
    append(this.sources, draft.mergeKey, { from: dropped ? "schema" : "model", columns, dropped, at, grounding });
  }

  private tablesOf(models: SavedNode[]): Draft[] {
    return models.flatMap(({ key }) => this.ofModel.get(key) ?? []);
  }

  /** Adds the columns that are said apart from their table's declaration. */
  amend(detections: SavedDetection<"columns">[]): void {
    for (const { models, columns, at, grounding } of detections)
      for (const { mergeKey } of this.tablesOf(models))
        append(this.sources, mergeKey, { from: "model", columns, at, grounding });
    for (const state of this.migrated.states) {
      for (const table of state.tables.values()) {
        if (!table.altered || table.created) continue;
        const { at, grounding } = table.altered;
        const { mergeKey } = this.tables.identify(table.name, this.drafts.homes.of(at.file));
        const columns = columnsOf(table, state);
        append(this.sources, mergeKey, { from: "alteration", columns, dropped: table.droppedColumns, at, grounding });
      }
    }
  }

  /** A name without a schema may mean a table in that of the key's own. */
  private targetOf({ table, models = [] }: KeyTarget<SavedNode>, from: Draft, file: string): Draft | undefined {
    const names = table ? [table, from.name.replace(/[^.]*$/, () => table)] : [];
    const named = names.map((name) => this.first.get(this.tables.identify(name, this.drafts.homes.of(file)).mergeKey));
    return this.tablesOf(models)[0] ?? named.find(Boolean);
  }

  private published(column: MergedColumn, table: Draft): Column {
    const { name, type, nullable, primaryKey, references, conventional, fields, keyed, at } = column;
    const target = references && this.targetOf(references, table, at.file);
    if (target && keyed) {
      const grounding = withFallbacks(keyed.grounding, conventional ? ["conventional-name"] : []);
      this.drafts.between("refers-to", table.id, target.id, keyed.at, grounding);
    }
    const written = references?.table;
    const isOutside = written && isWhole(plain(written)) && !this.migrated.gone.has(tableKey(written));
    const referenced = target?.id ?? (isOutside ? written : undefined);
    return {
      name,
      type,
      nullable: primaryKey ? false : nullable,
      primaryKey: primaryKey || undefined,
      references: referenced ? { table: referenced, column: references?.column } : undefined,
      conventional: conventional || undefined,
      fields: fields.length > 0 ? fields.toSorted() : undefined,
      ...at,
    };
  }

  addColumns(): void {
    for (const [key, draft] of this.first) {
      const columns = mergeColumns(this.sources.get(key) ?? []).map((column) => this.published(column, draft));
      if (columns.length > 0) draft.columns = columns;
    }
  }

  private leaveLoose(access: SavedDetection<"access">, reason: UnmatchedUse["reason"], text: string): void {
    const { table, by, at, rule, test } = access;
    const mode = "untold" in table && table.mayWrite ? undefined : access.mode;
    if (!test) this.drafts.looseEnds.push({ kind: "table", text, mode, reason, from: by.id, ...at, rule });
  }

  addAccess(access: SavedDetection<"access">): void {
    const { table, mode, by, through, at } = access;
    const { drafts, tables } = this;
    const link = (id: string, grounding: Grounding): void => drafts.withCode(mode, by, id, at, grounding, through);
    if ("untold" in table) this.leaveLoose(access, "untraced", table.untold);
    else if ("models" in table)
      for (const { id, grounding } of this.tablesOf(table.models)) link(id, restingOn([access.grounding, grounding]));
    else {
      const name = isWhole(table.name) ? table.name.value : tables.completionOf(table.name.value);
      const grounding = withFallbacks(groundingOf(access, table.name), isWhole(table.name) ? [] : ["partial-text"]);
      if (name === undefined) this.leaveLoose(access, "computed", shown(table.name));
      else if (this.migrated.gone.has(tableKey(name)) && !tables.isDeclared(name))
        this.leaveLoose(access, "dropped", name);
      else link(tables.add(name, drafts.homes.of(by.file), at, grounding), grounding);
    }
  }
}

/** Adds the tables that models and migrations leave standing, their columns and keys, and who reads and writes them. */
export function addTables(detections: SavedDetection[], drafts: Drafts, stores: Stores): Tables {
  const migrations = ofKind(detections, "migration");
  const migrated = runMigrations(migrations);
  // The models and queries in a migration are those of its own day.
  const history = new Set(migrations.flatMap(({ form, at }) => (form === "statement" ? [] : at.file)));
  const isCurrent = ({ at }: SavedDetection): boolean => !history.has(at.file);
  const all = confirmed(
    withComputedNames([...ofKind(detections, "table").filter(isCurrent), ...migrated.states.flatMap(standingTables)]),
  );
  const declared = all.filter(({ name }) => isWhole(name) && name.value !== "");
  for (const table of all)
    if (!isWhole(table.name)) drafts.unmatched("table", "computed", shown(table.name), table, table.code);
  const tables = new Tables(declared, drafts, stores);
  const assembly = new TableAssembly(tables, drafts, migrated);
  for (const table of declared) assembly.declare(table);
  assembly.amend(ofKind(detections, "columns").filter(isCurrent));
  assembly.addColumns();
  const changing = new Set(migrations.map(({ at }) => at.file).filter((file) => /migrat/i.test(file)));
  for (const access of ofKind(detections, "access"))
    if (isCurrent(access) && !changing.has(access.at.file)) assembly.addAccess(access);
  return tables;
}
