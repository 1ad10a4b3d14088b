import { indexed } from "../../graph/indexed.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";

/** The members of a type, with those of its bases in the project that it does not hide. */
export function membersWithInherited(graph: Graph, id: string): SymbolRecord[] {
  const { membersOf, edgesFrom } = indexed(graph);
  const types = new Set([id]);
  const members: SymbolRecord[] = [];
  for (const type of types) {
    const hidden = new Set(members.map(({ name }) => name));
    for (const member of membersOf(type)) if (!hidden.has(member.name)) members.push(member);
    for (const { kind, scope, to } of edgesFrom(type)) if (kind === "inherit" && scope === "project") types.add(to);
  }
  return members;
}
