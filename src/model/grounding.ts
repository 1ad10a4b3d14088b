import { z } from "zod";
import { compareText, unique } from "./collections.ts";
import { type EdgeRule, isConvention } from "./rules.ts";

export const groundingSourceSchema = z.enum(["ast", "heuristic", "llm", "composite", "declared", "infra", "runtime"]);
export type GroundingSource = z.infer<typeof groundingSourceSchema>;

/** Best first. */
export const qualitySchema = z.enum(["exact", "high", "medium", "low", "speculative"]);
export type Quality = z.infer<typeof qualitySchema>;

export const QUALITIES: readonly Quality[] = qualitySchema.options;
export const GROUNDING_SOURCES: readonly GroundingSource[] = groundingSourceSchema.options;

export const QUALITY_LABELS: Record<Quality, string> = {
  exact: "Verified",
  high: "Strong",
  medium: "Probable",
  low: "Weak",
  speculative: "Guess",
};

const llmCallSchema = z.object({ model: z.string(), promptHash: z.string() });
export type LlmCall = z.infer<typeof llmCallSchema>;

export const groundingSchema = z.object({
  source: groundingSourceSchema,
  quality: qualitySchema,
  /** An empty list is left out. */
  evidence: z.object({
    /** Versioned rule ids, such as `express/route@v1`. */
    extractors: z.array(z.string()).min(1),
    /** Keys of `FALLBACKS`. Each cost one tier. */
    fallbacksApplied: z.array(z.string()).optional(),
    /** The ids that a merge absorbed. */
    mergedFrom: z.array(z.string()).optional(),
    /** Oldest first. */
    llmCalls: z.array(llmCallSchema).optional(),
  }),
  needsReview: z.boolean(),
  /** Never stored: readers stamp it from the manifest, so that a commit changes only the files that it affects. */
  lastSeenCommit: z.string().optional(),
});
export type Grounding = z.infer<typeof groundingSchema>;

/** Every step down from proof, with the words that explain it to a reader. */
export const FALLBACKS = {
  "default-value": "The value can be set from outside; its default was used.",
  "configured-value": "The value is the one in the repository's settings; a deployment may set another.",
  "several-values": "The value depends on which way the code runs; this is one of them.",
  "possible-link": "A name on the way could only be resolved as possible.",
  "wrapped-handler": "The handler passes through another function, which is taken to keep it.",
  "unknown-prefix": "It is mounted under a prefix that is only known when the program runs.",
  "never-mounted": "Its router is not seen to be mounted, so a prefix may be missing.",
  "unknown-base-url": "The start of the address is only known when the program runs; the rest matched.",
  "unknown-client": "It is sent through something that could not be traced to a library; its method and path fit.",
  "inherited-request": "The class inherits a method that sends it, and no call of that method on this class was seen.",
  "presumed-proxy": "It fits once a proxy of this repository has rewritten it, and is taken to pass through that.",
  "unknown-method": "The method is only known when the program runs.",
  "partial-path": "Only the end of the path matched.",
  "several-endpoints": "More than one endpoint fits the request.",
  "conventional-name": "The name follows the framework's default convention, which settings can change.",
  "partial-text": "Part of the text is only known when the program runs.",
  "pattern-match": "It matched through a pattern, and not by its exact name.",
  "sent-nearby": "It is only prepared here; its function sends something that is taken to hold it.",
  "source-order": "The code branches or loops, so the steps may not all run, or not in this order.",
  "unfound-quotation": "What the model quoted for it is not in the source.",
  "dropped-table": "A migration drops it, and none is seen to make it again.",
  "unset-variable": "Its image or build is given by a variable that has no value in the repository.",
  "guessed-folder": "Nothing says which code it runs; the folder was taken for its name.",
  "no-handler": "It is declared, but no code that handles it was found.",
  "unsent-document": "It is written in a document here, but the code that sends the document was not found.",
  "unread-language": "Its server is in a language that is not read, and was only found by a name in the text.",
  "by-disposition": "The step is given a data set that exists, and is taken to read it; it may write it too.",
  "unnamed-peer": "It fits what another repository offers, but no host, package name or setting says that it is meant.",
  "host-prefix": "Its host is not known, but starts with the other repository's name.",
  "shared-database": "Another repository declares a table of this name, and the two are taken to share a database.",
  "returned-type": "It is a member of what another repository's function is declared to return, or its field to hold.",
  "only-candidate": "Nothing names it; it is the only one of its kind in reach.",
} as const;
export type Fallback = keyof typeof FALLBACKS;

const MOST_LLM_CALLS = 10;

const rankOf = (quality: Quality): number => QUALITIES.indexOf(quality);
const qualityAt = (rank: number): Quality => QUALITIES[Math.min(Math.max(rank, 0), QUALITIES.length - 1)] as Quality;

export const isAtLeast = (quality: Quality, least: Quality): boolean => rankOf(quality) <= rankOf(least);

const sorted = (items: string[]): string[] | undefined =>
  items.length > 0 ? unique(items).sort(compareText) : undefined;

function latestCalls(calls: LlmCall[]): LlmCall[] | undefined {
  const isLast = (call: LlmCall, at: number): boolean =>
    calls.findLastIndex(({ model, promptHash }) => model === call.model && promptHash === call.promptHash) === at;
  return calls.length > 0 ? calls.filter(isLast).slice(-MOST_LLM_CALLS) : undefined;
}

function build(
  source: GroundingSource,
  quality: Quality,
  evidence: Partial<Grounding["evidence"]>[],
  flagged = false,
): Grounding {
  const all = (key: "extractors" | "fallbacksApplied" | "mergedFrom"): string[] | undefined =>
    sorted(evidence.flatMap((each) => each[key] ?? []));
  return {
    source,
    quality,
    evidence: {
      extractors: all("extractors") ?? [],
      fallbacksApplied: all("fallbacksApplied"),
      mergedFrom: all("mergedFrom"),
      llmCalls: latestCalls(evidence.flatMap((each) => each.llmCalls ?? [])),
    },
    needsReview: flagged || !isAtLeast(quality, "medium"),
  };
}

const evidenceOf = (blocks: Grounding[]): Grounding["evidence"][] => blocks.map((block) => block.evidence);
const worstRank = (blocks: Grounding[]): number => Math.max(...unique(blocks.map(({ quality }) => rankOf(quality))));
const bestRank = (blocks: Grounding[]): number => Math.min(...unique(blocks.map(({ quality }) => rankOf(quality))));

const FIRST_TIER = {
  ast: "exact",
  declared: "exact",
  infra: "exact",
  runtime: "exact",
  heuristic: "low",
} as const satisfies Partial<Record<GroundingSource, Quality>>;

/** A fact from one source. A source of truth gives `exact`; a naming pattern is none. */
export const groundedIn = (source: keyof typeof FIRST_TIER, extractor: string): Grounding =>
  build(source, FIRST_TIER[source], [{ extractors: [extractor] }]);

/** What a model said. Its names were checked and its meaning was not, so it is never more than probable. */
export const fromModel = (extractor: string, calls: LlmCall[]): Grounding =>
  build("llm", "medium", [{ extractors: [extractor], llmCalls: calls }]);

export const UNTAGGED = "untagged@v1";

/** For a fact that arrives with no block, which is a fault in archatlas. */
export const untagged = (): Grounding => build("heuristic", "speculative", [{ extractors: [UNTAGGED] }]);

/** One tier down for each fallback that the block doesn't name yet. */
export function withFallbacks(block: Grounding, fallbacks: readonly Fallback[]): Grounding {
  const added = unique(fallbacks).filter((name) => !block.evidence.fallbacksApplied?.includes(name));
  if (added.length === 0) return block;
  const quality = qualityAt(rankOf(block.quality) + added.length);
  return build(block.source, quality, [block.evidence, { fallbacksApplied: added }], block.needsReview);
}

export const flaggedForReview = (block: Grounding): Grounding => ({ ...block, needsReview: true });

/** Several detections of one fact. Only the best from each source counts, and their order plays no part. */
export function agreeing(blocks: Grounding[]): Grounding {
  const sources = unique(blocks.map(({ source }) => source));
  const [only] = sources;
  if (!only) return untagged();
  const best = sources.flatMap((source) => {
    const own = blocks.filter((block) => block.source === source);
    const rank = bestRank(own);
    return own.filter(({ quality }) => rankOf(quality) === rank);
  });
  if (sources.length === 1) {
    const flagged = best.every(({ needsReview }) => needsReview);
    // A fallback is dropped if a better detection did not need it, since it no longer explains the tier.
    const others = blocks.map(({ evidence }) => ({ ...evidence, fallbacksApplied: undefined }));
    return build(only, qualityAt(bestRank(best)), [...evidenceOf(best), ...others], flagged);
  }
  return build("composite", qualityAt(Math.max(worstRank(best) - 1, rankOf("high"))), evidenceOf(blocks));
}

/** A fact that needs all of these to hold is as sure as the weakest. */
export function restingOn(blocks: Grounding[]): Grounding {
  const [first] = blocks;
  if (!first) return untagged();
  const source = blocks.every((block) => block.source === first.source) ? first.source : "composite";
  const rank = Math.max(worstRank(blocks), source === "composite" ? rankOf("high") : 0);
  const flagged = blocks.some(({ needsReview }) => needsReview);
  return build(source, qualityAt(rank), evidenceOf(blocks), flagged);
}

/** Duplicates joined into one: the weakest of them, with the ids that are gone. */
export function mergedGrounding(blocks: Grounding[], absorbed: string[]): Grounding {
  const { source, quality, evidence, needsReview } = restingOn(blocks);
  return build(source, quality, [evidence, { mergedFrom: absorbed }], needsReview);
}

const BY_DECLARED_TYPE: ReadonlySet<string> = new Set<EdgeRule>([
  "declared-type",
  "hinted-type",
  "overridden-self",
  "held-function",
  "diverted",
  "outside-package",
]);

/** The block that follows from an import's or call's certainty and rule. */
export function groundingOfEdge({ certainty, rule }: { certainty: string; rule: string }): Grounding {
  const evidence = [{ extractors: [isConvention(rule) ? rule : `link/${rule}@v1`] }];
  if (certainty === "certain") return build("ast", "exact", evidence);
  if (certainty === "unresolved") return build("heuristic", "speculative", evidence);
  return BY_DECLARED_TYPE.has(rule) ? build("ast", "medium", evidence) : build("heuristic", "low", evidence);
}

/** Whether a fact is inferred, and so shows a badge. Files, symbols, containment and certain edges never are. */
export function isInferred(fact: object): boolean {
  return "grounding" in fact || ("certainty" in fact && fact.certainty === "possible");
}

export const stamped = <Fact extends { grounding: Grounding }>(fact: Fact, commit?: string | null): Fact =>
  commit ? { ...fact, grounding: { ...fact.grounding, lastSeenCommit: commit } } : fact;

export interface GroundingFilter {
  qualityAtLeast?: Quality;
  source?: GroundingSource;
  /** A rule's id, with or without its version, or a framework's. */
  extractor?: string;
}

export function passesFilter(block: Grounding, { qualityAtLeast, source, extractor }: GroundingFilter): boolean {
  const isWanted = (id: string): boolean => [id, id.split("@")[0], id.split("/")[0]].includes(extractor);
  return (
    (!qualityAtLeast || isAtLeast(block.quality, qualityAtLeast)) &&
    (!source || block.source === source) &&
    (!extractor || block.evidence.extractors.some(isWanted))
  );
}

export const restsOn = (fact: { grounding: Grounding } | undefined, fallback: Fallback): boolean =>
  fact?.grounding.evidence.fallbacksApplied?.includes(fallback) ?? false;
