import { by, groupBy, unique } from "../../model/collections.ts";
import { tableKey } from "../../model/services.ts";
import { inDependencyOrder, type MigrationPlace, placeOfMigration } from "../readers/migration-paths.ts";
import type { SavedDetection } from "../saved-detections.ts";
import { SchemaState, type TableState } from "./schema-state.ts";

type Migration = SavedDetection<"migration">;

/** Rails writes these after every migration. */
const DUMP = /(schema\.rb|structure\.sql)$/;

/** All that one file does to the schema. */
interface MigrationFile extends MigrationPlace {
  parts: Migration[];
  first: Migration;
}

/** Where a tool's own rule has read a file, the statements that were met in it one by one say nothing more. */
function filesOf(migrations: Migration[]): MigrationFile[] {
  return [...groupBy(migrations, ({ at }) => at.file)].map(([path, all]) => {
    const whole = all.filter(({ form }) => form !== "statement");
    const parts = (whole.length > 0 ? whole : all).toSorted(by(({ at }) => at.line));
    const [first, place] = [parts[0] as Migration, placeOfMigration(path)];
    return { ...place, history: first.history ?? place.history, parts, first };
  });
}

function inRunOrder(steps: MigrationFile[]): MigrationFile[] {
  const byId = groupBy(steps, ({ first }) => first.id);
  return inDependencyOrder(
    steps.toSorted(
      by(
        ({ order }) => order,
        ({ first }) => first.at.file,
      ),
    ),
    ({ first }) => first.after?.flatMap((id) => byId.get(id) ?? []) ?? [],
  );
}

/** Whether a schema shows that a step has run: it has all that the step adds, which is something, and nothing that it drops. */
function reflects(schema: SchemaState, step: MigrationFile): boolean {
  const { tables, gone } = new SchemaState().run(step.parts);
  const adds = step.parts.some(({ changes }) => changes.some(({ does }) => /^(create|add|rename)/.test(does)));
  const agrees = ([key, { columns, droppedColumns }]: [string, TableState]): boolean => {
    const own = schema.tables.get(key)?.columns;
    return (
      !!own && [...columns.keys()].every((name) => own.has(name)) && ![...droppedColumns].some((name) => own.has(name))
    );
  };
  return adds && tables.size > 0 && [...tables].every(agrees) && ![...gone].some((key) => schema.tables.has(key));
}

/** A whole schema may be where the steps start, where they end, or anywhere between. Those that it lacks run on top of it. */
function replay(files: MigrationFile[]): SchemaState {
  const steps = inRunOrder(files.filter(({ first }) => first.form !== "schema"));
  const schemas = files.filter(({ first }) => first.form === "schema");
  const alone = new SchemaState().run(steps.flatMap(({ parts }) => parts));
  if (schemas.length === 0) return alone;
  const state = new SchemaState();
  for (const { parts } of schemas)
    for (const [key, table] of new SchemaState().run(parts).tables)
      if (!state.tables.get(key)?.created) state.tables.set(key, table);
  const isLatest = schemas.some(({ first }) => DUMP.test(first.at.file));
  const later = isLatest ? [] : steps.slice(steps.findLastIndex((step) => reflects(state, step)) + 1);
  state.run(later.flatMap(({ parts }) => parts));
  for (const key of alone.gone) if (!state.tables.has(key)) state.gone.add(key);
  return state;
}

export interface Migrated {
  /** One for each database, and for each of its dialects. */
  states: SchemaState[];
  /** The keys of the tables that some migration dropped, and that no database has in the end. */
  gone: Set<string>;
}

/** Runs the migrations of each database in order. A file can only drop what one of its own history made. */
export function runMigrations(migrations: Migration[]): Migrated {
  const states = [...groupBy(filesOf(migrations), ({ history }) => history).values()].flatMap((files) => {
    const dialects = unique(files.flatMap(({ dialect }) => dialect ?? []));
    if (dialects.length < 2) return replay(files);
    return dialects.map((own) => replay(files.filter(({ dialect = own }) => dialect === own)));
  });
  const gone = new Set(states.flatMap((state) => [...state.gone]));
  for (const { tables } of states)
    for (const { name, created } of tables.values()) if (created) gone.delete(tableKey(name));
  return { states, gone };
}
