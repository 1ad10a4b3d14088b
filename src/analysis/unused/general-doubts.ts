import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, unique } from "../../model/collections.ts";
import type { Edge, Graph, SymbolRecord } from "../../model/graph.ts";
import { isCallableFromOutside } from "../../model/members.ts";
import { isValue, type UnusedCandidate } from "./candidates.ts";
import type { Doubt } from "./schema.ts";
import { fits, usageIn } from "./usage.ts";

/** A name that is declared and never used in this many files is most likely asked for by a framework. */
const CONVENTION_FROM = 3;

/** Whether a function may put what it is given somewhere: in a variable, or in a collection that outlives the call. */
function mayKeep(index: IndexedGraph, id: string): boolean {
  const held = index.edgesFrom(id).flatMap(({ kind, to }) => (kind === "reference" ? (index.symbol(to) ?? []) : []));
  return held.some(({ kind, signature }) => kind === "variable" || /= (new \w*(Map|Set)\b|\[\]|\{\})/.test(signature));
}

/** The doubts that follow from what a symbol is, and where it stands. */
export function generalDoubtFinder(
  graph: Graph,
  candidates: UnusedCandidate[],
  isMarked: (symbol: SymbolRecord) => boolean,
): (of: UnusedCandidate) => Doubt[] {
  const index = indexed(graph);
  const namesakes = groupBy(candidates, ({ symbol }) => symbol.name);
  const isConventional = memoize(
    (name: string) => unique(namesakes.get(name)?.map(({ symbol }) => symbol.file) ?? []).length >= CONVENTION_FROM,
  );
  const isLoaded = memoize((path: string) =>
    index.edgesInto(path).some(({ file }) => file !== path && !index.isTest(file)),
  );
  const isCalled = memoize((owner: string) =>
    index
      .membersOf(owner)
      .filter(({ kind }) => kind === "method")
      .flatMap(({ id }) => index.edgesTo(id))
      .some(({ kind, from }) => kind !== "override" && !index.isTest(from) && index.symbol(from)?.parent !== owner),
  );
  const knownBases = (id: string): number => index.edgesFrom(id).filter(({ kind }) => kind === "inherit").length;
  return ({ symbol, usedBy }) => {
    const { id, name, kind, file, exported, baseCount = 0 } = symbol;
    const [owner, usage] = [index.symbol(symbol.parent), usageIn(graph, file)];
    const isOpenMethod = isCallableFromOutside(symbol, owner);
    const hasBase = kind === "class" && Math.max(baseCount, knownBases(id)) > 0;
    const hasUnknownBase = owner && (owner.baseCount ?? 0) > knownBases(owner.id);
    // Dropping an export alone leaves the call that makes the value in place.
    const makers =
      isValue(symbol) && usedBy !== "own-file" ? index.edgesFrom(id).filter((edge) => edge.kind === "call") : [];
    const isRegistered = makers.some(({ to, name = "" }) => /^(register|define)/i.test(name) || mayKeep(index, to));
    const holds: [Doubt["kind"], boolean | undefined][] = [
      ["convention", isConventional(name) || (kind === "class" && owner?.kind === "class" && Boolean(owner.baseCount))],
      ["accessor", isOpenMethod && fits(usage.accessors, name)],
      ["handed-out", isOpenMethod && usage.callsByShape && owner && !isCalled(owner.id)],
      ["registered", isRegistered],
      ["made-by-call", makers.length > 0 && !isRegistered],
      ["unloaded", exported && kind !== "method" && !isLoaded(file)],
      ["base", hasBase || (isOpenMethod && hasUnknownBase)],
      ["marked-class", isOpenMethod && owner && isMarked(owner)],
      ["by-shape", isOpenMethod && usage.callsByShape],
      ["partial", index.file(file)?.status === "partial"],
    ];
    return holds.flatMap(([doubt, applies]) => (applies ? { kind: doubt } : []));
  };
}

/** A paragraph can only be named by the text of its own program, so the one doubt is whether all of that was read. */
export function procedureDoubtFinder(graph: Graph): (of: UnusedCandidate) => Doubt[] {
  const index = indexed(graph);
  const doubtsIn = memoize((path: string): Doubt[] => {
    const importsOf = (edges: Edge[]): Edge[] => edges.filter(({ kind }) => kind === "import");
    const hosts = new Set([path]);
    for (const each of hosts) for (const { file } of importsOf(index.edgesTo(each))) hosts.add(file);
    if (![...hosts].some((each) => index.symbolsIn(each).some(({ kind }) => kind === "program")))
      return [{ kind: "unloaded" }];
    const text = new Set(hosts);
    for (const each of text) {
      const copies = importsOf(index.edgesIn(each)).filter(({ scope }) => scope !== "external");
      const lacksText = copies.some(({ certainty, toFile }) => certainty !== "certain" || toFile === undefined);
      if (lacksText || index.file(each)?.status !== "parsed") return [{ kind: "partial" }];
      for (const { toFile = each } of copies) text.add(toFile);
    }
    return [];
  });
  return ({ symbol }) => doubtsIn(symbol.file);
}
