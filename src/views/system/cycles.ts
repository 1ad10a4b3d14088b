import { cyclicGroups, digraphOf, shortestPathTree } from "../../graph/digraph.ts";
import { by, groupBy } from "../../model/collections.ts";
import { peerSiteOf } from "../../model/peers.ts";
import { type MemberDependency, refOf } from "./members.ts";
import type { ServiceCycle, SystemMember } from "./schema.ts";

function cyclesOver(members: SystemMember[], ties: MemberDependency[], kind: ServiceCycle["kind"]): ServiceCycle[] {
  const positions = new Map(members.map((member, at) => [member, at]));
  const arcs = ties.map((tie) => ({ from: positions.get(tie.from) ?? 0, to: positions.get(tie.to) ?? 0, tie }));
  const between = groupBy(arcs, ({ from, to }) => `${from} ${to}`);
  const graph = digraphOf(
    members.length,
    [...between.values()].flatMap((same) => same.slice(0, 1)),
  );
  return cyclicGroups(graph).map((group) => {
    const start = Math.min(...group);
    const parents = shortestPathTree(graph, start);
    const wayTo = (end: number): number[] => {
      const way = [end];
      while (way[0] !== start) way.unshift(parents[way[0] as number] as number);
      return way;
    };
    const [loop = []] = group
      .filter((node) => graph[node]?.includes(start))
      .map(wayTo)
      .sort(by((way) => way.length));
    return {
      kind,
      members: group.sort((a, b) => a - b).map((at) => members[at] as SystemMember),
      hops: loop.flatMap((node, at) =>
        (between.get(`${node} ${loop[at + 1] ?? start}`) ?? []).slice(0, 1).map(({ tie: { from, to, crossing } }) => ({
          from: from.label,
          to: to.label,
          contract: refOf(crossing),
          site: peerSiteOf(crossing.user),
        })),
      ),
    };
  });
}

/** Follows certain links only. A cycle that requests alone do not close is reported as coupling. */
export function findCycles(members: SystemMember[], ties: MemberDependency[]): ServiceCycle[] {
  const sure = ties.filter((tie) => tie.sure);
  const ofRequests = cyclesOver(
    members,
    sure.filter(({ crossing }) => crossing.kind === "endpoint"),
    "requests",
  );
  const keyOf = (cycle: ServiceCycle): string => cycle.members.map(({ id }) => id).join("\0");
  const told = new Set(ofRequests.map(keyOf));
  const others = cyclesOver(members, sure, "coupling").filter((cycle) => !told.has(keyOf(cycle)));
  return [ofRequests, others].flatMap((cycles) => cycles.sort(by((cycle) => -cycle.members.length, keyOf)));
}
