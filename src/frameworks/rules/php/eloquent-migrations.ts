import { groupBy } from "../../../model/collections.ts";
import type { LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { pluralizeLastWord, snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import {
  additions,
  alterations,
  type ColumnShape,
  foreignKey,
  primaryKey,
  type SchemaChange,
  type TableChange,
} from "../../table-shapes.ts";
import { settingOf } from "../shared/columns.ts";
import { callsAround, callsIn, wordsOf } from "../shared/conventions.ts";
import {
  changesInText,
  changesTo,
  creation,
  type Definition,
  definitionsAmong,
  inLineOrder,
  modifierOf,
} from "../shared/migrations.ts";
import { allCallsIn, facade } from "./syntax.ts";

const TYPES =
  /^(\w*([iI]nteger|[tT]ext|[iI]ncrements|[dD]ecimal)|id|string|char|boolean|float|double|date|(dateTime|time|timestamp)(Tz)?|year|binary|jsonb?|uuid|ulid|enum|set|ipAddress|macAddress|geometry|geography|point|vector|foreign(Id|Uuid|Ulid|IdFor))$/;

/** The columns that a shorthand stands for, which its twin with `drop` removes. */
function shorthand(name: string, given: string | undefined): ColumnShape[] | undefined {
  const nullable = (type: string, ...names: string[]): ColumnShape[] =>
    names.map((each) => ({ name: each, type, nullable: true }));
  if (/^(nullable)?timestamps(tz)?$/i.test(name)) return nullable("timestamp", "created_at", "updated_at");
  if (/^softDeletes(Tz)?$/i.test(name)) return nullable("timestamp", given ?? "deleted_at");
  if (/^rememberToken$/i.test(name)) return nullable("string", "remember_token");
  if (!/morphs$/i.test(name)) return undefined;
  return [`${given}_type`, `${given}_id`].map((each) => ({ name: each, nullable: name.startsWith("nullable") }));
}

function targetOf(definition: Definition, name: string, model: string | undefined): ColumnShape["references"] {
  const [constrained, on, references] = ["constrained", "on", "references"].map((each) => modifierOf(definition, each));
  if (on) return { table: stringOf(on.args[0]), column: stringOf(references?.args[0]) };
  const conventional = pluralizeLastWord(model ?? name.replace(/_[^_]+$/, ""));
  return constrained && { table: stringOf(arg(0, "table")(constrained)) ?? conventional };
}

function columnOf(definition: Definition): ColumnShape {
  const [head] = definition;
  const [model] = head.name === "foreignIdFor" ? codeOf(head.args[0] ?? []).map(({ name }) => snakeCase(name)) : [];
  const name = model
    ? (stringOf(head.args[1]) ?? `${model}_id`)
    : (stringOf(head.args[0]) ?? (head.args[0] ? "" : head.name));
  const nullable = modifierOf(definition, "nullable");
  return {
    name,
    type: head.name,
    nullable: nullable ? (settingOf(nullable.args[0]) ?? true) : false,
    primaryKey: /^id$|ncrements$/.test(head.name) || !!modifierOf(definition, "primary") || undefined,
    references: targetOf(definition, name, model),
    at: placeOf(head),
  };
}

function changesOfDefinition(definition: Definition): TableChange[] {
  const [{ name, args }] = definition;
  const words = args.flatMap(wordsOf);
  const [first = "", second = ""] = words;
  const [made, dropped] = [name, name.replace(/^drop/, "")].map((each) => shorthand(each, words[0]));
  if (name.startsWith("drop") && dropped) return dropped.map((each) => ({ does: "drop column", name: each.name }));
  if (made) return additions(made);
  if (TYPES.test(name)) return additions([columnOf(definition)]);
  if (name === "primary") return alterations(primaryKey(wordsOf(args[0] ?? [])));
  if (name === "foreign") {
    const target = targetOf(definition, first, undefined);
    return target ? alterations(foreignKey(wordsOf(args[0] ?? []), target, [target.column ?? "id"])) : [];
  }
  if (name === "renameColumn") return [{ does: "rename column", name: first, to: second }];
  if (name === "dropForeign" && args[0]?.some(({ items }) => items)) return [{ does: "drop key", name: first }];
  if (name === "dropPrimary") return [{ does: "drop primary key" }];
  return /^drop(Column|ConstrainedForeignId)$/.test(name)
    ? words.map((each) => ({ does: "drop column", name: each }))
    : [];
}

const isOnSchema = (site: Site): boolean => chainOf(site).some(({ paths }) => isFrom(paths, facade("Schema")));

function changesOf(site: Site, inBlock: Site[]): SchemaChange[] {
  const [table, second = []] = site.args;
  if (/^(statement|unprepared)$/.test(site.name)) return changesInText(table, site);
  if (!isOnSchema(site)) return [];
  const block = definitionsAmong(inBlock).flatMap(changesOfDefinition);
  if (site.name === "create") return changesTo(table, site, [creation(block)]);
  if (site.name === "table") return changesTo(table, site, block);
  if (site.name === "rename")
    return changesTo(
      table,
      site,
      wordsOf(second).map((to) => ({ does: "rename", to })),
    );
  const dropped = wordsOf(second).map((name): TableChange => ({ does: "drop column", name }));
  return changesTo(table, site, site.name === "dropColumns" ? dropped : [{ does: "drop" }]);
}

/** What a file's calls on `Schema` do, less those in `down`. */
export function schemaChangesIn(file: SourceFile, program: LinkedProgram): SchemaChange[] {
  const isMigration = /(^|\/)migrations\//i.test(file.path);
  const names = `create table drop dropIfExists rename dropColumns ${isMigration ? "statement unprepared" : ""}`;
  const calls = isMigration || isFrom(file.imports, facade("Schema")) ? callsIn(program, file, names) : [];
  if (calls.length === 0) return [];
  const blocks = groupBy(
    inLineOrder(allCallsIn(file)),
    (site) => callsAround(site).find(({ name }) => /^(create|table)$/.test(name))?.key,
  );
  return inLineOrder(calls)
    .filter(({ owner }) => owner?.name !== "down")
    .flatMap((site) => changesOf(site, blocks.get(site.key) ?? []));
}

export function migrationIn(file: SourceFile, program: LinkedProgram): Detection[] {
  const changes = schemaChangesIn(file, program);
  const form = /(^|\/)migrations\//i.test(file.path) ? "step" : "statement";
  return changes.length > 0 ? [{ is: "migration", form, changes }] : [];
}
