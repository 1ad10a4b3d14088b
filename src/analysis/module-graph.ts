import type { Arc } from "../graph/digraph.ts";
import { type IndexedGraph, indexed, NONE } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { once } from "../model/collections.ts";
import type { Edge, FileRecord, Graph, SymbolRecord, Timing } from "../model/graph.ts";
import { folderOf } from "../model/paths.ts";

/** All the edges from one module to another. */
export interface ModuleEdge extends Arc {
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
  nodeOf(path: string): number | undefined;
  has(path: string): boolean;
  /** Sorted by their two ends. */
  links: ModuleEdge[];
  symbolsIn(path: string): SymbolRecord[];
}

const TIMING_ORDER: Record<Timing, number> = { load: 0, deferred: 1, type: 2 };

/** Whether a file's language makes cycles between files harmless. */
export const hasHarmlessCycles = (graph: Graph, path: string): boolean =>
  indexed(graph).languageOf(path)?.harmlessCycles ?? false;

export const moduleGraphOf = perGraph((graph): ModuleGraph => {
  const index = indexed(graph);
  const files = index.modules();
  const nodeOf = (path: string): number | undefined => {
    const node = index.fileNodeOf(path);
    return node === NONE || node >= files.length ? undefined : node;
  };
  const links = once(() => {
    const hasPrototypes = graph.symbols.some(({ prototypes }) => prototypes);
    return files.flatMap((_, node) => linksFrom(index, node, hasPrototypes));
  });
  return {
    files,
    nodeOf,
    has: (path) => nodeOf(path) !== undefined,
    get links() {
      return links();
    },
    symbolsIn: index.symbolsIn,
  };
});

function linksFrom(index: IndexedGraph, from: number, hasPrototypes: boolean): ModuleEdge[] {
  const { graph } = index;
  const files = index.modules();
  const links = new Map<number, ModuleEdge>();
  // No statement imports a COBOL program. It is loaded when it is called.
  const hasPrograms = index.languageOf(files[from]?.path ?? "")?.loadsByCalling;
  const loadsProgram = ({ kind, to }: Edge): boolean =>
    hasPrograms === true && kind !== "import" && index.symbol(to)?.kind === "program";
  const add = (edge: Edge, to: number, imports: boolean): void => {
    if (to === NONE || to >= files.length || to === from) return;
    let link = links.get(to);
    if (!link) {
      link = { from, to, imported: undefined, uses: 0, certain: false };
      links.set(to, link);
    }
    const certain = edge.certainty === "certain";
    link.certain ||= certain;
    // Fields are read so often that they would outweigh all else, so they only show that there is some use.
    const adds = link.uses === 0 || edge.kind !== "reference" || index.symbol(edge.to)?.kind !== "field";
    if (certain && edge.kind !== "import" && adds) link.uses++;
    if (!imports) return;
    const { timing = loadsProgram(edge) ? "deferred" : "load" } = edge;
    link.imported ??= { certain, timing };
    link.imported.certain ||= certain;
    if (TIMING_ORDER[timing] < TIMING_ORDER[link.imported.timing]) link.imported.timing = timing;
  };

  const { path } = files[from] as FileRecord;
  const ownPackage = hasHarmlessCycles(graph, path) ? folderOf(path) : undefined;
  const withinPackage = ({ certainty, toFile = "" }: Edge): boolean =>
    ownPackage !== undefined && certainty === "certain" && folderOf(toFile) === ownPackage;
  // To use a function through its header is to depend on the file that defines it.
  const isLinked = ({ to, fromFile }: Edge): boolean =>
    hasPrototypes && !fromFile && index.symbol(to)?.prototypes !== undefined;
  const { starts, positions } = index.edgesByFile();
  const toFiles = index.toFiles();
  const ofFolders: Edge[] = [];
  for (let slot = starts[from] as number; slot < (starts[from + 1] as number); slot++) {
    const at = positions[slot] as number;
    const edge = graph.edges[at] as Edge;
    if (edge.scope !== "project") continue;
    if (edge.toFile !== undefined)
      add(
        edge,
        toFiles[at] as number,
        edge.kind === "import" || withinPackage(edge) || loadsProgram(edge) || isLinked(edge),
      );
    else if (edge.kind === "import") ofFolders.push(edge);
  }

  // An import of a folder stands for the files in it that the importer uses, or for all when it names none.
  for (const edge of ofFolders) {
    const inFolder = (index.filesOfPackage(edge.to) ?? []).map(index.fileNodeOf);
    const used = inFolder.filter((node) => links.get(node)?.uses);
    for (const node of used.length > 0 ? used : inFolder) add(edge, node, true);
  }
  return [...links.values()].sort((a, b) => a.to - b.to);
}
