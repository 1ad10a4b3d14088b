import { by, groupBy, memoize } from "../../model/collections.ts";
import type { Edge, FileRecord, Graph, SymbolRecord } from "../../model/graph.ts";
import type { Spot, Step } from "../../model/journeys.ts";
import { foldersAbove, joinPath } from "../../model/paths.ts";

/** One way in which execution can pass from one piece of code to another. */
export interface Passage {
  kind: Step["kind"];
  certain: boolean;
  from: string;
  to: string;
  toFile: string;
  edge: Edge;
  named?: string;
  decorator?: true;
}

/** The graph as execution sees it. Its nodes are the ids of symbols, and paths for top-level code. */
export interface Network {
  graph: Graph;
  files: ReadonlyMap<string, FileRecord>;
  symbols: ReadonlyMap<string, SymbolRecord>;
  symbolsIn(path: string): SymbolRecord[];
  membersOf(id: string): SymbolRecord[];
  /** The strongest passage to each other node: calls before imports, in the order of the source. */
  leaving(id: string): Passage[];
  entering(id: string): Passage[];
  /** The imports of a file that are erased before the code runs. */
  typeImportsOf(path: string): Passage[];
  spotOf(id: string): Spot;
  isTest(id: string): boolean;
  /** Whether there is any test that a runner can be given. */
  hasSuites: boolean;
}

const KIND_ORDER: Step["kind"][] = ["call", "import", "override", "reference"];

export const isFunction = ({ kind }: SymbolRecord): boolean =>
  kind === "function" || kind === "method" || kind === "constructor";

const networks = new WeakMap<Graph, Network>();

/** Kept for as long as the graph is, since a server asks many questions of one. */
export function networkOf(graph: Graph): Network {
  const network = networks.get(graph) ?? buildNetwork(graph);
  networks.set(graph, network);
  return network;
}

function buildNetwork(graph: Graph): Network {
  const files = new Map(graph.files.filter((file) => file.status !== "skipped").map((file) => [file.path, file]));
  const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
  const inFile = groupBy(graph.symbols, (symbol) => symbol.file);
  const members = groupBy(graph.symbols, (symbol) => symbol.parent);
  const fileOf = (id: string): string => symbols.get(id)?.file ?? id;
  const tests = new Set([
    ...graph.files.flatMap(({ path, test }) => (test ? path : [])),
    ...graph.symbols.flatMap(({ id, file, test }) => (test || files.get(file)?.test ? id : [])),
  ]);
  const isTest = (id: string): boolean => tests.has(id);
  const symbolsIn = (path: string): SymbolRecord[] => inFile.get(path) ?? [];

  const found = [...callPassages(graph, symbols), ...importPassages(graph, files, symbolsIn)].filter(
    // A guess that leads from the product into its tests is a namesake.
    ({ from, to, toFile, certain }) => from !== to && files.has(toFile) && (certain || isTest(from) || !isTest(to)),
  );
  const strongestFirst = by<Passage>(
    (passage) => Number(!passage.certain),
    (passage) => KIND_ORDER.indexOf(passage.kind),
    (passage) => Number(passage.named !== undefined),
    (passage) => Number(passage.decorator ?? false),
    (passage) => passage.edge.line,
    (passage) => passage.to,
  );
  const stated = groupBy(
    found.filter(({ edge }) => edge.timing !== "type"),
    (passage) => passage.from,
  );
  const strongestOf = (passages: Passage[]): Passage[] =>
    [...groupBy(passages.sort(strongestFirst), (passage) => passage.to).values()].flatMap(([first]) => first ?? []);
  const leaving = new Map([...stated].map(([from, passages]) => [from, strongestOf(passages)]));
  const entering = groupBy([...leaving.values()].flat(), (passage) => passage.to);
  const typeImports = groupBy(
    found.filter(({ edge }) => edge.timing === "type"),
    (passage) => passage.to,
  );
  return {
    graph,
    files,
    symbols,
    symbolsIn,
    membersOf: (id) => members.get(id) ?? [],
    leaving: (id) => leaving.get(id) ?? [],
    entering: (id) => entering.get(id) ?? [],
    typeImportsOf: (path) => typeImports.get(path) ?? [],
    spotOf: (id) => ({ id, file: fileOf(id) }),
    isTest,
    hasSuites: graph.files.some((file) => file.suite) || graph.symbols.some((symbol) => symbol.test),
  };
}

function* callPassages({ edges }: Graph, symbols: ReadonlyMap<string, SymbolRecord>): Iterable<Passage> {
  const overrides = groupBy(
    edges.filter((edge) => edge.kind === "override" && edge.scope === "project"),
    (edge) => edge.to,
  );
  const overridersOf = memoize((method: string): SymbolRecord[] => {
    const family = new Set([method]);
    for (const member of family) for (const { from } of overrides.get(member) ?? []) family.add(from);
    return [...family].slice(1).flatMap((id) => symbols.get(id) ?? []);
  });
  for (const edge of edges) {
    const { kind, from, to, toFile, certainty } = edge;
    if (edge.scope !== "project" || toFile === undefined) continue;
    if (kind === "call") {
      const caller = symbols.get(from);
      const decorator = (caller && caller.startLine <= edge.line && edge.line < caller.line) || undefined;
      yield { kind, certain: certainty === "certain", from, to, toFile, edge, decorator };
      if (certainty === "certain") continue;
      for (const { id, file } of overridersOf(to))
        yield { kind: "override", certain: false, from, to: id, toFile: file, edge };
    } else if (kind === "reference") {
      const named = symbols.get(to);
      if (named && isFunction(named)) yield { kind, certain: false, from, to, toFile, edge };
    }
  }
}

function* importPassages(
  { edges, packageFolders, languages }: Graph,
  files: ReadonlyMap<string, FileRecord>,
  symbolsIn: (path: string) => SymbolRecord[],
): Iterable<Passage> {
  const inFolder = new Map(packageFolders.map(({ folder, files }) => [folder, files]));
  const initialisersAbove = memoize((path: string): string[] => {
    const name = languages.find(({ id }) => id === files.get(path)?.language)?.folderInitialiser;
    return name ? foldersAbove(path).flatMap((folder) => files.get(joinPath(folder, name))?.path ?? []) : [];
  });
  for (const edge of edges) {
    if (edge.kind !== "import" || edge.scope !== "project") continue;
    const { file, line, toFile } = edge;
    // A deferred import runs when the function around it does, and not as its file loads.
    const around =
      edge.timing === "deferred"
        ? symbolsIn(file).filter((symbol) => symbol.startLine <= line && line <= symbol.endLine)
        : [];
    const from = around.sort(by((symbol) => symbol.endLine - symbol.startLine))[0]?.id ?? file;
    const passage = { kind: "import", certain: edge.certainty === "certain", from, edge } as const;
    if (toFile !== undefined) yield { ...passage, to: toFile, toFile };
    const loadedWithIt =
      toFile === undefined
        ? (inFolder.get(edge.to) ?? [])
        : initialisersAbove(toFile).filter((path) => !initialisersAbove(file).includes(path));
    for (const path of loadedWithIt) yield { ...passage, to: path, toFile: path, named: edge.to };
  }
}
