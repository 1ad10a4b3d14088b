import { type IndexedGraph, indexed, NONE } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { by, once } from "../model/collections.ts";
import type { FileRecord } from "../model/graph.ts";
import { type ModuleGraph, moduleGraphOf } from "./module-graph.ts";

const DAMPING = 0.85;
const ROUNDS = 40;
/** How much of a use flows back to the user, so that a module which ties others together outranks a tiny helper. */
const BACKFLOW = 0.5;

/** A weight that leads out of every module, so that a table and its many tiny leaves cannot trap the flow. */
const LEAK = 2;

/** Templates are many and alike, and would put their few helpers above the code that does the work. */
const TEMPLATE_WEIGHT = 0.2;

export interface Ranks {
  /** Every module, most central first; tests and generated files last. */
  byCentrality: string[];
  /** A share of 1. Tests and generated files have none. */
  centralityOf(path: string): number;
  /** How many distinct callers in other modules call a symbol for certain. */
  callersOf(symbol: string): number;
  /** The same for all that a module declares. */
  callersOfModule(path: string): number;
}

export const isRanked = (file: FileRecord): boolean => !file.test && !file.generated;

export const ranksOf = perGraph((graph): Ranks => {
  const [index, modules] = [indexed(graph), moduleGraphOf(graph)];
  const shares = once(() => pageRank(modules, index));
  const centralityOf = (path: string): number => shares()[modules.nodeOf(path) ?? -1] ?? 0;
  const callers = once(() => distinctCallers(index));
  const mostCentralFirst = by<FileRecord>(
    (file) => -centralityOf(file.path),
    (file) => -file.lines,
    (file) => file.path,
  );
  const byCentrality = once(() => modules.files.toSorted(mostCentralFirst).map((file) => file.path));
  return {
    get byCentrality() {
      return byCentrality();
    },
    centralityOf,
    callersOf: (symbol) => callers().ofSymbol.get(index.nodeOf(symbol))?.size ?? 0,
    callersOfModule: (path) => callers().ofModule.get(index.fileNodeOf(path))?.size ?? 0,
  };
});

/** Uses count for more than imports, since they pass through barrels to the module that does the work. */
function pageRank({ files, links }: ModuleGraph, index: IndexedGraph): Float64Array {
  const ranked = files.map(isRanked);
  const weightOf = ({ path }: FileRecord): number => (index.languageOf(path)?.isTemplate ? TEMPLATE_WEIGHT : 1);
  const flows = links
    .filter((link) => link.certain && ranked[link.from] && ranked[link.to])
    .flatMap(({ from, to, uses }) => [
      { from, to, weight: 0.25 + Math.sqrt(uses) },
      { from: to, to: from, weight: BACKFLOW * Math.sqrt(uses) },
    ])
    .filter((flow) => flow.weight > 0);
  const outflow = new Float64Array(files.length).fill(LEAK);
  for (const { from, weight } of flows) outflow[from] = (outflow[from] ?? 0) + weight;

  // A reader is likelier to start in a long file, which keeps many empty ones from deciding the rank.
  const sizes = Float64Array.from(files, (file) => (isRanked(file) ? Math.sqrt(file.lines + 1) * weightOf(file) : 0));
  const totalSize = sizes.reduce((sum, size) => sum + size, 0) || 1;
  let shares = sizes.map((size) => size / totalSize);
  for (let round = 0; round < ROUNDS; round++) {
    const passed = new Float64Array(files.length);
    let restarting = 1;
    for (const { from, to, weight } of flows) {
      const amount = (DAMPING * (shares[from] ?? 0) * weight) / (outflow[from] ?? 1);
      passed[to] = (passed[to] ?? 0) + amount;
      restarting -= amount;
    }
    shares = passed.map((share, node) => share + (restarting * (sizes[node] ?? 0)) / totalSize);
  }
  return shares;
}

function distinctCallers(index: IndexedGraph): Record<"ofSymbol" | "ofModule", Map<number, Set<number>>> {
  const ranked = index.modules().map(isRanked);
  const [callers, callees, files, toFiles] = [
    index.fromNodes(),
    index.toNodes(),
    index.statingFiles(),
    index.toFiles(),
  ];
  const ofSymbol = new Map<number, Set<number>>();
  const ofModule = new Map<number, Set<number>>();
  const note = (sets: Map<number, Set<number>>, called = NONE, caller = NONE): unknown =>
    sets.get(called)?.add(caller) ?? sets.set(called, new Set([caller]));
  index.graph.edges.forEach(({ kind, certainty }, at) => {
    const isAcross = toFiles[at] !== NONE && toFiles[at] !== files[at];
    if (kind !== "call" || certainty !== "certain" || !isAcross || !ranked[files[at] as number]) return;
    note(ofSymbol, callees[at], callers[at]);
    note(ofModule, toFiles[at], callers[at]);
  });
  return { ofSymbol, ofModule };
}
