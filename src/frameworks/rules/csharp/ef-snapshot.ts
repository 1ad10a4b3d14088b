import { groupBy } from "../../../model/collections.ts";
import type { Code, Site } from "../../../model/linked.ts";
import type { Place } from "../../../model/services.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { stringOf } from "../../read-text.ts";
import { type ColumnShape, foreignKey, joinedColumns, primaryKey, type SchemaChange } from "../../table-shapes.ts";
import { callsAround, wordsOf } from "../shared/conventions.ts";
import { type Definition, definitionsAmong, inLineOrder, modifierOf } from "../shared/migrations.ts";

// `dotnet ef` keeps a snapshot of the model that all migrations come to. It states what conventions leave to be guessed.

const BLOCK = /^(Entity|OwnsOne|OwnsMany)$/;

const wordsIn = (site: Site | undefined): string[] => site?.args.flatMap(wordsOf) ?? [];

/** One entity or owned type, from all the blocks that configure it. */
interface Mapping {
  site: Site;
  definitions: Definition[];
}

const callsOf = ({ definitions }: Mapping, name: string): Definition[] =>
  definitions.filter(([head]) => head.name === name);

function tableOf(mapping: Mapping | undefined): string | undefined {
  const [name, schema] = (mapping && callsOf(mapping, "ToTable")[0]?.[0].args.slice(0, 2).map(stringOf)) ?? [];
  return name && schema ? `${schema}.${name}` : name;
}

function columnsOf(
  mapping: Mapping,
  prefix: string,
  tableNamed: (entity: string) => string | undefined,
): ColumnShape[] {
  const keys = wordsIn(callsOf(mapping, "HasKey")[0]?.[0]);
  // An owned type in its owner's table shares that table's key.
  const properties = callsOf(mapping, "Property").filter(([head]) => !prefix || !keys.includes(wordsIn(head)[0] ?? ""));
  const names = new Map(
    properties.map((definition) => {
      const [name = ""] = wordsIn(definition[0]);
      return [name, wordsIn(modifierOf(definition, "HasColumnName"))[0] ?? prefix + name];
    }),
  );
  const named = (list: string[]): string[] => list.flatMap((name) => names.get(name) ?? []);
  const columns = properties.map((definition) => ({
    name: named(wordsIn(definition[0]))[0] ?? "",
    type: wordsIn(modifierOf(definition, "HasColumnType"))[0]?.replace(/\(.*['"].*/, ""),
    nullable: modifierOf(definition, "IsRequired") ? false : undefined,
    at: placeOf(definition[0]),
  }));
  const foreign = callsOf(mapping, "HasOne").flatMap((definition) =>
    foreignKey(named(wordsIn(modifierOf(definition, "HasForeignKey"))), {
      table: tableNamed(wordsIn(definition[0])[0] ?? ""),
    }),
  );
  return joinedColumns([...columns, ...primaryKey(named(keys)), ...foreign]);
}

/** What each entity and owned type puts in a table. An entity has its class's full name. */
export function mappedBy(snapshot: Code): { entity?: string; table: string; columns: ColumnShape[]; at: Place }[] {
  const sites = inLineOrder(snapshot.members.filter(({ name }) => name === "BuildModel").flatMap((each) => each.sites));
  const blockOf = (site: Site): Site | undefined => callsAround(site).find(({ name }) => BLOCK.test(name));
  const pathOf = (block: Site | undefined): string =>
    block ? `${pathOf(blockOf(block))}/${wordsIn(block).slice(0, 2)}` : "";
  const mappings = new Map<string, Mapping>();
  for (const [path, inside] of groupBy(sites, (site) => pathOf(blockOf(site)))) {
    const site = blockOf(inside[0] as Site);
    if (site) mappings.set(path, { site, definitions: definitionsAmong(inside) });
  }
  const schema = wordsIn(sites.find(({ name }) => name === "HasDefaultSchema"))[0];
  const inSchema = (name?: string): string | undefined =>
    name && schema && !name.includes(".") ? `${schema}.${name}` : name;
  const tableNamed = (entity: string): string | undefined => inSchema(tableOf(mappings.get(`/${entity}`)));
  return [...mappings.values()].flatMap((mapping) => {
    const [base = ""] = wordsIn(callsOf(mapping, "HasBaseType")[0]?.[0]);
    const table = inSchema(tableOf(mapping)) ?? tableNamed(base);
    const isInOwners = table === inSchema(tableOf(mappings.get(pathOf(blockOf(mapping.site)))));
    const columns = columnsOf(mapping, isInOwners ? `${wordsIn(mapping.site)[1]}_` : "", tableNamed);
    return table
      ? [
          {
            entity: mapping.site.name === "Entity" ? wordsIn(mapping.site)[0] : undefined,
            table,
            columns,
            at: placeOf(mapping.site),
          },
        ]
      : [];
  });
}

export function snapshotOf(snapshot: Code): Detection[] {
  const changes = [...groupBy(mappedBy(snapshot), ({ table }) => table).values()].flatMap((same): SchemaChange[] =>
    same
      .slice(0, 1)
      .map(({ table, at }) => ({ table, at, does: "create", columns: same.flatMap(({ columns }) => columns) })),
  );
  return [{ is: "migration", form: "schema", history: snapshot.file.path, changes }];
}
