import { firstSentence } from "../../analysis/module-summary.ts";
import { listOf, namesOf, quote, shorten } from "../../analysis/wording.ts";
import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { hasBehaviour } from "../../model/behaviour.ts";
import type { CitedSpan, Claim, ClaimKind } from "../../model/claims.ts";
import { by, groupBy, once, unique } from "../../model/collections.ts";
import type { Access, Edge, Graph, SymbolRecord } from "../../model/graph.ts";
import { type Grounding, groundedIn, isAtLeast, restingOn, withFallbacks } from "../../model/grounding.ts";
import { idInFile } from "../../model/ids.ts";
import { isProcedure, isRoutine } from "../../model/members.ts";
import type { Entity, Place, Relation } from "../../model/services.ts";
import { claimOn } from "./claim.ts";
import { testsReaching } from "./tests.ts";

const LONGEST_PURPOSE = 240;
const FEWEST_STEPS = 3;
const MOST_NAMED = 6;
const MOST_TESTS = 3;

const at = ({ file, line }: Place): CitedSpan => ({ file, line, endLine: line });
const parsed = (kind: ClaimKind): Grounding => groundedIn("ast", `claim/${kind}@v1`);

function mined(
  symbol: SymbolRecord,
  kind: ClaimKind,
  text: string,
  evidence: CitedSpan[],
  grounding: Grounding,
  about = "",
): Claim {
  const tier = isAtLeast(grounding.quality, "high") && !grounding.needsReview ? "usable" : "needs-approval";
  return claimOn(symbol, about, { kind, text, evidence, tier, grounding });
}

function purposeOf(symbol: SymbolRecord): Claim[] {
  const sentence = firstSentence(symbol.doc);
  // A field's comment is on its page, and too small a thing to review.
  if (!sentence || (symbol.stored && symbol.kind !== "method")) return [];
  const text = `Is documented as: “${shorten(sentence, LONGEST_PURPOSE)}”`;
  const { file, startLine, line } = symbol;
  return [mined(symbol, "purpose", text, [{ file, line: startLine, endLine: line }], parsed("purpose"))];
}

function raisesOf(symbol: SymbolRecord): Claim[] {
  const raises = symbol.behaviour?.raises ?? [];
  const text = `Can raise ${namesOf(
    raises.map(({ name }) => quote(name)),
    MOST_NAMED,
  )}.`;
  const evidence = raises.slice(0, MOST_NAMED).map(({ line }) => at({ file: symbol.file, line }));
  return raises.length > 0 ? [mined(symbol, "raises", text, evidence, parsed("raises"))] : [];
}

const TOUCHES: Partial<Record<`${Relation["kind"]} ${Entity["kind"]}`, [kind: ClaimKind, words: string]>> = {
  "reads env": ["settings", "Reads the setting"],
  "reads table": ["data", "Reads the table"],
  "writes table": ["data", "Writes the table"],
  "publishes channel": ["messages", "Publishes to"],
  "listens channel": ["messages", "Listens to"],
  "consumes endpoint": ["messages", "Requests"],
};

function touchesOf(symbol: SymbolRecord, index: IndexedGraph): Claim[] {
  return index.relationsFrom(symbol.id).flatMap((relation) => {
    const entity = index.entity(relation.to);
    const [kind, words] = (entity && TOUCHES[`${relation.kind} ${entity.kind}`]) ?? [];
    if (!entity || !kind) return [];
    const grounding = { ...relation.grounding, evidence: restingOn([relation.grounding, parsed(kind)]).evidence };
    return mined(
      symbol,
      kind,
      `${words} ${quote(entity.name)}.`,
      [at(relation)],
      grounding,
      `${relation.kind} ${entity.id}`,
    );
  });
}

/** A function that hands its work to several others of the project. Nested calls are listed as they are written. */
function procedureOf(symbol: SymbolRecord, edges: Edge[]): Claim[] {
  if (!isRoutine(symbol)) return [];
  const calls = edges.filter(
    ({ kind, scope, certainty, to }) =>
      kind === "call" && scope === "project" && certainty === "certain" && to !== symbol.id,
  );
  // What stands above the name is a decorator, and no step.
  const steps = [
    ...groupBy(
      calls.filter(({ line }) => line >= symbol.line),
      ({ to }) => to,
    ).values(),
  ].flatMap((same) => same.slice(0, 1));
  if (steps.length < FEWEST_STEPS) return [];
  const names = steps.map(({ to, toFile = "" }) => quote(idInFile(to, toFile)));
  const branches = (["branches", "loops", "catches"] as const).some((kind) => hasBehaviour(symbol.behaviour, kind));
  const text = `Leads a procedure that calls ${namesOf(names, MOST_NAMED)}.`;
  const grounding = withFallbacks(parsed("procedure"), branches ? ["source-order"] : []);
  return [mined(symbol, "procedure", text, steps.slice(0, MOST_NAMED).map(at), grounding)];
}

const ACCESSES: [Access, kind: ClaimKind, verb: string][] = [
  ["sets", "updates", "Sets"],
  ["branches", "branching", "Branches on"],
];

/** The data items that some code sets, and those that decide which way it goes. */
function accessesOf(symbol: SymbolRecord, edges: Edge[]): Claim[] {
  return ACCESSES.flatMap(([access, kind, verb]) => {
    const sure = edges.filter((edge) => edge.access === access && edge.certainty === "certain");
    const firsts = [...groupBy(sure, ({ name }) => name?.toUpperCase()).values()].flatMap((same) => same.slice(0, 1));
    if (firsts.length === 0) return [];
    const text = `${verb} ${namesOf(
      firsts.map(({ name = "" }) => quote(name.toUpperCase())),
      MOST_NAMED,
    )}.`;
    const lines = unique(firsts.slice(0, MOST_NAMED).map(({ line }) => line));
    return mined(
      symbol,
      kind,
      text,
      lines.map((line) => at({ file: symbol.file, line })),
      parsed(kind),
    );
  });
}

/** Mines the claims about a graph's symbols, one symbol at a time. Tests and generated code have none. */
const claimMiner = perGraph((graph): ((symbol: SymbolRecord) => Claim[]) => {
  const excluded = new Set(graph.files.filter(({ test, generated }) => test || generated).map(({ path }) => path));
  const index = indexed(graph);
  const tests = once(() => testsReaching(graph));

  const testsOf = (symbol: SymbolRecord): Claim[] => {
    const all = tests().get(symbol.id) ?? [];
    const sure = all.filter(({ doubt }) => !doubt);
    const reaching = (sure.length > 0 ? sure : all).toSorted(
      by(
        ({ hops }) => hops,
        ({ file }) => file,
      ),
    );
    const nearest = reaching.slice(0, MOST_TESTS);
    if (nearest.length === 0) return [];
    // Only the nearest are named, so that a test added elsewhere doesn't undo a decision.
    const text = `${sure.length > 0 ? "Is" : "May be"} reached from ${listOf(nearest.map(({ file }) => quote(file)))}${reaching.length > nearest.length ? ", among other tests" : ""}.`;
    return [
      mined(
        symbol,
        "tests",
        text,
        nearest.map(at),
        restingOn([parsed("tests"), ...nearest.flatMap(({ doubt }) => doubt ?? [])]),
      ),
    ];
  };

  return (symbol) =>
    symbol.test || excluded.has(symbol.file)
      ? []
      : [
          ...purposeOf(symbol),
          ...raisesOf(symbol),
          ...touchesOf(symbol, index),
          ...testsOf(symbol),
          ...procedureOf(symbol, index.edgesFrom(symbol.id)),
          ...(isProcedure(symbol) ? accessesOf(symbol, index.edgesFrom(symbol.id)) : []),
        ];
});

export function claimsAbout(graph: Graph, id: string): Claim[] {
  const symbol = indexed(graph).symbol(id);
  return symbol ? claimMiner(graph)(symbol) : [];
}

export const mineClaims = (graph: Graph): Claim[] => graph.symbols.flatMap(claimMiner(graph));
