import { groupBy } from "../../../model/collections.ts";
import type { LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { pluralize, singularize } from "../../names.ts";
import { stringOf } from "../../read-text.ts";
import {
  additions,
  alterations,
  type ColumnShape,
  primaryKey,
  type SchemaChange,
  type TableChange,
} from "../../table-shapes.ts";
import { settingOf } from "../shared/columns.ts";
import { callsAround, callsIn, entryOf, wordsOf } from "../shared/conventions.ts";
import { callsRunBy, changesInText, changesTo, creation, inLineOrder } from "../shared/migrations.ts";
import { inherits, isBare, keyword, positional } from "./syntax.ts";

const TYPES =
  /^(string|text|integer|bigint|float|decimal|numeric|datetime|timestamp|timestamptz|time|date|binary|blob|boolean|json|jsonb|uuid|inet|cidr|citext|hstore|enum|virtual|interval|tsvector|serial|bigserial|money|ltree|vector|point|macaddr|xml|(tiny|medium|long)(text|blob)|unsigned_\w+|\w+range)$/;

const isSet = (term: TracedValues): boolean => term.length > 0 && settingOf(term) !== false;

const dropping = (names: string[]): TableChange[] => names.map((name) => ({ does: "drop column", name }));

const column = (site: Site, name: string, type: string | undefined): ColumnShape => ({
  name,
  type,
  nullable: settingOf(keyword(site, "null")) ?? true,
  primaryKey: settingOf(keyword(site, "primary_key")) ?? type === "primary_key",
  at: placeOf(site),
});

function referenceColumns(site: Site, name: string): ColumnShape[] {
  const id = column(site, `${name}_id`, stringOf(keyword(site, "type")) ?? "bigint");
  if (isSet(keyword(site, "polymorphic"))) return [column(site, `${name}_type`, "string"), id];
  const key = keyword(site, "foreign_key");
  const table = stringOf(entryOf(key, "to_table")) ?? pluralize(name);
  return [{ ...id, references: isSet(key) ? { table } : undefined }];
}

/** Each operation by the name that it has in a table's block. `given` are its arguments after the table. */
function operation(name: string, site: Site, given: TracedValues[]): TableChange[] {
  const words = given.flatMap(wordsOf);
  const [first = "", second] = words;
  const keyColumn = stringOf(keyword(site, "column"));
  if (TYPES.test(name)) return additions(words.map((each) => column(site, each, name)));
  switch (name) {
    case "column":
      return additions([column(site, first, second)]);
    case "primary_key":
      return additions([{ ...column(site, first, second ?? "bigint"), primaryKey: true }]);
    case "references":
    case "belongs_to":
      return additions(words.flatMap((each) => referenceColumns(site, each)));
    case "timestamps":
      return additions(
        ["created_at", "updated_at"].map((each) => ({
          ...column(site, each, "datetime"),
          nullable: settingOf(keyword(site, "null")),
        })),
      );
    case "foreign_key": {
      const references = {
        table: first,
        column: stringOf(keyword(site, "primary_key")),
        constraint: stringOf(keyword(site, "name")),
      };
      return alterations([{ name: keyColumn ?? `${singularize(first)}_id`, references }]);
    }
    case "remove":
      return dropping(site.name === "remove_column" ? [first] : words);
    case "remove_references":
    case "remove_belongs_to":
      return dropping(words.flatMap((each) => referenceColumns(site, each)).map((each) => each.name));
    case "remove_timestamps":
      return dropping(["created_at", "updated_at"]);
    case "remove_foreign_key":
      return [
        {
          does: "drop key",
          name: keyColumn,
          toTable: first || stringOf(keyword(site, "to_table")),
          constraint: stringOf(keyword(site, "name")),
        },
      ];
    case "rename":
      return second ? [{ does: "rename column", name: first, to: second }] : [];
    case "change":
      return alterations([{ name: first, type: second, nullable: settingOf(keyword(site, "null")) }]);
    case "change_null":
      return alterations([{ name: first, nullable: settingOf(given[1]) }]);
    default:
      return [];
  }
}

/** The same operations, as a migration's own methods, which take the table first. */
const ON_TABLE = new Map(
  Object.entries({
    add_column: "column",
    add_reference: "references",
    add_belongs_to: "references",
    add_timestamps: "timestamps",
    add_foreign_key: "foreign_key",
    remove_column: "remove",
    remove_columns: "remove",
    remove_reference: "remove_references",
    remove_belongs_to: "remove_references",
    remove_timestamps: "remove_timestamps",
    remove_foreign_key: "remove_foreign_key",
    rename_column: "rename",
    change_column: "change",
    change_column_null: "change_null",
  }),
);

/** A table has an `id`, unless it is told otherwise. */
function keyOf(site: Site): TableChange[] {
  const [id, named] = [keyword(site, "id"), keyword(site, "primary_key")];
  if (named.some(({ items }) => items)) return alterations(primaryKey(wordsOf(named)));
  const type = id.some(({ entries }) => entries) ? stringOf(entryOf(id, "type")) : stringOf(id);
  return settingOf(id) === false ? [] : additions([{ name: stringOf(named) ?? "id", type, primaryKey: true }]);
}

/** Both names in order, with a start that they share said once. */
const joinTableName = (site: Site): string =>
  stringOf(keyword(site, "table_name")) ??
  site.args
    .slice(0, 2)
    .flatMap(wordsOf)
    .sort()
    .join("\0")
    .replace(/^(.*_)(.+)\0\1(.+)/, "$1$2_$3")
    .replace("\0", "_");

function changesOf(site: Site, inBlock: Site[]): SchemaChange[] {
  const [table, ...given] = positional(site);
  const block = (): TableChange[] => inBlock.flatMap((each) => operation(each.name, each, positional(each)));
  const own = ON_TABLE.get(site.name);
  if (own) return changesTo(table, site, operation(own, site, given));
  switch (site.name) {
    case "create_table":
      return changesTo(table, site, [
        creation([...keyOf(site), ...block()], settingOf(keyword(site, "if_not_exists"))),
      ]);
    case "create_virtual_table":
      return changesTo(table, site, [creation([])]);
    case "create_join_table": {
      const keys = site.args
        .slice(0, 2)
        .flatMap(wordsOf)
        .map((each) => ({ name: `${singularize(each)}_id`, nullable: false }));
      return changesTo(joinTableName(site), site, [creation([...additions(keys), ...block()])]);
    }
    case "change_table":
      return changesTo(table, site, block());
    case "drop_table":
      return positional(site).flatMap((each) => changesTo(each, site, [{ does: "drop" }]));
    case "drop_virtual_table":
    case "drop_join_table":
      return changesTo(site.name === "drop_join_table" ? joinTableName(site) : table, site, [{ does: "drop" }]);
    case "rename_table":
      return changesTo(
        table,
        site,
        wordsOf(given[0] ?? []).map((to) => ({ does: "rename", to })),
      );
    default:
      return site.name === "execute" ? changesInText(table, site) : [];
  }
}

const TABLE_BLOCK = /^(create|change)_(join_)?table$/;

function changesAmong(calls: Site[]): SchemaChange[] {
  const forward = calls.filter((site) => !callsAround(site).some(({ name }) => name === "down" || name === "revert"));
  const blocks = groupBy(
    forward.filter((site) => !isBare(site)),
    (site) => callsAround(site).find(({ name }) => TABLE_BLOCK.test(name))?.key,
  );
  return forward.filter(isBare).flatMap((site) => changesOf(site, blocks.get(site.key) ?? []));
}

const isSchemaBlock = (site: Site): boolean =>
  site.file.path.endsWith("schema.rb") || site.receiver.some(({ paths }) => paths.includes("ActiveRecord.Schema"));

/** What a dump of the schema holds, or what a migration does on its way up. */
export function migrationIn(file: SourceFile, program: LinkedProgram): Detection[] {
  if (!/(^|\/)db\/|migrat|schema/.test(file.path)) return [];
  if (callsIn(program, file, "define").some(isSchemaBlock))
    return [{ is: "migration", form: "schema", changes: changesAmong(inLineOrder(file.sites)) }];
  const methods = file.symbols
    .filter((code) => inherits(code, /^ActiveRecord\.Migration$/))
    .flatMap(({ members }) => members.filter(({ name }) => name === "up" || name === "change"));
  const changes = changesAmong(methods.flatMap((method) => callsRunBy(method)));
  return methods.length > 0 ? [{ is: "migration", form: "step", changes }] : [];
}
