import { by, groupBy } from "../../model/collections.ts";
import { Graph, louvain } from "../shared/louvain.ts";
import { MOST_BOXES } from "./diagrams.ts";
import type { Tie } from "./members.ts";
import type { Member } from "./schema.ts";

const MOST_AREAS = 16;
const IMPORT_WEIGHT = 0.1;

/** The groups that Louvain's method finds, each with its best connected member first. None where one picture holds all. */
export function findAreas(members: Member[], ties: Tie[]): { label: string; members: Member[] }[] {
  if (members.length <= MOST_BOXES) return [];
  const positions = new Map(members.map((member, at) => [member, at]));
  const graph = new Graph<object, { weight: number }>({ type: "undirected" });
  for (const { from, to, crossing } of ties) {
    const own = crossing.kind === "export" ? IMPORT_WEIGHT : 1;
    graph.updateEdge(positions.get(from), positions.get(to), ({ weight = 0 }) => ({ weight: Math.max(weight, own) }));
  }
  const found = graph.size > 0 ? louvain(graph, { randomWalk: false }) : {};
  const communityOf = (member: Member): number | undefined => found[positions.get(member) ?? -1];
  const weightOf = (member: Member): number =>
    graph.reduceEdges(positions.get(member), (sum, _, { weight }) => sum + weight, 0);
  const linked = members.filter((member) => communityOf(member) !== undefined).sort(by((member) => -weightOf(member)));
  const groups = [...groupBy(linked, communityOf).values()].sort(by((group) => -group.length));
  const named = groups.length > MOST_AREAS ? groups.slice(0, MOST_AREAS - 1) : groups;
  return [
    ...named.map((group) => ({ label: `Around ${group[0]?.label}`, members: group })),
    { label: "Smaller groups", members: groups.slice(named.length).flat() },
    { label: "With no link", members: members.filter((member) => communityOf(member) === undefined) },
  ].filter((area) => area.members.length > 0);
}
