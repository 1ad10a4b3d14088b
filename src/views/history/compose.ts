import { churnOf } from "../../analysis/history/commits.ts";
import { findCoupledPairs } from "../../analysis/history/coupling.ts";
import { findHotModules } from "../../analysis/history/hot-modules.ts";
import type { History } from "../../analysis/history/schema.ts";
import type { CodeOwners } from "../../analysis/owners/ownership.ts";
import type { Graph } from "../../model/graph.ts";
import type { ChangeLog } from "../../model/history.ts";

const MOST_LISTED = 50;

export function composeHistory(graph: Graph, log: ChangeLog, owners?: CodeOwners): History {
  if ("missing" in log) return log;
  const [hot, pairs] = [findHotModules(graph, log.commits), findCoupledPairs(graph, log.commits)];
  return {
    ...churnOf(graph, log),
    trouble: {
      commits: log.commits.length,
      hotspots: hot.slice(0, MOST_LISTED).map((each) => ({ ...each, owners: owners?.of(each.file) ?? [] })),
      hotspotCount: hot.length,
      pairs: pairs.slice(0, MOST_LISTED),
      pairCount: pairs.length,
    },
  };
}
