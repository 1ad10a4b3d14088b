import { z } from "zod";
import { findCoupledPairs } from "../../analysis/history/coupling.ts";
import { findHotModules } from "../../analysis/history/hot-modules.ts";
import type { CoupledPair, HotModule } from "../../analysis/history/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { authorsLine, COUPLED_MEANS, couldNotSee, HOT_MEANS, windowOf } from "../../report/wording/health.ts";
import { unreadFiles } from "../blind-spots.ts";
import { cutLists, defineQuery, limitField, listing, pathField, type Reply } from "../query.ts";
import { modulesUnder } from "../targets.ts";

/** The list is null and not empty, so that no program takes a shallow clone for a healthy repository. */
const unseen = (list: string, { days, missing }: { days: number; missing: string }): Reply => ({
  data: { days, missing, [list]: null },
  lines: [couldNotSee(missing)],
  notes: [],
});

function hotLine({ file, commits, lines, dependents, large, central, authors = [] }: HotModule): string {
  const why = [...(large ? ["large"] : []), ...(central ? ["central"] : [])].join(", ");
  const who = authors.length > 0 ? ` by ${authorsLine(authors)}` : "";
  return `${file} ${plural(commits, "commit")}, ${plural(lines, "line")}, ${plural(dependents, "dependent")} [${why}]${who}`;
}

const pairLine = ({ files, together, commits }: CoupledPair): string =>
  `${files[0]} + ${files[1]} together ${together} times, of ${commits[0]} and ${commits[1]}`;

export const hotspots = defineQuery({
  summary: "list the modules that change often and are large or central, hottest first",
  input: z.object({ path: pathField, limit: limitField(15, "modules") }),
  arguments: ["path"],
  answer(repository, { path, limit }) {
    const chosen = new Set(modulesUnder(repository, path));
    const log = repository.changeLog();
    if ("missing" in log) return unseen("hotspots", log);
    const found = findHotModules(repository.catalogue.graph, log.commits).filter(({ file }) => chosen.has(file));
    const { data, notes } = cutLists({ hotspots: found }, limit);
    const window = windowOf(log.commits.length, log.days);
    return {
      data: { days: log.days, commits: log.commits.length, ...data },
      lines:
        found.length > 0
          ? listing(`hot spots in the ${window}`, found, limit, hotLine)
          : [`No hot spot in the ${window}. ${HOT_MEANS}`],
      notes: [...notes, ...unreadFiles(repository.catalogue)],
    };
  },
});

export const coupling = defineQuery({
  summary: "list the pairs of modules that change in the same commits though no edge joins them",
  input: z.object({ path: pathField, limit: limitField(15, "pairs") }),
  arguments: ["path"],
  answer(repository, { path, limit }) {
    const chosen = new Set(modulesUnder(repository, path));
    const log = repository.changeLog();
    if ("missing" in log) return unseen("pairs", log);
    const pairs = findCoupledPairs(repository.catalogue.graph, log.commits).filter(({ files }) =>
      files.some((file) => chosen.has(file)),
    );
    const { data, notes } = cutLists({ pairs }, limit);
    const window = windowOf(log.commits.length, log.days);
    return {
      data: { days: log.days, commits: log.commits.length, ...data },
      lines:
        pairs.length > 0
          ? listing(`changed together with no edge, in the ${window}`, pairs, limit, pairLine)
          : [`No such pair in the ${window}. ${COUPLED_MEANS}`],
      notes: [...notes, ...unreadFiles(repository.catalogue)],
    };
  },
});
