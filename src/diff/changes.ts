import { namesOf, quote } from "../analysis/wording.ts";
import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { by, groupBy, once } from "../model/collections.ts";
import type { Change } from "../model/diff.ts";
import type { Edge, FileRecord, Graph, SymbolRecord } from "../model/graph.ts";
import type { Comparison, GraphRecords } from "./comparison.ts";
import { plainName } from "./pairing.ts";

/** A change, with `spreads` set if it can affect the code that uses it. */
export interface FoundChange extends Change {
  spreads: boolean;
}

const boundNames = ({ edges }: GraphRecords): Edge[] =>
  edges.filter((edge) => edge.name && edge.certainty === "certain" && edge.kind !== "override");

/**
 * The symbols with an edge that differs from the one at the same position before. Only they can have a name that now
 * leads elsewhere.
 */
function ownersOfOtherEdges(before: Edge[], after: Edge[], inHead: Comparison["inHead"]): Set<string> {
  const olds = groupBy(before, (edge) => edge.file);
  const owners = new Set<string>();
  for (const [file, edges] of groupBy(after, (edge) => edge.file)) {
    const former = olds.get(file);
    edges.forEach(({ kind, name, from, to }, at) => {
      const old = former?.[at];
      if (old?.kind !== kind || old.name !== name || inHead(old.from) !== from || inHead(old.to) !== to)
        owners.add(from);
    });
  }
  return owners;
}

/** For each piece of code whose text may be the same, the first name in it that now leads somewhere else. */
function findRebindings({ differing, inHead }: Comparison): Map<string, string> {
  const [oldEdges, newEdges] = [boundNames(differing.base), boundNames(differing.head)];
  const suspects = ownersOfOtherEdges(oldEdges, newEdges, inHead);
  const targetsOf = (edges: Edge[], place: (id: string) => string): Map<string, Edge[]> =>
    groupBy(
      edges.filter((edge) => suspects.has(place(edge.from))),
      (edge) => `${place(edge.from)}\0${edge.kind === "import"}\0${edge.name}`,
    );
  const before = targetsOf(oldEdges, inHead);
  const notes = new Map<string, string>();
  for (const [key, edges] of targetsOf(newEdges, (id) => id)) {
    const olds = before.get(key)?.map((edge) => inHead(edge.to));
    const [edge] = edges;
    if (!olds || !edge || edges.some(({ to }) => olds.includes(to))) continue;
    if (!notes.has(edge.from)) notes.set(edge.from, `${quote(edge.name ?? "")} now leads to ${quote(edge.to)}`);
  }
  return notes;
}

function symbolChanges(
  comparison: Comparison,
  pairs: ReadonlyMap<SymbolRecord, SymbolRecord>,
  rebindings: ReadonlyMap<string, string>,
): FoundChange[] {
  const { differing, inHead } = comparison;
  const [before, after] = [indexed(comparison.base.graph), indexed(comparison.head.graph)];
  const of = (
    { id, kind, file, line, test }: SymbolRecord,
    change: Change["change"],
    more: Partial<FoundChange> = {},
  ): FoundChange => ({
    id,
    change,
    kind,
    file,
    line,
    test: test ?? (after.file(file) ?? before.file(file))?.test ?? false,
    spreads: true,
    ...more,
  });

  const paired = [...pairs].flatMap(([old, now]): FoundChange[] => {
    const retyped =
      old.signatureHash !== now.signatureHash || (old.kind !== now.kind && old.signature !== now.signature);
    const signature =
      retyped && old.signature !== now.signature ? { before: old.signature, after: now.signature } : undefined;
    const edited = old.bodyHash !== now.bodyHash;
    const note = edited || retyped ? undefined : rebindings.get(now.id);
    if (old.file !== now.file || plainName(old) !== plainName(now)) {
      const differs = retyped || edited || note !== undefined;
      return [
        of(now, "moved", {
          from: old.id,
          signature,
          note: retyped || edited ? "edited too" : note,
          spreads: differs || old.name !== now.name,
        }),
      ];
    }
    if (retyped) return [of(now, "signature", { signature })];
    // A member's flag follows its class's, which is told once.
    if (old.exported !== now.exported && !now.parent)
      return [
        of(now, "signature", {
          note: now.exported ? "now exported" : "no longer exported",
          spreads: edited || old.exported,
        }),
      ];
    return edited || note ? [of(now, "modified", { note })] : [];
  });

  // A symbol that is missing from a file that was not read in full may still be there.
  const isBlind = (file?: FileRecord): boolean => file !== undefined && file.status !== "parsed";
  const kept = new Set(pairs.values());
  const compared = new Set(differing.head.symbols);
  const rebound = [...rebindings].flatMap(([id, note]) => {
    const symbol = after.symbol(id);
    return symbol && !compared.has(symbol) ? of(symbol, "modified", { note }) : [];
  });
  return [
    ...paired,
    ...rebound,
    ...differing.base.symbols
      .filter((symbol) => !pairs.has(symbol))
      .map((symbol) =>
        isBlind(after.file(inHead(symbol.file)))
          ? of(symbol, "modified", { note: "it can no longer be read" })
          : of(symbol, "removed"),
      ),
    ...differing.head.symbols
      .filter((symbol) => !kept.has(symbol))
      .map((symbol) =>
        of(symbol, "added", { note: isBlind(before.file(symbol.file)) ? "or was unreadable before" : undefined }),
      ),
  ];
}

const fileChange = (file: string, kind: string, change: Change["change"], more: Partial<FoundChange>): FoundChange => ({
  id: file,
  change,
  kind,
  file,
  line: 1,
  test: false,
  spreads: true,
  ...more,
});

/** The modules that declare something which other code names. */
const declaringModules = perGraph(({ links }) => {
  const declaring = new Set<string>();
  for (const { spans } of links) for (const { to, toFile } of spans) if (to !== toFile) declaring.add(toFile);
  return declaring;
});

/** The modules that a file imports for their side effects, since nothing that they declare is named. */
const loadedForEffect = (graph: Graph, path: string): string[] =>
  indexed(graph)
    .edgesIn(path)
    .filter(({ kind, scope, timing }) => kind === "import" && scope === "project" && timing === "load")
    .flatMap(({ to }) => (declaringModules(graph).has(to) ? [] : to));

function moduleChanges(comparison: Comparison, rebindings: ReadonlyMap<string, string>): FoundChange[] {
  const { base, head, inHead } = comparison;
  const [before, after] = [indexed(base.graph), indexed(head.graph)];
  const hasOtherEffects = (old: string, path: string): boolean => {
    const [olds, news] = [loadedForEffect(base.graph, old).map(inHead), loadedForEffect(head.graph, path)];
    return olds.some((each) => !news.includes(each)) || news.some((each) => !olds.includes(each));
  };

  const olds = new Set(base.graph.files.map((file) => inHead(file.path)));
  const added = after
    .modules()
    .filter(({ path }) => !olds.has(path))
    .map(({ path, test }) => fileChange(path, "module", "added", { test }));
  const others = before.modules().flatMap((old): FoundChange[] => {
    const now = after.file(inHead(old.path));
    if (!now) return [fileChange(old.path, "module", "removed", { test: old.test })];
    if (now.status === "skipped") return [];
    const { path, test } = now;
    const code = old.codeHash !== now.codeHash;
    const imports = old.importsHash !== now.importsHash;
    const note = code ? "top-level code" : imports ? "imports or exports" : rebindings.get(path);
    const spreads = code || (imports ? hasOtherEffects(old.path, path) : note !== undefined);
    if (path !== old.path) return [fileChange(path, "module", "moved", { from: old.path, test, spreads, note })];
    return note ? [fileChange(path, "module", "modified", { test, spreads, note })] : [];
  });
  return [...added, ...others];
}

/** Manifests, and files such as stylesheets and JSON that code imports. */
function dataChanges({ base, head, changedFiles }: Comparison): FoundChange[] {
  const sides = [indexed(base.graph), indexed(head.graph)];
  const imported = once(
    () =>
      new Set(
        sides.flatMap(({ edgesOfKind }) =>
          edgesOfKind("import").flatMap(({ scope, to }) => (scope === "project" ? to : [])),
        ),
      ),
  );
  return changedFiles.flatMap(({ path, status, manifest }): FoundChange[] => {
    if (sides.some(({ file }) => file(path)) || manifest?.keys.length === 0) return [];
    if (manifest)
      return [
        fileChange(path, "manifest", status, {
          spreads: manifest.setup,
          note: namesOf(manifest.keys.filter(Boolean).map(quote), 2) || undefined,
        }),
      ];
    return imported().has(path) ? [fileChange(path, "asset", status, {})] : [];
  });
}

/** What changed, symbol by symbol. Layout and comments change nothing. */
export function findChanges(comparison: Comparison, pairs: ReadonlyMap<SymbolRecord, SymbolRecord>): FoundChange[] {
  const rebindings = findRebindings(comparison);
  const changes = [
    ...moduleChanges(comparison, rebindings),
    ...symbolChanges(comparison, pairs, rebindings),
    ...dataChanges(comparison),
  ];
  return changes.sort(
    by(
      (each) => each.file,
      (each) => (each.id === each.file ? 0 : each.line),
      (each) => each.id,
    ),
  );
}
