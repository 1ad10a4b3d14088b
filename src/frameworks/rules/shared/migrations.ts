import { append, by } from "../../../model/collections.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { placeOf } from "../../detections.ts";
import { changesAt } from "../../emit/data.ts";
import { chainOf, codeOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { SchemaChange, TableChange } from "../../table-shapes.ts";
import { isWhole, type Textual } from "../../text.ts";

// For migrations that are written as code.

export const inLineOrder = (sites: Site[]): Site[] => sites.toSorted(by(({ line }) => line));

/** The calls that a function makes, in order, with those of the functions of its file that it calls. */
export function callsRunBy(code: Code | undefined, entered = new Set<Code>()): Site[] {
  if (!code || entered.has(code)) return [];
  entered.add(code);
  return inLineOrder(code.sites).flatMap((site) => {
    const helpers = codeOf(site.callee.filter((each) => each.code && !each.guessed));
    const own = helpers.filter(({ file, kind, id }) => id && file.path === code.file.path && kind !== "class");
    return [site, ...own.flatMap((helper) => callsRunBy(helper, entered))];
  });
}

/** What a call does to the table that it names. A name that is computed is only worth an unmatched use where a table is made. */
export const changesTo = (name: Textual, site: Site, changes: TableChange[]): SchemaChange[] =>
  textsOf(name).flatMap((text) =>
    changes
      .filter(({ does }) => isWhole(text) || does === "create")
      .map((change) => ({ ...change, table: text.value, at: placeOf(site), fallbacks: text.fallbacks })),
  );

export const changesInText = (sql: TracedValues | undefined, site: Site): SchemaChange[] =>
  textsOf(sql).flatMap((text) => changesAt(text, placeOf(site)));

/** A call that declares a column, and those that are chained to it. */
export type Definition = [head: Site, ...modifiers: Site[]];

/** Gathers calls such as `table.string("a").nullable()` into their chains. */
export function definitionsAmong(sites: Site[]): Definition[] {
  const own = new Set(sites.map(({ key }) => key));
  const chains = new Map<object, Site[]>();
  const placed = sites.map((site) => ({ site, chain: chainOf(site).filter(({ key }) => own.has(key)) }));
  for (const { site, chain } of placed.toSorted(by(({ chain }) => chain.length)))
    append(chains, (chain.at(-1) ?? site).key, site);
  return [...chains.values()] as Definition[];
}

export const modifierOf = (definition: Site[], name: string): Site | undefined =>
  definition.find((each) => each.name === name);

/** The changes in a block that makes a table, as one change that makes it whole. */
export function creation(changes: TableChange[], ifAbsent?: boolean): TableChange {
  const columns = changes.flatMap((change) => ("column" in change ? change.column : []));
  return { does: "create", columns, ifAbsent };
}
