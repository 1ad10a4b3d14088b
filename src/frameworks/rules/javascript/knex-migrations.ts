import type { Site, SourceFile } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import {
  additions,
  alterations,
  type KeyTarget,
  primaryKey,
  type SchemaChange,
  type TableChange,
} from "../../table-shapes.ts";
import { wordsOf } from "../shared/conventions.ts";
import {
  callsRunBy,
  changesInText,
  changesTo,
  creation,
  type Definition,
  definitionsAmong,
  inLineOrder,
  modifierOf,
} from "../shared/migrations.ts";

const TYPES =
  /^((big)?(increments|integer|int)|(tiny|small|medium)int|string|text|float|double|decimal|boolean|date|datetime|time|timestamp|binary|enum?|jsonb?|uuid|specificType|geometry|geography|point)$/i;

/** `references("users.id")`, or `references("id").inTable("users")`. */
function targetOf(definition: Definition): KeyTarget | undefined {
  const [, table, column] =
    /^(?:(.+)\.)?(.+)$/.exec(stringOf(modifierOf(definition, "references")?.args[0]) ?? "") ?? [];
  const named = table ?? stringOf((modifierOf(definition, "inTable") ?? modifierOf(definition, "on"))?.args[0]);
  return named ? { table: named, column } : undefined;
}

function changesOfDefinition(definition: Definition): TableChange[] {
  const [head] = definition;
  const { name } = head;
  const [own, all] = [wordsOf(head.args[0] ?? []), head.args.flatMap(wordsOf)];
  const isKey = /increments$/i.test(name);
  if (TYPES.test(name)) {
    const [nullable, references] = [
      !modifierOf(definition, "notNullable") && !modifierOf(definition, "notNull"),
      targetOf(definition),
    ];
    const primaryKey = isKey || !!modifierOf(definition, "primary") || undefined;
    return additions([
      { name: own[0] ?? (isKey ? "id" : ""), type: name, nullable, primaryKey, references, at: placeOf(head) },
    ]);
  }
  const stamps = ["created_at", "updated_at"];
  if (name === "timestamps") return additions(stamps.map((each) => ({ name: each, type: "timestamp" })));
  if (name === "primary") return alterations(primaryKey(own));
  if (name === "foreign") return alterations(own.map((each) => ({ name: each, references: targetOf(definition) })));
  if (name === "dropForeign") return own.map((each) => ({ does: "drop key", name: each }));
  if (name === "renameColumn") return all.slice(1).map((to) => ({ does: "rename column", name: all[0] ?? "", to }));
  const dropped = name === "dropTimestamps" ? stamps : /^dropColumns?$/.test(name) ? all : [];
  return dropped.map((each) => ({ does: "drop column", name: each }));
}

function changesOf(site: Site): SchemaChange[] {
  const [table, second = []] = site.args;
  const block = (): TableChange[] =>
    definitionsAmong(inLineOrder(codeOf(second).flatMap(({ sites }) => sites))).flatMap(changesOfDefinition);
  if (site.name === "raw") return changesInText(table, site);
  if (/^createTable(IfNotExists)?$/.test(site.name))
    return changesTo(table, site, [creation(block(), site.name !== "createTable")]);
  if (/^(alterTable|table)$/.test(site.name)) return changesTo(table, site, block());
  if (/^dropTable(IfExists)?$/.test(site.name)) return changesTo(table, site, [{ does: "drop" }]);
  return site.name === "renameTable"
    ? changesTo(
        table,
        site,
        wordsOf(second).map((to) => ({ does: "rename", to })),
      )
    : [];
}

/** Knex hands a migration its client, so what tells one is its folder, its `up`, and the builder's words. */
export function knexMigration(file: SourceFile): Detection[] {
  const [up] = codeOf(file.exported("up"));
  if (!up || !/knex|^(db|trx)$/i.test(up.parameters[0]?.name ?? "")) return [];
  return [{ is: "migration", form: "step", changes: callsRunBy(up).flatMap(changesOf) }];
}
