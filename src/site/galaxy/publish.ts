import type { Cycle } from "../../analysis/schema.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { DiffReport } from "../../model/diff.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { folderOf } from "../../model/paths.ts";
import { DEEPEST_ORBIT, type Galaxy, IMPACT_DEPTH } from "../../views/galaxy/schema.ts";
import { homesIn } from "../../views/overview/schema.ts";
import type { AtlasIndex } from "../../views/schema.ts";
import { shortHash } from "../learn/progress.ts";
import { CYCLE_KINDS, cycleName } from "../text/wording.ts";
import { type SkyData, STARS_PER_FILE } from "./sky-data.ts";

const PACKAGE_CYCLE = "These packages import each other. That is coupling, and cannot fail at start-up.";

/** Joins the galaxy with the parts of the bundle that its layers light up. */
export function skyDataOf(
  atlas: AtlasIndex,
  { clusters, stars, communities }: Galaxy,
  lineHref: (file: string, line?: number) => string | undefined,
): SkyData {
  const starOf = new Map(stars.map(({ path }, star) => [path, star]));
  const inFolder = groupBy(
    stars.filter(({ test }) => !test),
    ({ path }) => folderOf(path),
  );
  const starsIn = ({ level, members }: Cycle): number[] =>
    members
      .flatMap((member) =>
        level === "file" ? member : (inFolder.get(member === "." ? "" : member) ?? []).map(({ path }) => path),
      )
      .flatMap((path) => starOf.get(path) ?? []);
  return {
    clusters,
    stars: stars.map((star) => ({ ...star, hash: shortHash(star.hash) })),
    communities,
    homes: homesIn(atlas.overview),
    languages: atlas.overview.languages.map(({ id, label }) => ({ id, label })),
    cycles: atlas.cycles.map((cycle) => {
      const { id, timing, level, loop } = cycle;
      const meaning = level === "package" ? PACKAGE_CYCLE : CYCLE_KINDS[timing].meaning;
      return { id, timing, level, loop, name: cycleName(cycle), meaning, stars: starsIn(cycle) };
    }),
    tours: (atlas.learn?.tours ?? []).map(({ home, stops }) => ({
      home,
      stops: stops.map((stop) => ({ ...stop, learnAt: lineHref(stop.file, stop.declaration?.startLine) })),
    })),
    history: atlas.history && { ...atlas.history, trouble: undefined },
    changes: atlas.changes && changesIn(atlas.changes, starOf),
    deepestOrbit: DEEPEST_ORBIT,
    impactDepth: IMPACT_DEPTH,
  };
}

function changesIn({ changes, impact }: DiffReport, starOf: Map<string, number>): SkyData["changes"] {
  const changesTo = groupBy(changes, ({ file }) => file);
  const fileOf = new Map([...changes, ...impact].map(({ id, file }) => [id, file]));
  const changed = [...changesTo].flatMap(([file, items]) => {
    const star = starOf.get(file);
    const names = unique(items.flatMap(({ id }) => qualifiedNameOf(id, file) || []));
    return star === undefined ? [] : { star, names };
  });
  const reached = [...groupBy(impact, ({ file }) => file)].flatMap(([file, items]) => {
    const star = starOf.get(file);
    const arrivals = items.filter(({ via }) => fileOf.get(via) !== file);
    const first = arrivals.find(({ certain }) => certain) ?? arrivals[0];
    if (star === undefined || !first || changesTo.has(file)) return [];
    return { star, via: starOf.get(fileOf.get(first.via) ?? first.via), certain: first.certain };
  });
  return { changed, reached, others: changesTo.size - changed.length };
}

/** The routes of an endpoint that serves one item for each star. */
export const filesOf = (items: unknown[] = []) =>
  Array.from({ length: Math.ceil(items.length / STARS_PER_FILE) }, (_, file) => ({ params: { file: String(file) } }));

export const itemsIn = <T>(items: T[] = [], file?: string): T[] =>
  items.slice(Number(file) * STARS_PER_FILE, (Number(file) + 1) * STARS_PER_FILE);
