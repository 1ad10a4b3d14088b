import type { Journey, JourneyStart } from "../../analysis/journeys/schema.ts";
import { groupBy } from "../../model/collections.ts";
import { openJourneys } from "../../views/journeys/schema.ts";
import { atlas } from "../data/atlas.ts";
import { homeAt } from "../data/homes.ts";
import { folderSlug, pageHref } from "../routes.ts";
import { ENTRY_KINDS } from "../text/wording.ts";

const LONGEST_NAME = 60;

/** Nothing in a bundle from before there were journeys. */
export const journeys = atlas.journeys && openJourneys(atlas.journeys);

/** The journeys to a module from its own program's Home (from each candidate on a tie), and one from elsewhere. */
export function journeysTo(path: string): { fromHome: Journey[]; other?: Journey } {
  const found = journeys?.to(path) ?? [];
  const home = homeAt(found[0]?.start.id ?? "");
  const isOwn = ({ start }: Journey): boolean =>
    home !== undefined && homeAt(start.id) !== undefined && homeAt(start.id)?.program === home.program;
  return { fromHome: found.filter(isOwn), other: found.find((journey) => !isOwn(journey)) };
}

export const starts = atlas.journeys?.starts ?? [];
export const flows = new Map(atlas.journeys?.flows.map((flow) => [flow.start, flow]));

export const isHandler = ({ kind }: JourneyStart): boolean => kind === "route" || kind === "screen" || kind === "task";
export const handlers = starts.filter(isHandler);

export const START_KINDS: Record<JourneyStart["kind"], string> = {
  ...ENTRY_KINDS,
  route: "route",
  screen: "screen",
  task: "command or task",
  code: "module",
};

/** A handler's page lies beneath its file's. Names are told apart without case, as some disks do. */
function slugsOf(all: JourneyStart[]): Map<string, string> {
  const taken = new Map<string, number>();
  return new Map(
    all.map(({ id, file }) => {
      const words = id.slice(file.length).match(/[A-Za-z0-9_]+/g) ?? ["handler"];
      const slug = folderSlug(file) + (id === file ? "" : `/${words.join("-").slice(0, LONGEST_NAME)}`);
      const number = (taken.get(slug.toLowerCase()) ?? 0) + 1;
      taken.set(slug.toLowerCase(), number);
      return [id, number > 1 ? `${slug}+${number}` : slug];
    }),
  );
}

const slugs = slugsOf(starts);
export const startSlug = ({ id }: JourneyStart): string => slugs.get(id) ?? "";
export const startHref = (start: JourneyStart): string => pageHref(`journeys/from/${startSlug(start)}/`);

const startsAt = groupBy(starts, (start) => start.target);

/**
 * The page that follows an entry point's file, or the handler of a route, command or task (a role's `target`), if it
 * has one. The label tells apart the routes that one file handles as a whole.
 */
export function journeyHref(target: string, label?: string): string | undefined {
  const found = startsAt.get(target) ?? [];
  const start = found.find(({ labels }) => label !== undefined && labels.includes(label)) ?? found[0];
  return start && startHref(start);
}
