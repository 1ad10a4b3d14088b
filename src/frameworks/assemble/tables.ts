import { append, groupBy, unique } from "../../model/collections.ts";
import { type Grounding, restingOn } from "../../model/grounding.ts";
import { folderOf } from "../../model/paths.ts";
import { type Place, tableKey } from "../../model/services.ts";
import { ofKind, type Seen } from "../seen.ts";
import { isWhole, shown } from "../text.ts";
import { type Drafts, groundingOf } from "./drafts.ts";
import type { Home } from "./homes.ts";
import type { Stores } from "./stores.ts";

/** Gives tables their ids. Namesakes are one table, unless services that share no database each declare one. */
export class Tables {
  private readonly owners = new Map<string, Home[]>();

  constructor(
    declared: Seen<"table">[],
    private readonly drafts: Drafts,
    private readonly stores: Stores,
  ) {
    for (const [key, tables] of groupBy(declared, ({ name }) => tableKey(name.value))) {
      const inCode = tables.filter(({ at }) => !at.file.endsWith(".sql") || drafts.homes.of(at.file).folder !== "");
      const homes = unique(inCode.map(({ at }) => drafts.homes.of(at.file)));
      this.owners.set(
        key,
        homes.filter(
          (home, at) => homes.findIndex((other) => other === home || stores.shareDatabase(home, other)) === at,
        ),
      );
    }
  }

  /** Adds one source's word on a table, as seen from some service. */
  add(name: string, home: Home | undefined, at: Place, grounding: Grounding, declaredWith?: string): string {
    const key = tableKey(name);
    const owners = this.owners.get(key) ?? [];
    const own = home && owners.find((each) => each === home || this.stores.shareDatabase(each, home));
    // A service that is known to use other databases only means a namesake of its own.
    const isApart = home && !own && owners.length > 0 && owners.every((each) => this.stores.areApart(each, home));
    const owner = isApart ? home : owners.length > 1 ? own : undefined;
    const scope = owner ? `${owner.name}:` : "";
    return this.drafts.entity({
      id: `table:${scope}${name}`,
      weldKey: `table:${scope}${key}`,
      kind: "table",
      name,
      service: (owner ?? (owners.length === 1 ? owners[0] : undefined))?.id,
      technology: declaredWith,
      seenAt: [at],
      grounding,
      mention: declaredWith === undefined,
    });
  }
}

/** Migrations in code run in the order of their files and lines, which is the order that they were seen in. */
function withoutDropped(tables: Seen<"table">[]): Seen<"table">[] {
  const placeOf = ({ at, name }: Seen<"table">): string => `${folderOf(at.file)}\0${tableKey(name.value)}`;
  const last = new Map(tables.map((table) => [placeOf(table), table]));
  return tables.filter((table) => !table.dropped && (table.code || !last.get(placeOf(table))?.dropped));
}

/** Adds the tables that models and SQL declare, and who reads and writes them. */
export function addTables(seen: Seen[], drafts: Drafts, stores: Stores): Tables {
  const all = withoutDropped(ofKind(seen, "table"));
  const declared = all.filter(({ name }) => isWhole(name) && name.value !== "");
  const tables = new Tables(declared, drafts, stores);
  const ofModel = new Map<string, { id: string; grounding: Grounding }[]>();
  for (const table of all)
    if (!isWhole(table.name)) drafts.looseEnd("table", "computed", shown(table.name), table, table.code);
  for (const table of declared) {
    const { name, at, code, technology } = table;
    const grounding = groundingOf(table, name);
    const id = tables.add(name.value, drafts.homes.of(at.file), at, grounding, technology);
    if (code) drafts.withCode("implements", code, id, at, grounding);
    for (const model of table.models ?? []) append(ofModel, model.key, { id, grounding });
  }
  for (const access of ofKind(seen, "access")) {
    const { table, mode, by, at } = access;
    if ("models" in table) {
      for (const { id, grounding } of table.models.flatMap((model) => ofModel.get(model.key) ?? []))
        drafts.withCode(mode, by, id, at, restingOn([access.grounding, grounding]));
    } else if (isWhole(table.name)) {
      const grounding = groundingOf(access, table.name);
      drafts.withCode(mode, by, tables.add(table.name.value, drafts.homes.of(by.file), at, grounding), at, grounding);
    } else drafts.looseEnd("table", "computed", shown(table.name), access, by);
  }
  return tables;
}
