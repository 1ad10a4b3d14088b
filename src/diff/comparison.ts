import type { Graph } from "../model/graph.ts";

/** One state of the repository. */
export interface DiffSide {
  graph: Graph;
  /** The text of an analysed file. */
  textOf(path: string): string;
}

/** A file whose bytes differ between the two states, or that only one of them has. */
export interface ChangedFile {
  path: string;
  status: "added" | "removed" | "modified";
  /** For a manifest: the settings that differ, and whether any is more than its own version or description. */
  manifest?: { keys: string[]; setup: boolean };
}

/** The symbols and edges of some of a state's files. */
export type GraphRecords = Pick<Graph, "symbols" | "edges">;

/** Two states of the repository, and how the ids of the base map to those of the head. */
export interface Comparison {
  base: DiffSide;
  head: DiffSide;
  changedFiles: ChangedFile[];
  /** The records of each file whose symbols, or whose edges, are not alike in both. The rest need no comparing. */
  differing: Record<"base" | "head", GraphRecords>;
  /** The path or symbol id that something of the base has in the head. What is gone keeps its old one. */
  inHead(id: string): string;
}
