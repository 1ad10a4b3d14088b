import type { Overview } from "../model/atlas.ts";
import { by } from "../model/collections.ts";
import type { FileRecord, Graph } from "../model/graph.ts";
import type { ModuleGraph } from "./module-graph.ts";

const TOP = 10;
const DAMPING = 0.85;
const ROUNDS = 40;
/** How much of a use flows back to the user, so that a module which ties others together outranks a tiny helper. */
const BACKFLOW = 0.5;

/** A weight that leads out of every module, so that a table and its many tiny leaves cannot trap the flow. */
const LEAK = 2;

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

export function rankModules(graph: Graph, modules: ModuleGraph): Ranks {
  const shares = pageRank(modules);
  const centralityOf = (path: string): number => shares[modules.nodeOf.get(path) ?? -1] ?? 0;
  const { ofSymbol, ofModule } = distinctCallers(graph, modules);
  const mostCentralFirst = by<FileRecord>(
    (file) => -centralityOf(file.path),
    (file) => -file.lines,
    (file) => file.path,
  );
  return {
    byCentrality: modules.files.toSorted(mostCentralFirst).map((file) => file.path),
    centralityOf,
    callersOf: (symbol) => ofSymbol.get(symbol)?.size ?? 0,
    callersOfModule: (path) => ofModule.get(path)?.size ?? 0,
  };
}

export function topRanks(
  modules: ModuleGraph,
  ranks: Ranks,
  summaryOf: (path: string) => string,
): Pick<Overview, "largest" | "mostCalled" | "mostCentral" | "mostCalledSymbols"> {
  const ranked = modules.files.filter(isRanked);
  const topModules = (measure: (file: FileRecord) => number) =>
    topOf(ranked, measure).map((file) => ({ file: file.path, value: measure(file), summary: summaryOf(file.path) }));
  const symbols = ranked.flatMap((file) => modules.symbolsIn(file.path));
  return {
    largest: topModules((file) => file.lines),
    mostCalled: topModules((file) => ranks.callersOfModule(file.path)),
    mostCentral: topModules((file) => Math.round(ranks.centralityOf(file.path) * 10_000) / 10_000),
    mostCalledSymbols: topOf(symbols, ({ id }) => ranks.callersOf(id)).map(({ id, file }) => ({
      id,
      file,
      callers: ranks.callersOf(id),
    })),
  };
}

const topOf = <T>(items: T[], measure: (item: T) => number): T[] =>
  items
    .filter((item) => measure(item) > 0)
    .sort(by((item) => -measure(item)))
    .slice(0, TOP);

/** Uses count for more than imports, since they pass through barrels to the module that does the work. */
function pageRank({ files, links }: ModuleGraph): Float64Array {
  const ranked = files.map(isRanked);
  const flows = links
    .filter((link) => link.certain && ranked[link.from] && ranked[link.to])
    .flatMap(({ from, to, uses }) => [
      { from, to, weight: 0.25 + Math.sqrt(uses) },
      { from: to, to: from, weight: BACKFLOW * Math.sqrt(uses) },
    ])
    .filter((flow) => flow.weight > 0);
  const outflow = new Float64Array(files.length).fill(LEAK);
  for (const { from, weight } of flows) outflow[from] = (outflow[from] ?? 0) + weight;

  // A reader is likelier to start in a long file, which keeps swarms of empty ones from deciding the rank.
  const sizes = Float64Array.from(files, (file) => (isRanked(file) ? Math.sqrt(file.lines + 1) : 0));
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

function distinctCallers(graph: Graph, modules: ModuleGraph) {
  const ranked = new Set(modules.files.filter(isRanked).map((file) => file.path));
  const ofSymbol = new Map<string, Set<string>>();
  const ofModule = new Map<string, Set<string>>();
  for (const { kind, certainty, from, file, to, toFile } of graph.edges) {
    if (kind !== "call" || certainty !== "certain" || !toFile || toFile === file || !ranked.has(file)) continue;
    ofSymbol.set(to, (ofSymbol.get(to) ?? new Set<string>()).add(from));
    ofModule.set(toFile, (ofModule.get(toFile) ?? new Set<string>()).add(from));
  }
  return { ofSymbol, ofModule };
}
