import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import type { Edge, Graph, SymbolRecord } from "../../model/graph.ts";
import type { Comparison } from "../comparison.ts";

const isInheritance = ({ kind, scope }: Edge): boolean => kind === "inherit" && scope === "project";

/** A type and its bases in the project, nearest first. */
function withBases(graph: Graph, id: string): string[] {
  const types = new Set([id]);
  for (const type of types) for (const { to } of indexed(graph).edgesFrom(type).filter(isInheritance)) types.add(to);
  return [...types];
}

/** The members of a type, with those of its bases in the project that it does not hide. */
export function membersWithInherited(graph: Graph, id: string): SymbolRecord[] {
  const members: SymbolRecord[] = [];
  for (const type of withBases(graph, id)) {
    const hidden = new Set(members.map(({ name }) => name));
    for (const member of indexed(graph).membersOf(type)) if (!hidden.has(member.name)) members.push(member);
  }
  return members;
}

/** Tells whether a type of the head may have other members, or other signatures, than it has in the base. */
export function memberChangeTest({ head, differing }: Comparison): (id: string) => boolean {
  const [before, after] = [differing.base, differing.head].map(({ symbols, edges }) => {
    const parts = [
      ...symbols.flatMap(({ id, parent, kind, exported, signatureHash, signature }) => [
        { type: id, part: exported },
        { type: parent, part: [id, kind, exported, signatureHash, signature] },
      ]),
      ...edges.filter(isInheritance).map(({ from, to }) => ({ type: from, part: to })),
    ];
    return new Map([...groupBy(parts, ({ type }) => type)].map(([type, own]) => [type, JSON.stringify(own)]));
  });
  return (id) => withBases(head.graph, id).some((type) => before?.get(type) !== after?.get(type));
}
