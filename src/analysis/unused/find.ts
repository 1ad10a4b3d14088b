import { indexed } from "../../graph/indexed.ts";
import { by, groupBy, memoize, unique } from "../../model/collections.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import type { Settings } from "../../model/settings.ts";
import type { SearchableTexts } from "../../model/tree.ts";
import { type Candidate, candidatesOf, isCallableFromOutside } from "./candidates.ts";
import { exemptionFinder, markerTest } from "./exemptions.ts";
import {
  type Confidence,
  confidenceSchema,
  type Doubt,
  exemptionSchema,
  type UnusedCode,
  type UnusedSymbol,
} from "./schema.ts";
import { fits, usageIn } from "./usage.ts";
import { writtenDoubtFinder } from "./written-doubts.ts";

/** A name that is declared and never used in this many files is most likely asked for by a framework. */
const CONVENTION_FROM = 3;

/** Each of these is more often a use than not. Any other doubt only says that one cannot be ruled out. */
const STRONG = new Set<Doubt["kind"]>([
  "named",
  "computed-name",
  "whole-module",
  "convention",
  "accessor",
  "handed-out",
]);

function confidenceOf(doubts: Doubt[]): Confidence {
  if (doubts.length > 1 || doubts.some(({ kind }) => STRONG.has(kind))) return "low";
  return doubts.length === 1 ? "medium" : "high";
}

/** The doubts that follow from what a symbol is, and where it stands. */
function generalDoubtFinder(
  graph: Graph,
  candidates: Candidate[],
  isMarked: (symbol: SymbolRecord) => boolean,
): (symbol: SymbolRecord) => Doubt[] {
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
  return (symbol) => {
    const { id, name, kind, file, exported, baseCount = 0 } = symbol;
    const [owner, usage] = [index.symbol(symbol.parent), usageIn(graph, file)];
    const isOpenMethod = isCallableFromOutside(symbol, owner);
    const hasBase = kind === "class" && Math.max(baseCount, knownBases(id)) > 0;
    const hasUnknownBase = owner && (owner.baseCount ?? 0) > knownBases(owner.id);
    const holds: [Doubt["kind"], boolean | undefined][] = [
      ["convention", isConventional(name) || (kind === "class" && owner?.kind === "class" && Boolean(owner.baseCount))],
      ["accessor", isOpenMethod && fits(usage.accessors, name)],
      ["handed-out", isOpenMethod && usage.callsByShape && owner && !isCalled(owner.id)],
      ["unloaded", exported && kind !== "method" && !isLoaded(file)],
      ["base", hasBase || (isOpenMethod && hasUnknownBase)],
      ["marked-class", isOpenMethod && owner && isMarked(owner)],
      ["by-shape", isOpenMethod && usage.callsByShape],
      ["partial", index.file(file)?.status === "partial"],
    ];
    return holds.flatMap(([doubt, applies]) => (applies ? { kind: doubt } : []));
  };
}

const inOrder = by<UnusedSymbol>(
  ({ confidence }) => confidenceSchema.options.indexOf(confidence),
  ({ lines }) => -lines,
  ({ id }) => id,
);

/** The functions, methods, types and exports that nothing in the product uses, each with how sure that is. */
export function findUnused(graph: Graph, { health }: Pick<Settings, "health">, texts: SearchableTexts): UnusedCode {
  const linesOf = memoize((path: string) => texts.textOf(path).split("\n"));
  const isMarked = memoize(markerTest(graph, linesOf));
  const exemptionOf = exemptionFinder(graph, health.public, isMarked, linesOf);
  const byExemption = groupBy(candidatesOf(graph), ({ symbol }) => exemptionOf(symbol));
  const judged = byExemption.get(undefined) ?? [];
  // What is true of a class is not said again of each of its members.
  const verdicts = new Map(judged.map(({ symbol, usedBy }) => [symbol.id, usedBy]));
  const candidates = judged.filter(({ symbol }) => !verdicts.has(symbol.parent ?? ""));

  const others = candidates.length > 0 ? texts.search() : { texts: [], unsearched: 0 };
  const writtenDoubtsOf = writtenDoubtFinder(graph, candidates, { all: others.texts, linesOf });
  const generalDoubtsOf = generalDoubtFinder(graph, candidates, isMarked);
  const symbols = candidates.map((candidate): UnusedSymbol => {
    const { id, name, kind, file, line, startLine, endLine } = candidate.symbol;
    const doubts = [...writtenDoubtsOf(candidate), ...generalDoubtsOf(candidate.symbol)];
    const lines = endLine - startLine + 1;
    return { id, name, kind, file, line, lines, usedBy: candidate.usedBy, confidence: confidenceOf(doubts), doubts };
  });
  return {
    symbols: symbols.sort(inOrder),
    exempt: exemptionSchema.options.flatMap((why) => {
      const count = byExemption.get(why)?.filter(({ usedBy }) => usedBy !== "own-file").length;
      return count ? { why, count } : [];
    }),
    unsearched: others.unsearched,
  };
}
