import { by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { Commit } from "../../model/history.ts";
import { moduleGraphOf } from "../module-graph.ts";
import { isRanked } from "../ranks.ts";
import { commitsByFile, mainAuthors } from "./commits.ts";
import type { HotModule } from "./schema.ts";

/** "Often", "large" and "central" each mean the repository's top fifth, and no less than these. */
const TOP_SHARE = 0.2;
export const HOT_FROM = { commits: 5, lines: 200, dependents: 5 };

function thresholdOf(values: number[], least: number): number {
  const descending = values.toSorted((a, b) => b - a);
  return Math.max(least, descending[Math.ceil(values.length * TOP_SHARE) - 1] ?? 0);
}

/** The modules that change often and are large or central, hottest first. Tests and generated code are never hot. */
export function findHotModules(graph: Graph, history: Commit[]): HotModule[] {
  const { files, links } = moduleGraphOf(graph);
  const ranked = files.map(isRanked);
  const usersOf = groupBy(
    links.filter(({ from, certain }) => certain && ranked[from]),
    ({ to }) => to,
  );
  const commitsOf = commitsByFile(history);
  const measured = files.flatMap(({ path, lines }, node) =>
    ranked[node]
      ? { file: path, commits: commitsOf.get(path)?.length ?? 0, lines, dependents: usersOf.get(node)?.length ?? 0 }
      : [],
  );
  const from = (measure: keyof typeof HOT_FROM): number =>
    thresholdOf(
      measured.map((each) => each[measure]),
      HOT_FROM[measure],
    );
  const [often, large, central] = [from("commits"), from("lines"), from("dependents")];
  // The square root keeps one huge file that seldom changes from leading the list.
  const heatOf = ({ commits, lines, dependents }: HotModule): number =>
    commits * Math.sqrt(Math.max(lines / large, dependents / central));
  return measured
    .filter(({ commits, lines, dependents }) => commits >= often && (lines >= large || dependents >= central))
    .map((each) => ({
      ...each,
      large: each.lines >= large,
      central: each.dependents >= central,
      authors: mainAuthors(commitsOf.get(each.file) ?? []),
    }))
    .sort(
      by(
        (each) => -heatOf(each),
        ({ file }) => file,
      ),
    );
}
