import type { Code, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { accessByName, modelTable, sql } from "../../emit/data.ts";
import { accessesOfQuery } from "../../emit/handed.ts";
import { pluralizeLastWord, snakeCase } from "../../names.ts";
import { arg, argsFrom, chainOf, codeOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { edited, type Text } from "../../text.ts";
import { perProgram } from "../shared/memos.ts";
import { productSymbols } from "../shared/searches.ts";
import { connects } from "./drivers.ts";
import { columnsOfStruct, isPrimaryKey, relationsOf, structsOf } from "./gorm-columns.ts";

const from = ["gorm.io/gorm", "github.com/jinzhu/gorm"];

/** A struct's table, and those that its tags name for relations of many to many. */
function tablesOf(model: Code): Detection[] {
  const named = codeOf(model.member("TableName")).flatMap(({ returned }) => returned);
  const tables: Detection[] = [
    ...modelTable(model, named, pluralizeLastWord(snakeCase(model.name)), columnsOfStruct(model)),
    ...relationsOf(model),
  ];
  return tables.map((each) => ({ ...each, at: placeOf(model) }));
}

const embeddingStructs = productSymbols(
  "GORM embedding structs",
  "go",
  (code) => code.kind === "class" && code.ancestors.length > 0,
);

const embedded = perProgram(
  (program: LinkedProgram) => new Set(embeddingStructs(program).flatMap(({ ancestors }) => ancestors)),
);

const hasKey = (code: Code): boolean => code.member("ID").length > 0 || code.fields.some(isPrimaryKey);

/** What `Table` is given, less any alias. A subquery is no name. */
const tableNamed = (site: Site): Text[] =>
  textsOf(chainOf(site).find(({ name }) => name === "Table")?.args[0])
    .filter(({ value }) => !value.startsWith("("))
    .map((text) => edited(text, (value) => value.replace(/\s.*/s, "")));

/** A chain is about its model's table, or else that of the value that it ends with. */
function accessesAt(mode: TableAccess["mode"], site: Site): Detection[] {
  const link = (name: string): Site | undefined => linkIn(site, name);
  const model = link("Model") ?? link("G");
  const models = structsOf(model?.name === "G" ? model.typeArguments.flat() : arg(0)(model ?? site));
  // A query may be read into any struct, so that alone makes none a model.
  const isSure = model !== undefined || mode === "writes";
  const declared = models.filter((code) => isSure || (hasKey(code) && !link("Select") && site.name !== "Scan"));
  return models.length > 0 ? [...declared.flatMap(tablesOf), { is: "access", mode, table: { models }, by: site }] : [];
}

const linkIn = (site: Site, name: string): Site | undefined =>
  chainOf(site).find((each) => each.name === name && isFrom(each.paths, from));

const finisher =
  (mode: TableAccess["mode"]): Emit<Site> =>
  (site, program) => {
    // These read another table than the model's, or leave it to the SQL.
    if (["Raw", "Association", "Related"].some((name) => linkIn(site, name))) return [];
    if (linkIn(site, "Table")) return accessByName(mode, tableNamed)(site, program);
    const isOnRows = site.paths.some((path) => /\.Rows?\(\)/.test(path));
    return accessesOfQuery(site, { read: (seen) => accessesAt(mode, seen), mode: isOnRows ? undefined : mode });
  };

/** After `gorm.G[T](db)`, `Exec` takes a context first. */
const statementOf = (site: Site): TracedValues =>
  arg(Number(site.name === "Exec" && chainOf(site).some(({ name }) => name === "G")))(site);

export const gorm: Framework = {
  id: "gorm",
  label: "GORM",
  docs: "https://gorm.io/docs/conventions.html",
  uses: from,
  rules: [
    // A struct that embeds another, or is embedded, may only borrow or lend fields. Its use must show it a model.
    {
      id: "model",
      extends: from.map((each) => `${each}.Model`),
      emit: (code, program) => (code.ancestors.length > 0 || embedded(program).has(code) ? [] : tablesOf(code)),
    },
    {
      id: "model",
      call: "AutoMigrate CreateTable",
      from,
      emit: (site) => structsOf(argsFrom(0)(site)).flatMap(tablesOf),
    },
    {
      id: "read",
      call: "First Last Take Find FindInBatches FirstOrInit FirstOrCreate Count Exists Pluck Scan Row Rows",
      from,
      emit: finisher("reads"),
    },
    {
      id: "write",
      call: "Create CreateInBatches Save Update Updates UpdateColumn UpdateColumns Delete FirstOrCreate",
      from,
      emit: finisher("writes"),
    },
    { id: "sql", call: "Raw Exec", from, emit: sql(statementOf) },
    {
      id: "connection",
      call: "Open New",
      from: "gorm.io/driver",
      emit: connects(({ paths }) => /driver\/(\w+)/.exec(paths[0] ?? "")?.[1]),
    },
    { id: "connection", call: "Open", from, emit: connects((site) => stringOf(arg(0)(site))) },
  ],
};
