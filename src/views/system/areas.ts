import { by, groupBy } from "../../model/collections.ts";
import { Graph, louvain } from "../shared/louvain.ts";
import { MOST_BOXES } from "./diagrams.ts";
import type { MemberDependency } from "./members.ts";
import type { SystemMember } from "./schema.ts";

const MOST_AREAS = 16;
const IMPORT_WEIGHT = 0.1;
/** Tried in turn until the areas are few enough. A lower one makes them larger. */
const RESOLUTIONS = [1, 0.6, 0.35, 0.2];

/** What is only imported, and by many, belongs to no one area. */
function sharedLibraries(members: SystemMember[], ties: MemberDependency[]): Set<SystemMember> {
  const wired = new Set(ties.flatMap(({ from, to, crossing }) => (crossing.kind === "export" ? [] : [from, to])));
  const importers = groupBy(ties, ({ to }) => to);
  const isShared = (member: SystemMember): boolean =>
    new Set(importers.get(member)?.map(({ from }) => from)).size > MOST_BOXES / 2;
  return new Set(members.filter((member) => !wired.has(member) && isShared(member)));
}

function communitiesIn(graph: InstanceType<typeof Graph>): Record<string, number> {
  let found: Record<string, number> = {};
  for (const resolution of graph.size > 0 ? RESOLUTIONS : []) {
    found = louvain(graph, { randomWalk: false, resolution });
    if (new Set(Object.values(found)).size <= MOST_AREAS) break;
  }
  return found;
}

/** The groups that Louvain's method finds, each with its best connected member first. None where one picture holds all. */
export function findAreas(
  members: SystemMember[],
  ties: MemberDependency[],
): { label: string; members: SystemMember[] }[] {
  if (members.length <= MOST_BOXES) return [];
  const positions = new Map(members.map((member, at) => [member, at]));
  const graph = new Graph<object, { weight: number }>({ type: "undirected" });
  const shared = sharedLibraries(members, ties);
  for (const { from, to, crossing } of ties) {
    if (shared.has(from) || shared.has(to)) continue;
    const own = crossing.kind === "export" ? IMPORT_WEIGHT : 1;
    graph.updateEdge(positions.get(from), positions.get(to), ({ weight = 0 }) => ({ weight: Math.max(weight, own) }));
  }
  const found = communitiesIn(graph);
  const communityOf = (member: SystemMember): number | undefined => found[positions.get(member) ?? -1];
  const weightOf = (member: SystemMember): number =>
    graph.reduceEdges(positions.get(member), (sum, _, { weight }) => sum + weight, 0);
  const linked = members.filter((member) => communityOf(member) !== undefined).sort(by((member) => -weightOf(member)));
  const groups = [...groupBy(linked, communityOf).values()].sort(by((group) => -group.length));
  const named = groups.length > MOST_AREAS ? groups.slice(0, MOST_AREAS - 1) : groups;
  return [
    ...named.map((group) => ({ label: `Around ${group[0]?.label}`, members: group })),
    { label: "Smaller groups", members: groups.slice(named.length).flat() },
    { label: "Shared libraries", members: [...shared] },
    {
      label: "On their own",
      members: members.filter((member) => communityOf(member) === undefined && !shared.has(member)),
    },
  ].filter((area) => area.members.length > 0);
}
