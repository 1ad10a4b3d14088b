import { groupBy } from "../model/collections.ts";
import type { Edge, FileRecord, Graph, SymbolRecord, Timing } from "../model/graph.ts";
import { folderOf } from "../model/paths.ts";
import type { Arc } from "./digraph.ts";

/** All the edges from one module to another. */
export interface Link extends Arc {
  /** The strongest import among them. Files of one package that use each other without one count as importing. */
  imported?: { certain: boolean; timing: Timing };
  /** How many of its calls, references, bases and overrides are certain. */
  uses: number;
  /** Whether any of its edges is certain. */
  certain: boolean;
}

/** The graph seen file by file. A module's node is its position in `files`. */
export interface ModuleGraph {
  files: FileRecord[];
  nodeOf: ReadonlyMap<string, number>;
  links: Link[];
  symbolsIn(path: string): SymbolRecord[];
}

const TIMING_ORDER: Record<Timing, number> = { load: 0, deferred: 1, type: 2 };

export function filesWithHarmlessCycles({ files, languages }: Graph): Set<string> {
  const harmless = new Set(languages.filter((language) => language.harmlessCycles).map(({ id }) => id));
  return new Set(files.filter((file) => harmless.has(file.language)).map((file) => file.path));
}

export function moduleGraphOf(graph: Graph): ModuleGraph {
  const files = graph.files.filter((file) => file.status !== "skipped");
  const nodeOf = new Map(files.map((file, node) => [file.path, node]));
  const symbols = groupBy(graph.symbols, (symbol) => symbol.file);
  return { files, nodeOf, links: linksOf(graph, nodeOf), symbolsIn: (path) => symbols.get(path) ?? [] };
}

function linksOf(graph: Graph, nodeOf: ReadonlyMap<string, number>): Link[] {
  const links = new Map<number, Link>();
  const keyOf = (file: string, toFile: string): number | undefined => {
    const [from, to] = [nodeOf.get(file), nodeOf.get(toFile)];
    return from === undefined || to === undefined || from === to ? undefined : from * nodeOf.size + to;
  };
  const add = (edge: Edge, toFile: string, imports: boolean): void => {
    const key = keyOf(edge.file, toFile);
    if (key === undefined) return;
    const link = links.get(key) ?? {
      from: Math.floor(key / nodeOf.size),
      to: key % nodeOf.size,
      uses: 0,
      certain: false,
    };
    links.set(key, link);
    const certain = edge.certainty === "certain";
    link.certain ||= certain;
    if (certain && edge.kind !== "import") link.uses++;
    if (!imports) return;
    const { timing = "load" } = edge;
    link.imported ??= { certain, timing };
    link.imported.certain ||= certain;
    if (TIMING_ORDER[timing] < TIMING_ORDER[link.imported.timing]) link.imported.timing = timing;
  };

  const harmless = filesWithHarmlessCycles(graph);
  const withinPackage = ({ file, certainty }: Edge, toFile: string): boolean =>
    certainty === "certain" && harmless.has(file) && folderOf(file) === folderOf(toFile);
  const projectEdges = graph.edges.filter((edge) => edge.scope === "project");
  for (const edge of projectEdges) {
    if (edge.toFile !== undefined) add(edge, edge.toFile, edge.kind === "import" || withinPackage(edge, edge.toFile));
  }

  // An import of a folder stands for the files in it that the importer uses, or for all when it names none.
  const filesIn = new Map(graph.packageFolders.map(({ folder, files }) => [folder, files]));
  for (const edge of projectEdges) {
    const files = edge.kind === "import" && edge.toFile === undefined ? (filesIn.get(edge.to) ?? []) : [];
    const used = files.filter((file) => links.get(keyOf(edge.file, file) ?? -1)?.uses);
    for (const file of used.length > 0 ? used : files) add(edge, file, true);
  }
  return [...links].sort(([a], [b]) => a - b).map(([, link]) => link);
}
