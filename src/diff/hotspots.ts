import { commitsByFile } from "../analysis/history/commits.ts";
import { plural, quote } from "../analysis/wording.ts";
import { dependentsOf } from "../graph/dependents.ts";
import { indexed } from "../graph/indexed.ts";
import { by } from "../model/collections.ts";
import type { Hotspot } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import type { Commit } from "../model/history.ts";
import { mainChanges } from "../report/wording/diff.ts";
import type { ImpactStart } from "./impact.ts";

/** Weighing a symbol takes a walk of the graph, so only those with the most direct users are weighed. */
const MOST_WEIGHED = 100;
const MOST_HOTSPOTS = 10;
/** A symbol counts as widely used from this many dependents, and its file as often changed from this many commits. */
const WIDE_REACH = 5;
const OFTEN = 15;

export interface HotspotInput {
  graph: Graph;
  starts: ImpactStart[];
  depth: number;
  untested: string[];
  history: Commit[] | undefined;
}

/** The edited symbols that deserve the closest look, each with its reasons. */
export function findHotspots({ graph, starts, depth, untested, history = [] }: HotspotInput): Hotspot[] {
  const { symbol, file: fileAt, isTest, edgesTo, entity, relationsTo } = indexed(graph);
  const main = new Set(mainChanges(starts).map(({ id }) => id));
  // Where there are no tests, lacking one sets nothing apart.
  const lackingTests = new Set(graph.files.some(({ suite }) => suite) ? untested : []);
  const commitsOf = commitsByFile(history);

  const weigh = (start: ImpactStart): Hotspot & { weight: number } => {
    const reached = [...dependentsOf(graph).spread([start], { depth, certainOnly: true }).values()].filter(
      ({ via, id }) => via && !isTest(id) && !fileAt(symbol(id)?.file ?? id)?.generated,
    );
    const files = new Set(reached.map(({ file }) => file));
    const crossing = reached
      .flatMap(({ id, through }) => {
        const crossed = entity(through);
        const service = crossed && relationsTo(crossed.id).find(({ from }) => from === id)?.service;
        return crossed?.kind === "channel" || (crossed?.kind === "endpoint" && service !== crossed.service)
          ? crossed
          : [];
      })
      .at(0);
    const commits = commitsOf.get(start.file)?.length ?? 0;
    const isWide = reached.length >= WIDE_REACH && files.size > 1;
    const [isUntested, isBusy] = [lackingTests.has(start.id), commits >= OFTEN];
    const reasons = [
      isWide && `${plural(reached.length, "dependent")} in ${plural(files.size, "file")}`,
      crossing && `crosses a service through ${quote(crossing.name)}`,
      isUntested && "no test was traced to it",
      isBusy && `its file changed in ${commits} of the last ${history.length} commits`,
    ].filter((reason) => typeof reason === "string");
    // Being untested or often changed is not enough alone, since in some repositories that holds for most symbols.
    const stands = isWide || crossing || reasons.length > 1;
    const weight = Math.log2(1 + reached.length) + (crossing ? 3 : 0) + (isUntested ? 2 : 0) + Number(isBusy);
    return { id: start.id, reasons: stands ? reasons : [], weight };
  };

  return starts
    .filter(
      ({ id, file, change, test }) =>
        main.has(id) && symbol(id) && change !== "added" && !test && !fileAt(file)?.generated,
    )
    .map((start) => ({ start, users: edgesTo(start.id).length }))
    .sort(by(({ users }) => -users))
    .slice(0, MOST_WEIGHED)
    .map(({ start }) => weigh(start))
    .filter(({ reasons }) => reasons.length > 0)
    .sort(by(({ weight }) => -weight))
    .slice(0, MOST_HOTSPOTS)
    .map(({ id, reasons }) => ({ id, reasons }));
}
