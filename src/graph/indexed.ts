import { groupBy, memoize, once } from "../model/collections.ts";
import { edgesThatMayHold } from "../model/edge-search.ts";
import type { Edge, EdgeKind, FileRecord, Graph, SymbolRecord } from "../model/graph.ts";
import { folderOf, joinPath } from "../model/paths.ts";
import type { Entity, Relation } from "../model/services.ts";
import { Buckets } from "./buckets.ts";
import { perGraph } from "./per-graph.ts";

/** In place of a node, for what the graph does not hold. */
export const NONE = -1;

/** The node that each record names. Neighbouring records often name the same, which saves looking it up. */
function nodesOf<T>(records: T[], idOf: (record: T) => string | undefined, nodeOf: (id: string) => number): Int32Array {
  const nodes = new Int32Array(records.length);
  let lastId: string | undefined;
  let lastNode = NONE;
  for (let at = 0; at < records.length; at++) {
    const id = idOf(records[at] as T);
    if (id !== lastId) {
      lastId = id;
      lastNode = id === undefined ? NONE : nodeOf(id);
    }
    nodes[at] = lastNode;
  }
  return nodes;
}

/**
 * The one index of a graph. Its nodes are numbers: first the modules, then the skipped files, then the symbols, and
 * last the folders and assets that imports name. Each table is made when it is first used, and reads only the lists
 * that it needs, so a question pays for what it asks. Lists keep the graph's order.
 */
export class IndexedGraph {
  constructor(readonly graph: Graph) {}

  /** Every file that is not skipped. A module's node is its position here. */
  readonly modules = once(() => this.graph.files.filter((file) => file.status !== "skipped"));
  private readonly files = once(() => [
    ...this.modules(),
    ...this.graph.files.filter((file) => file.status === "skipped"),
  ]);
  private readonly fileNodes = once(() => new Map(this.files().map(({ path }, node) => [path, node])));
  private readonly symbolPositions = once(() => {
    const positions = new Map<string, number>();
    for (const [position, { id }] of this.graph.symbols.entries()) positions.set(id, position);
    return positions;
  });

  /** The first symbol's node. */
  get fileCount(): number {
    return this.graph.files.length;
  }

  private get codeCount(): number {
    return this.fileCount + this.graph.symbols.length;
  }

  get nodeCount(): number {
    return this.codeCount + this.targets().places.size;
  }

  readonly fileNodeOf = (path: string): number => this.fileNodes().get(path) ?? NONE;

  /** The node of a symbol or a file. */
  readonly nodeOf = (id: string): number => {
    const position = this.symbolPositions().get(id);
    return position === undefined ? this.fileNodeOf(id) : this.fileCount + position;
  };

  /** The node of anything in the project that an edge can end at. */
  targetNodeOf(id: string): number {
    const node = this.nodeOf(id);
    return node === NONE ? (this.targets().places.get(id) ?? NONE) : node;
  }

  readonly symbolAt = (node: number): SymbolRecord | undefined =>
    node < this.fileCount ? undefined : this.graph.symbols[node - this.fileCount];
  readonly fileAt = (node: number): FileRecord | undefined => (node === NONE ? undefined : this.files()[node]);

  readonly file = (path: string): FileRecord | undefined => this.fileAt(this.fileNodeOf(path));
  readonly symbol = (id: string | undefined): SymbolRecord | undefined => {
    const position = id === undefined ? undefined : this.symbolPositions().get(id);
    return position === undefined ? undefined : this.graph.symbols[position];
  };

  /** Whether a symbol or a file is test code. */
  readonly isTest = (id: string): boolean => {
    const symbol = this.symbol(id);
    return Boolean(symbol?.test || this.file(symbol?.file ?? id)?.test);
  };

  private readonly languages = once(() => new Map(this.graph.languages.map((language) => [language.id, language])));

  /** A file's language. Undefined for one that no adapter reads. */
  readonly languageOf = (path: string): Graph["languages"][number] | undefined =>
    this.languages().get(this.file(path)?.language ?? "");

  // Symbols

  private readonly symbolFiles = once(() => nodesOf(this.graph.symbols, ({ file }) => file, this.fileNodeOf));
  private readonly symbolsByFile = once(() => new Buckets(this.fileCount, this.symbolFiles()));
  private readonly symbolsByParent = once(
    () =>
      new Buckets(
        this.codeCount,
        nodesOf(this.graph.symbols, ({ parent, file }) => parent ?? file, this.nodeOf),
      ),
  );

  /** The file that a symbol is in, or a file itself. */
  fileNodeAt(node: number): number {
    return node < this.fileCount ? node : (this.symbolFiles()[node - this.fileCount] ?? NONE);
  }

  /** The same list each time, which callers must not change. */
  readonly symbolsIn = memoize((path: string): SymbolRecord[] =>
    this.symbolsByFile().pick(this.fileNodeOf(path), this.graph.symbols),
  );

  /** What is declared directly in a symbol, or at the top level of a file. */
  readonly membersOf = (id: string): SymbolRecord[] => this.symbolsByParent().pick(this.nodeOf(id), this.graph.symbols);

  /** A symbol or a file, and all that is declared in it at any depth. */
  withMembers(id: string): string[] {
    if (!this.symbol(id)) return [id, ...this.symbolsIn(id).map((symbol) => symbol.id)];
    const ids = new Set([id]);
    for (const each of ids) for (const member of this.membersOf(each)) ids.add(member.id);
    return [...ids];
  }

  // Edges

  /** For each edge, the node of its `from`; likewise of its `file` and its `toFile`. */
  readonly fromNodes = once(() => nodesOf(this.graph.edges, ({ from }) => from, this.nodeOf));
  readonly statingFiles = once(() => nodesOf(this.graph.edges, ({ file }) => file, this.fileNodeOf));
  readonly toFiles = once(() => nodesOf(this.graph.edges, ({ toFile }) => toFile, this.fileNodeOf));

  private readonly targets = once(() => {
    const places = new Map<string, number>();
    const nodeOf = (id: string): number => {
      const node = this.nodeOf(id);
      if (node === NONE && !places.has(id)) places.set(id, this.codeCount + places.size);
      return node === NONE ? (places.get(id) as number) : node;
    };
    const nodes = nodesOf(this.graph.edges, ({ scope, to }) => (scope === "project" ? to : undefined), nodeOf);
    return { nodes, places };
  });

  /** For each edge within the project, the node of its `to`. */
  readonly toNodes = (): Int32Array => this.targets().nodes;

  private readonly leaving = once(() => new Buckets(this.codeCount, this.fromNodes()));
  private readonly arriving = once(() => new Buckets(this.nodeCount, this.toNodes()));
  readonly edgesByFile = once(() => new Buckets(this.fileCount, this.statingFiles()));
  private readonly edgesByToFile = once(() => new Buckets(this.fileCount, this.toFiles()));

  readonly edgesFrom = (id: string): Edge[] =>
    edgesThatMayHold(this.graph, id)?.filter(({ from }) => from === id) ??
    this.leaving().pick(this.nodeOf(id), this.graph.edges);
  /** Only those within the project. */
  readonly edgesTo = (id: string): Edge[] =>
    edgesThatMayHold(this.graph, id)?.filter(({ to, scope }) => to === id && scope === "project") ??
    this.arriving().pick(this.targetNodeOf(id), this.graph.edges);

  /** The edges that a file states. The same list each time, which callers must not change. */
  readonly edgesIn = memoize((path: string): Edge[] =>
    this.edgesByFile().pick(this.fileNodeOf(path), this.graph.edges),
  );
  /** The edges that end at a file or at its symbols, its own too. */
  readonly edgesInto = (path: string): Edge[] => this.edgesByToFile().pick(this.fileNodeOf(path), this.graph.edges);

  /** The same list each time, which callers must not change. */
  readonly edgesOfKind = memoize((kind: EdgeKind): Edge[] => this.graph.edges.filter((edge) => edge.kind === kind));

  // Folders

  private readonly packageFiles = once(
    () => new Map(this.graph.packageFolders.map(({ folder, files }) => [folder, files])),
  );

  /** The files behind a folder that an import names. Undefined for any other path. */
  readonly filesOfPackage = (folder: string): string[] | undefined => this.packageFiles().get(folder);

  private readonly initialisersNamed = memoize((name: string) => {
    const from: (folder: string) => string[] = memoize((folder) => {
      const file = this.file(joinPath(folder, name));
      return [...(file ? [file.path] : []), ...(folder === "" ? [] : from(folderOf(folder)))];
    });
    return from;
  });

  /** The files, such as `__init__.py`, that load before any in their folders: nearest first, and maybe the file itself. */
  initialisersAbove(path: string): readonly string[] {
    const name = this.languageOf(path)?.folderInitialiser;
    return name ? this.initialisersNamed(name)(folderOf(path)) : [];
  }

  // Entities

  private readonly entities = once(() => new Map(this.graph.entities.map((entity) => [entity.id, entity])));
  private readonly relationsByFrom = once(() => groupBy(this.graph.relations, ({ from }) => from));
  private readonly relationsByTo = once(() => groupBy(this.graph.relations, ({ to }) => to));

  readonly entity = (id: string | undefined): Entity | undefined =>
    id === undefined ? undefined : this.entities().get(id);
  readonly relationsFrom = (id: string): readonly Relation[] => this.relationsByFrom().get(id) ?? [];
  readonly relationsTo = (id: string): readonly Relation[] => this.relationsByTo().get(id) ?? [];
}

/** A graph must not change once it has been indexed. */
export const indexed = perGraph((graph) => new IndexedGraph(graph));
