import { z } from "zod";
import { quote } from "../analysis/wording.ts";
import { indexed } from "../graph/indexed.ts";
import { hasBehaviour } from "../model/behaviour.ts";
import { type CitedSpan, type Claim, claimKindSchema } from "../model/claims.ts";
import type { Graph, SymbolRecord } from "../model/graph.ts";
import { flaggedForReview, fromModel, withFallbacks } from "../model/grounding.ts";
import { claimOn } from "../review/claims/claim.ts";
import { type Brief, type Briefs, contentOf } from "./brief.ts";
import { proseChecker } from "./prose.ts";
import { GROUND_RULES, judging, type ModelQuestion } from "./question.ts";

const PROMPT = "model/claims@v1";
const LONGEST_CLAIM = 280;
/** Any source holds `if` or `self`, so a quotation that short bears nothing out. */
const SHORTEST_QUOTATION = 8;

const kindShape = claimKindSchema.extract(["purpose", "behaviour", "side-effects", "failure-modes", "risk", "concept"]);
const effectShape = z.enum(["raises", "calls", "reads-data", "writes-data", "sends-messages", "reads-settings"]);
type Effect = z.infer<typeof effectShape>;

const INSTRUCTIONS = `You state what one symbol of a codebase does, in claims that a reviewer can check.
Give at most one claim of each kind, and leave out a kind that the source doesn't show: "purpose"; "behaviour"; \
"side-effects"; "failure-modes"; "risk" (of changing it); "concept" (the idea of the domain that it stands for).
"text": one sentence of under ${LONGEST_CLAIM - 80} characters.
"quotation": the piece of "source" that bears it out, copied exactly, without its line's number.
"cites": the ids of the "neighbours" that it speaks of, copied exactly.
"denies": each thing that the claim says the symbol never does.
${GROUND_RULES}`;

const answerShape = z.strictObject({
  claims: z.array(
    z.strictObject({
      kind: kindShape,
      text: z.string(),
      quotation: z.string(),
      cites: z.array(z.string()),
      denies: z.array(effectShape),
    }),
  ),
});

/** A model may deny in words what it doesn't list. */
const DENIALS: [RegExp, Effect[]][] = [
  [/\b(no|without|free of) side.effects|side.effect.free|\bis (a )?pure\b/i, ["writes-data", "sends-messages"]],
  [/\b(never|not|cannot|doesn't) (raise|throw|fail)|(raises|throws) (no|nothing)\b/i, ["raises"]],
  [/\bread.only\b|\b(never|not|doesn't) write/i, ["writes-data"]],
];

/** What the parsers saw a symbol do, each as a sentence. */
function parsedEffects(graph: Graph, symbol: SymbolRecord, brief: Brief): Map<Effect, string> {
  const effects = new Map<Effect, string>();
  const [raised] = symbol.behaviour?.raises ?? [];
  if (hasBehaviour(symbol.behaviour, "raises"))
    effects.set("raises", `The code raises ${raised ? quote(raised.name) : "an error"}.`);
  const callee = brief.neighbours.find(({ kind }) => kind === "calls");
  if (callee) effects.set("calls", `The code calls ${quote(callee.other)}.`);
  for (const { kind, to } of indexed(graph).relationsFrom(symbol.id)) {
    const entity = indexed(graph).entity(to);
    const reading = entity?.kind === "env" ? "reads-settings" : "reads-data";
    const effect = ({ reads: reading, writes: "writes-data", publishes: "sends-messages" } as Record<string, Effect>)[
      kind
    ];
    if (effect && entity) effects.set(effect, `The code ${kind} ${quote(entity.name)}.`);
  }
  return effects;
}

/** Where a quotation stands, however its white space is laid out. Each `…` in it may stand for a value that was left out. */
function find(quotation: string, { source, bareLines }: Brief): CitedSpan | undefined {
  const wanted = quotation.replace(/\s+/g, "");
  const lines = source?.lines.map((line) => line.replace(/\s+/g, "")) ?? [];
  const pieces = bareLines ? wanted.split("…").filter(Boolean) : [wanted];
  if (!source || pieces.join("").length < SHORTEST_QUOTATION) return undefined;
  const code = lines.join("");
  const start = code.indexOf(pieces[0] as string);
  let end = start;
  for (const piece of pieces) {
    if (!code.includes(piece, end)) return undefined;
    end = code.indexOf(piece, end) + piece.length;
  }
  const lineAt = (offset: number): number => {
    let passed = 0;
    return (
      source.startLine +
      lines.findIndex(({ length }) => {
        passed += length;
        return passed > offset;
      })
    );
  };
  return { file: source.file, line: lineAt(start), endLine: lineAt(end - 1) };
}

export interface ModelClaims {
  claims: Claim[];
  discarded: number;
}

/** Asks for a symbol's claims. Each is kept, demoted, disputed or discarded by itself. */
export function claimsQuestion(briefs: Briefs, symbol: SymbolRecord): ModelQuestion<ModelClaims> {
  const brief = briefs.of("symbol", symbol.id, symbol);
  return {
    prompt: PROMPT,
    subject: symbol.id,
    instructions: INSTRUCTIONS,
    ...contentOf(brief),
    ...judging<z.infer<typeof answerShape>, ModelClaims>(answerShape, (answer, call) => {
      const check = proseChecker(brief);
      const known = new Set([symbol.id, ...brief.neighbours.map(({ other }) => other)]);
      const effects = parsedEffects(briefs.graph, symbol, brief);
      const claims = answer.claims
        .filter(({ text, cites }) => cites.every((id) => known.has(id)) && !check(text, LONGEST_CLAIM))
        .filter(({ kind }, at, all) => all.findIndex((other) => other.kind === kind) === at)
        .map(({ kind, text, quotation, denies }) => {
          const span = find(quotation, brief);
          const denied = [...denies, ...DENIALS.flatMap(([pattern, implied]) => (pattern.test(text) ? implied : []))];
          const dispute = denied.map((effect) => effects.get(effect)).find(Boolean);
          const graded = withFallbacks(fromModel(PROMPT, [call]), span ? [] : ["unfound-quotation"]);
          const grounding = dispute ? flaggedForReview(graded) : graded;
          const evidence = [span ?? { file: symbol.file, line: symbol.startLine, endLine: symbol.endLine }];
          return claimOn(symbol, "model", {
            kind,
            text,
            evidence,
            dispute,
            grounding,
            tier: grounding.needsReview ? "needs-approval" : "usable",
          });
        });
      return { result: { claims, discarded: answer.claims.length - claims.length } };
    }),
  };
}
