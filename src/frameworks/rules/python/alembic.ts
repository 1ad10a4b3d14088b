import type { Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { arg, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import {
  additions,
  alterations,
  foreignKey,
  primaryKey,
  redefinition,
  type SchemaChange,
  type TableChange,
} from "../../table-shapes.ts";
import { flagOf, typeNamedBy } from "../shared/columns.ts";
import { wordsOf } from "../shared/conventions.ts";
import { callsRunBy, changesInText, changesTo } from "../shared/migrations.ts";
import { PYTHON_FILE } from "./picks.ts";
import { inSchema } from "./sqlalchemy.ts";
import { columnMadeBy, columnsGivenTo } from "./sqlalchemy-columns.ts";

/** Gives an operation's arguments after its table, by their places and keywords. */
type Arguments = (position: number, keyword: string) => TracedValues;

function alteredColumn(site: Site, given: Arguments): TableChange[] {
  const name = stringOf(given(0, "column_name")) ?? "";
  return redefinition(name, {
    name: stringOf(site.option("new_column_name")) ?? name,
    type: typeNamedBy(site.option("type_")),
    nullable: flagOf(site.option("nullable")),
  });
}

const OPERATIONS: Record<string, (site: Site, given: Arguments) => TableChange[]> = {
  create_table: (site) => [{ does: "create", columns: columnsGivenTo(site) }],
  drop_table: () => [{ does: "drop" }],
  rename_table: (_, given) => wordsOf(given(0, "new_table_name")).map((to) => ({ does: "rename", to })),
  add_column: (_, given) => additions(originsOf(given(0, "column")).map((made) => columnMadeBy(made))),
  drop_column: (_, given) => wordsOf(given(0, "column_name")).map((name) => ({ does: "drop column", name })),
  alter_column: alteredColumn,
  create_primary_key: (_, given) => alterations(primaryKey(wordsOf(given(0, "columns")))),
  create_foreign_key(site, given) {
    const target = { table: stringOf(given(0, "referent_table")), constraint: stringOf(site.args[0]) };
    return alterations(foreignKey(wordsOf(given(1, "local_cols")), target, wordsOf(given(2, "remote_cols"))));
  },
  drop_constraint: (site) =>
    wordsOf(arg(0, "constraint_name")(site)).map((constraint) => ({ does: "drop key", constraint })),
};

/** These take the constraint's name before the table's. */
const NAMES_CONSTRAINT = /_(key|constraint)$/;

/** A batch's operations leave out the table, which its `with` statement names. */
function batchOf(site: Site, before: Site[]): Site | undefined {
  const isBatch = ({ name }: Site): boolean => name === "batch_alter_table";
  if (site.paths.includes(`alembic.op.${site.name}`)) return undefined;
  return originsOf(site.receiver).find(isBatch) ?? before.findLast(isBatch);
}

function changesOf(site: Site, at: number, calls: Site[]): SchemaChange[] {
  if (/^(execute|exec_driver_sql)$/.test(site.name)) {
    const text = originsOf(site.args[0] ?? []).find(({ name }) => name === "text" || name === "DDL");
    return changesInText((text ?? site).args[0], site);
  }
  const operation = Object.hasOwn(OPERATIONS, site.name) ? OPERATIONS[site.name] : undefined;
  const batch = operation && batchOf(site, calls.slice(0, at));
  if (!operation || !(batch || isFrom(site.paths, "alembic"))) return [];
  const first = Number(NAMES_CONSTRAINT.test(site.name));
  const table = batch ? arg(0, "table_name")(batch) : arg(first, "table_name", "old_table_name", "source_table")(site);
  const given: Arguments = (position, keyword) => arg(first + (batch ? 0 : 1) + position, keyword)(site);
  return changesTo(inSchema((batch ?? site).option("schema"), table), site, operation(site, given));
}

/** With several databases, `upgrade` looks up a function for each by its name. */
function revision(file: SourceFile): Detection[] {
  const upgrades = file.symbols.filter(
    ({ name, kind, parent }) => kind === "function" && !parent && /^upgrade(_|$)/.test(name),
  );
  const id = upgrades.length > 0 ? stringOf(file.exported("revision")) : undefined;
  if (upgrades.length === 0 || (id === undefined && !isFrom(file.imports, "alembic"))) return [];
  const entered = new Set<(typeof upgrades)[number]>();
  const calls = upgrades
    .toSorted((a, b) => Number(b.name === "upgrade") - Number(a.name === "upgrade"))
    .flatMap((upgrade) => callsRunBy(upgrade, entered));
  const changes = calls.flatMap((site, at) => site.turns().flatMap((turn) => changesOf(turn, at, calls)));
  const after = wordsOf([...file.exported("down_revision"), ...file.exported("depends_on")]);
  return [{ is: "migration", form: "step", id, after, changes }];
}

export const alembic: Framework = {
  id: "alembic",
  label: "Alembic",
  docs: "https://alembic.sqlalchemy.org/en/latest/ops.html",
  uses: ["alembic"],
  rules: [{ id: "table", file: PYTHON_FILE, emit: revision }],
};
