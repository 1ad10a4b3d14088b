import { by, groupBy, memoize } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { isProcedure } from "../../model/members.ts";
import type { Settings } from "../../model/settings.ts";
import type { SearchableTexts } from "../../model/tree.ts";
import { candidatesOf } from "./candidates.ts";
import { exemptionFinder, markerTest } from "./exemptions.ts";
import { generalDoubtFinder, procedureDoubtFinder } from "./general-doubts.ts";
import {
  type Confidence,
  confidenceSchema,
  type Doubt,
  exemptionSchema,
  type UnusedCode,
  type UnusedSymbol,
} from "./schema.ts";
import { writtenDoubtFinder } from "./written-doubts.ts";

/** Each of these doubts usually means that the symbol is used. Any other doubt only says that one cannot be ruled out. */
const STRONG = new Set<Doubt["kind"]>([
  "named",
  "computed-name",
  "whole-module",
  "convention",
  "accessor",
  "handed-out",
  "registered",
]);

function confidenceOf(doubts: Doubt[]): Confidence {
  if (doubts.length > 1 || doubts.some(({ kind }) => STRONG.has(kind))) return "low";
  return doubts.length === 1 ? "medium" : "high";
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
  const procedureDoubtsOf = procedureDoubtFinder(graph);
  const symbols = candidates.map((candidate): UnusedSymbol => {
    const { id, name, kind, file, line, startLine, endLine } = candidate.symbol;
    const doubts = isProcedure(candidate.symbol)
      ? procedureDoubtsOf(candidate)
      : [...writtenDoubtsOf(candidate), ...generalDoubtsOf(candidate)];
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
