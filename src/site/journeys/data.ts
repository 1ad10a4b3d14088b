import { groupBy } from "../../model/collections.ts";
import { openJourneys, type Start } from "../../model/journeys.ts";
import { atlas } from "../data/atlas.ts";
import { folderSlug, pageHref } from "../routes.ts";

/** Nothing in a bundle from before there were journeys. */
export const journeys = atlas.journeys && openJourneys(atlas.journeys);

export const starts = atlas.journeys?.starts ?? [];
export const flows = new Map(atlas.journeys?.flows.map((flow) => [flow.start, flow]));

const startsAt = groupBy(starts, (start) => start.target);

export const startSlug = ({ id }: Start): string => folderSlug(id);
export const startHref = (start: Start): string => pageHref(`journeys/from/${startSlug(start)}/`);

/**
 * The page that follows an entry point's file, or the handler of a route, command or task (a role's `target`), if it
 * has one. The label tells apart handlers that are written in place.
 */
export function journeyHref(target: string, label?: string): string | undefined {
  const found = startsAt.get(target) ?? [];
  const start = found.find(({ labels }) => label !== undefined && labels.includes(label)) ?? found[0];
  return start && startHref(start);
}
