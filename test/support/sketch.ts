import fc from "fast-check";
import { parseSettings } from "../../src/config/settings.ts";
import { by, groupBy } from "../../src/model/collections.ts";
import type { Edge, EntryKind, FileRecord, Graph, SymbolRecord, Timing } from "../../src/model/graph.ts";
import { extensionOf, folderOf } from "../../src/model/paths.ts";
import type { Settings } from "../../src/model/settings.ts";
import { composeAtlas } from "../../src/views/compose.ts";
import type { Atlas } from "../../src/views/schema.ts";
import { type AtlasContext, contextOf } from "../../src/views/shared/context.ts";

export const SEEDED = { seed: 20_240_611, numRuns: 150 };

const LANGUAGES: Record<string, string> = { ".py": "python", ".go": "go" };

/**
 * A graph from one statement a line. An edge's line number is that of its statement among its file's edges.
 *
 *     a.ts test generated 300        a file, with its flags and its length
 *     a.ts -> b.ts type possible     an import; `pkg/` is a package folder
 *     a.ts#f calls b.ts#g possible   a call
 *     entry a.ts library 40          an entry signal, with that many exports
 *     package folder name            a manifest
 */
export function sketch(text: string): Graph {
  const builder = new GraphBuilder();
  for (const statement of text.split("\n")) {
    const [first = "", second = "", third = "", ...rest] = statement.trim().split(/ +/);
    if (first === "entry") builder.entry(second, third as EntryKind, Number(rest[0] ?? 0));
    else if (first === "package") builder.project(second === "." ? "" : second, third);
    else if (second === "->") builder.import(first, third, rest);
    else if (second === "calls") builder.call(first, third, rest);
    else if (first) builder.file(first, [second, third, ...rest]);
  }
  return builder.finish();
}

export class GraphBuilder {
  readonly #files = new Map<string, FileRecord>();
  readonly #symbols = new Map<string, SymbolRecord>();
  readonly #lastLine = new Map<string, number>();
  readonly #edges: Edge[] = [];
  readonly #signals: Graph["entrySignals"] = [];
  readonly #projects: Graph["projects"] = [];

  file(path: string, flags: string[] = []): FileRecord {
    const file = this.#files.get(path) ?? {
      path,
      language: LANGUAGES[extensionOf(path)] ?? "typescript",
      status: "parsed",
      lines: 100,
      hash: "0",
      test: false,
      generated: false,
    };
    this.#files.set(path, file);
    file.test ||= flags.includes("test");
    file.generated ||= flags.includes("generated");
    file.lines = Number(flags.find((flag) => /^\d+$/.test(flag)) ?? file.lines);
    return file;
  }

  symbol(file: string, name: string): SymbolRecord {
    this.file(file);
    const id = `${file}#${name}`;
    const place = { file, line: 1, startLine: 1, endLine: 1 };
    const shape = { signature: `function ${name}()`, signatureHash: "0", bodyHash: "0" };
    const symbol = this.#symbols.get(id) ?? { id, name, kind: "function", exported: true, ...place, ...shape };
    this.#symbols.set(id, symbol);
    return symbol;
  }

  import(from: string, to: string, flags: string[] = []): void {
    const timing = (flags.find((flag) => flag === "deferred" || flag === "type") ?? "load") as Timing;
    const target = to.endsWith("/") ? { to: to.slice(0, -1) } : { to, toFile: this.file(to).path };
    this.#edges.push({ kind: "import", from, ...target, ...this.#site(from, flags), rule: "relative-path", timing });
  }

  call(caller: string, callee: string, flags: string[] = []): void {
    const symbolAt = (id: string) => this.symbol(id.slice(0, id.lastIndexOf("#")), id.slice(id.lastIndexOf("#") + 1));
    const [from, to] = [symbolAt(caller), symbolAt(callee)];
    const ends = { from: from.id, to: to.id, toFile: to.file, name: to.name };
    this.#edges.push({ kind: "call", ...ends, ...this.#site(from.file, flags), rule: "import" });
  }

  entry(file: string, kind: EntryKind, exportCount = 0): void {
    const exports = Array.from({ length: exportCount }, (_, index) => this.symbol(file, `export${index}`).id);
    this.#signals.push({ file: this.file(file).path, kind, reason: `a ${kind}`, seenAt: { file }, exports });
  }

  project(folder: string, name: string): void {
    const manifest = folder ? `${folder}/package.json` : "package.json";
    this.#projects.push({ manifest, folder, family: "typescript", name, dependencies: [] });
  }

  #site(file: string, flags: string[]) {
    const line = (this.#lastLine.get(this.file(file).path) ?? 0) + 1;
    this.#lastLine.set(file, line);
    return { file, line, scope: "project", certainty: flags.includes("possible") ? "possible" : "certain" } as const;
  }

  finish(): Graph {
    const files = [...this.#files.values()].sort(by((file) => file.path));
    const imported = new Set(this.#edges.flatMap((edge) => (edge.toFile === undefined ? edge.to : [])));
    return {
      files,
      symbols: [...this.#symbols.values()].sort(by((symbol) => symbol.id)),
      edges: this.#edges.toSorted(by((edge) => edge.file)),
      packageFolders: [...groupBy(files, (file) => folderOf(file.path))]
        .filter(([folder]) => imported.has(folder))
        .map(([folder, inside]) => ({ folder, files: inside.flatMap((file) => (file.test ? [] : file.path)) })),
      links: [],
      projects: this.#projects,
      entrySignals: this.#signals,
      packages: [],
      languages: [...new Set(files.map((file) => file.language))].sort().map((id) => ({
        id,
        label: id,
        family: id,
        harmlessCycles: id === "go",
        folderInitialiser: id === "python" ? "__init__.py" : undefined,
      })),
      builtinCalls: 0,
      absentNames: [],
      otherFiles: [],
      warnings: [],
      idioms: [],
      roles: [],
      entities: [],
      relations: [],
      looseEnds: [],
    };
  }
}

const inputOf = (graph: Graph | string, settings: Partial<Settings>) => ({
  graph: typeof graph === "string" ? sketch(graph) : graph,
  settings: { ...parseSettings(undefined, "archatlas.yml"), ...settings },
  textOf: (path: string) => `// ${path}\n`,
});

export const atlasOf = (graph: Graph | string, settings: Partial<Settings> = {}): Atlas =>
  composeAtlas({ ...inputOf(graph, settings), repository: { title: "shop", commit: "c0ffee".padEnd(40, "0") } });

/** What each view is made from. A test that runs one view many times spares the others by starting here. */
export const viewContextOf = (graph: Graph | string): AtlasContext =>
  contextOf({ ...inputOf(graph, {}), title: "shop" });

/** `count` statements, numbered from 0. */
export const repeat = (count: number, statement: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => statement(index)).join("\n");

const anyPath = fc
  .tuple(
    fc.array(fc.constantFrom("src", "core", "ui", "tests", "top-level", "examples", "a b", "[id]"), { maxLength: 3 }),
    fc.constantFrom("index", "app", "core", "UserList", "UserForm", "db", "100%", "a#b", ".rc", "ü"),
    fc.constantFrom("", "2", "3", "4"),
    fc.constantFrom(".ts", ".py"),
  )
  .map(([folders, stem, number, extension]) => [...folders, stem + number + extension].join("/"));

/** Any small repository: awkward names, every timing and certainty, cycles and self-imports. */
export const anyGraph = (maxFiles: number): fc.Arbitrary<Graph> =>
  fc
    .record({
      files: fc.array(fc.tuple(anyPath, fc.integer({ min: 100, max: 2000 }), fc.nat(9)), {
        minLength: 1,
        maxLength: maxFiles,
        size: "max",
      }),
      edges: fc.array(
        fc.tuple(
          fc.nat(),
          fc.nat(),
          fc.constantFrom("load", "load", "deferred", "type", "call"),
          fc.constantFrom("certain", "certain", "certain", "possible"),
        ),
        { maxLength: maxFiles * 4, size: "max" },
      ),
    })
    .map(({ files, edges }) => {
      const builder = new GraphBuilder();
      const paths = files.map(
        ([path, lines, draw]) => builder.file(path, [`${lines + edges.length}`, draw === 0 ? "test" : ""]).path,
      );
      for (const [source, target, ...flags] of edges) {
        const [from = "", to = ""] = [paths[source % paths.length], paths[target % paths.length]];
        if (flags[0] === "call") builder.call(`${from}#run`, `${to}#help`, flags);
        else builder.import(from, to, flags);
      }
      return builder.finish();
    });
