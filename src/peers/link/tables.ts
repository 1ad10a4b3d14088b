import { groupBy, memoize } from "../../model/collections.ts";
import { type Fallback, restingOn, withFallbacks } from "../../model/grounding.ts";
import { type Crossing, siteOf } from "../../model/peers.ts";
import { tableKey } from "../../model/services.ts";
import type { Surface } from "../../model/surface.ts";
import { isMasked, masked } from "../masks.ts";
import { repositoryNames } from "./names.ts";

const MOST_OWNERS = 3;

const saysShared = (one: Surface, other: Surface): boolean =>
  one.sharesDatabaseWith.some((name) => repositoryNames(other).includes(name.toLowerCase()));

/**
 * Joins each query and model to the repositories that declare its table. A repository whose own schema makes the table
 * has its own, and one with a model of it defers only to a schema, unless the config says that the database is shared.
 */
export function linkTables(surfaces: Surface[]): Crossing[] {
  const declared = groupBy(
    surfaces.flatMap((surface) => surface.offers.tables.map((table) => ({ surface, table }))),
    ({ table }) => tableKey(table.name),
  );
  const maskOf = memoize(masked);
  return surfaces.flatMap((surface) =>
    surface.uses.tables.flatMap((use) => {
      const all = declared.get(tableKey(use.name)) ?? [];
      const own = all.filter((each) => each.surface === surface);
      const others = all.filter((each) => each.surface !== surface);
      const stated = others.filter((each) => saysShared(surface, each.surface) || saysShared(each.surface, surface));
      const schemas = others.filter(({ table }) => !table.modelOnly);
      const presumed = own.some(({ table }) => !table.modelOnly)
        ? []
        : own.length + schemas.length > 0
          ? schemas
          : others;
      const owners = stated.length > 0 ? stated : presumed.length > MOST_OWNERS ? [] : presumed;
      const isGuess = own.length > 0 || owners.length > 1;
      const doubts: Fallback[] =
        stated.length > 0 ? [] : isGuess ? ["shared-database", "unnamed-peer"] : ["shared-database"];
      const hasMasks = use.columns.some(isMasked);
      const isNamed = (name: string): boolean =>
        use.columns.includes(name.toLowerCase()) || (hasMasks && use.columns.includes(maskOf(name.toLowerCase())));
      return owners.map(
        ({ surface: owner, table }): Crossing => ({
          kind: "table",
          name: table.name,
          user: { ...siteOf(use), surface },
          provider: { ...siteOf(table), surface: owner, entity: table.id },
          use,
          offer: table,
          columns: table.columns.map(({ name }) => name).filter(isNamed),
          grounding: withFallbacks(restingOn([use.grounding, table.grounding]), doubts),
        }),
      );
    }),
  );
}
