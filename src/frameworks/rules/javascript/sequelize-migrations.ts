import type { Site, SourceFile } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import {
  additions,
  alterations,
  foreignKey,
  primaryKey,
  type SchemaChange,
  type TableChange,
} from "../../table-shapes.ts";
import { entryOf, wordsOf } from "../shared/conventions.ts";
import { callsRunBy, changesInText, changesTo } from "../shared/migrations.ts";
import { columnOf, columnsOf, tableNamedBy } from "./sequelize-columns.ts";

function constraintIn({ args: [, options = []] }: Site): TableChange[] {
  const [kind, fields] = [stringOf(entryOf(options, "type"))?.toLowerCase(), wordsOf(entryOf(options, "fields"))];
  if (kind === "primary key") return alterations(primaryKey(fields));
  const references = entryOf(options, "references");
  const target = {
    table: stringOf(tableNamedBy(entryOf(references, "table"))),
    constraint: stringOf(entryOf(options, "name")),
  };
  return kind === "foreign key" ? alterations(foreignKey(fields, target, wordsOf(entryOf(references, "field")))) : [];
}

function operationAt(site: Site): TableChange[] {
  const [, second = [], third = []] = site.args;
  const name = stringOf(second) ?? "";
  switch (site.name) {
    case "createTable":
      return [{ does: "create", columns: columnsOf(second) }];
    case "dropTable":
      return [{ does: "drop" }];
    case "renameTable":
      return name ? [{ does: "rename", to: name }] : [];
    case "addColumn":
      return additions(columnOf(name, third));
    case "changeColumn":
      return alterations(columnOf(name, third));
    case "removeColumn":
      return [{ does: "drop column", name }];
    case "renameColumn":
      return wordsOf(third).map((to) => ({ does: "rename column", name, to }));
    case "addConstraint":
      return constraintIn(site);
    default:
      return site.name === "removeConstraint" ? [{ does: "drop key", constraint: name }] : [];
  }
}

function changesOf(site: Site): SchemaChange[] {
  if (site.name === "query") return changesInText(site.args[0], site);
  const isOperation = /^[a-z]+(Table|Column|Constraint)$/.test(site.name) && site.receiver.length > 0;
  return isOperation ? changesTo(tableNamedBy(site.args[0]), site, operationAt(site)) : [];
}

/** The tool hands a migration its query interface, so what tells one is its folder, its `up`, and that interface's name. */
export function sequelizeMigration(file: SourceFile): Detection[] {
  const calls = callsRunBy(codeOf(file.exported("up"))[0]);
  const isOnInterface = ({ receiver }: Site): boolean =>
    receiver.some(({ writtenAs, paths }) => /queryInterface|\bqi\b/i.test([...writtenAs, ...paths].join(" ")));
  return calls.some(isOnInterface) ? [{ is: "migration", form: "step", changes: calls.flatMap(changesOf) }] : [];
}
