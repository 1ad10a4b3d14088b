import { append, by, groupBy } from "../../model/collections.ts";
import type { Access, Edge, EdgeKind } from "../../model/graph.ts";
import type { Module } from "../../views/modules/schema.ts";

/** All the edges between one thing and one other. */
export interface EdgeGroup {
  /** The first certain edge, or else the first. */
  edge: Edge;
  sites: number;
}

export interface RelationRow {
  label: string;
  direction: "out" | "in";
  relations: EdgeGroup[];
}

const ROWS: [label: string, kind: EdgeKind, direction: RelationRow["direction"], access?: Access][] = [
  ["Extends", "inherit", "out"],
  ["Extended by", "inherit", "in"],
  ["Overrides", "override", "out"],
  ["Overridden by", "override", "in"],
  ["Called by", "call", "in"],
  ["Calls", "call", "out"],
  ["Entered from", "flow", "in"],
  ["Leads into", "flow", "out"],
  ["Set by", "reference", "in", "sets"],
  ["Sets", "reference", "out", "sets"],
  ["Branched on by", "reference", "in", "branches"],
  ["Branches on", "reference", "out", "branches"],
  ["Read by", "reference", "in", "reads"],
  ["Reads", "reference", "out", "reads"],
  ["Passed on by", "reference", "in", "passes"],
  ["Passes on", "reference", "out", "passes"],
  ["Used by", "reference", "in"],
  ["Uses", "reference", "out"],
];

/** The project's own first, and of those the certain ones; otherwise in the order given. */
function relationsOf(edges: Edge[], otherEnd: (edge: Edge) => string): EdgeGroup[] {
  if (edges.length === 1) return [{ edge: edges[0] as Edge, sites: 1 }];
  const relations = [...groupBy(edges, otherEnd).values()].flatMap((group) => {
    const edge = group.find(({ certainty }) => certainty === "certain") ?? group[0];
    return edge ? [{ edge, sites: group.length }] : [];
  });
  return relations.sort(
    by(
      ({ edge }) => Number(edge.scope !== "project"),
      ({ edge }) => Number(edge.certainty !== "certain"),
    ),
  );
}

const SCOPE_ORDER = ["project", "unresolved", "external"];
const TIMING_ORDER = [undefined, "load", "deferred", "type"];

/** One import for each thing at the other end: the one that binds most tightly. The project's own come first. */
export function importsAmong(edges: Edge[], otherEnd: (edge: Edge) => string): Edge[] {
  const imports = edges.filter(({ kind }) => kind === "import").sort(by((edge) => TIMING_ORDER.indexOf(edge.timing)));
  return relationsOf(imports, otherEnd)
    .map(({ edge }) => edge)
    .sort(by((edge) => SCOPE_ORDER.indexOf(edge.scope), otherEnd));
}

export interface Neighbours {
  rows: RelationRow[];
  /** The names that it calls and that lead nowhere. */
  unresolved: string[];
}

/** Sorts a module's edges under its symbols; top-level code goes by the module's path. */
export function neighboursIn({ file, edges, incoming }: Module): (id: string) => Neighbours {
  const within = edges.filter((edge) => edge.toFile === file.path);
  const lists = {
    out: groupBy(edges, (edge) => edge.from),
    in: groupBy([...within, ...incoming], (edge) => edge.to),
  };
  const otherEnd = {
    out: (edge: Edge) => (edge.scope === "project" ? edge.to : `${edge.to} ${edge.name}`),
    in: (edge: Edge) => edge.from,
  };
  const isDeadEnd = (edge: Edge) => edge.kind === "call" && edge.scope === "unresolved";

  return (id) => {
    const byRow = new Map<number, Edge[]>();
    const unresolved = new Set<string>();
    for (const direction of ["out", "in"] as const) {
      for (const edge of lists[direction].get(id) ?? []) {
        if (isDeadEnd(edge)) unresolved.add(edge.name ?? edge.to);
        else
          append(
            byRow,
            ROWS.findIndex((row) => row[1] === edge.kind && row[2] === direction && row[3] === edge.access),
            edge,
          );
      }
    }
    const rows = [...byRow]
      .filter(([at]) => at >= 0)
      .sort(([a], [b]) => a - b)
      .map(([at, same]) => {
        const [label, , direction] = ROWS[at] as (typeof ROWS)[number];
        return { label, direction, relations: relationsOf(same, otherEnd[direction]) };
      });
    return { rows, unresolved: [...unresolved] };
  };
}
