import { by, groupBy } from "../../model/collections.ts";
import type { UnmatchedUse } from "../../model/services.ts";
import type { EndpointTableUse } from "../../views/services/schema.ts";
import { atlas } from "../data/atlas.ts";
import { entityOf, looseEnds } from "../services/data.ts";

export type TableMode = EndpointTableUse["mode"];

export const areas = atlas.services?.dataModel?.areas ?? [];

const uses = groupBy(atlas.services?.tableUses ?? [], ({ table, mode }) => `${mode} ${table}`);

export const usesOf = (table: string, mode: TableMode): EndpointTableUse[] =>
  (uses.get(`${mode} ${table}`) ?? []).toSorted(
    by(
      ({ endpoint }) => entityOf(endpoint)?.name.replace(/^\S+ /, "") ?? "",
      ({ endpoint }) => endpoint,
    ),
  );

/** The queries whose table could not be determined, and which may thus be any. */
export const unmatchedQueries: UnmatchedUse[] = looseEnds.filter(
  ({ kind, reason, mode }) => kind === "table" && (reason === "untraced" || (reason === "computed" && mode)),
);

export const areaAnchor = (position: number): string => `area-${position + 1}`;

/** Where a table is drawn on the page of the data model. */
export const areaOf = new Map(areas.flatMap(({ tables }, position) => tables.map((id) => [id, areaAnchor(position)])));

export const ENDPOINT_HEADINGS: Record<TableMode, string> = {
  writes: "Endpoints that write it",
  reads: "Endpoints that read it",
};
