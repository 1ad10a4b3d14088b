import { indexed } from "../graph/indexed.ts";
import type { Claim } from "../model/claims.ts";
import { memoize } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { FileRecord } from "../model/graph.ts";
import { Briefs } from "../narrate/brief.ts";
import { claimsQuestion, type ModelClaims } from "../narrate/claims.ts";
import { Consultation, type Estimate, KEY_VARIABLE, URL_VARIABLE } from "../narrate/consult.ts";
import { passageQuestion } from "../narrate/passages.ts";
import type { ModelEndpoint } from "../narrate/providers/provider.ts";
import type { ModelQuestion } from "../narrate/question.ts";
import { mostConnected, narrationBriefs, narrationWarnings } from "../narrate/subjects.ts";
import { openCache } from "../store/cache.ts";
import type { Narration, Passage } from "../views/narration/schema.ts";
import type { AnswerCounts } from "../views/run/schema.ts";
import type { Atlas } from "../views/schema.ts";
import type { GraphOptions, GraphWithSources } from "./graph.ts";

const LIMIT_VARIABLE = "ARCHATLAS_MODEL_MAX_OUTPUT_TOKENS";

export interface ModelOptions extends Pick<GraphOptions, "cache" | "onProgress"> {
  /** The key and address of the model's provider. By default `ARCHATLAS_MODEL_KEY` and `ARCHATLAS_MODEL_URL`. */
  model?: ModelEndpoint;
  /** Wins over the config's `max_output_tokens`. By default `ARCHATLAS_MODEL_MAX_OUTPUT_TOKENS`. */
  maxOutputTokens?: number;
  /** A folder for the model's answers. By default they lie in the cache. */
  answersCache?: string;
}

function endpointOf({ model }: ModelOptions): ModelEndpoint {
  const { key, url } = model ?? { key: process.env[KEY_VARIABLE], url: process.env[URL_VARIABLE] };
  if (url && !(/^https?:\/\//.test(url) && URL.canParse(url)))
    throw new UserError({
      cause: `${URL_VARIABLE} is not an http(s) address`,
      fix: "Give one such as http://localhost:11434/v1.",
    });
  return { key: key?.trim() || undefined, url: url || undefined };
}

function outputLimitOf({ maxOutputTokens }: ModelOptions): number | undefined {
  const written = String(maxOutputTokens ?? process.env[LIMIT_VARIABLE] ?? "").trim();
  if (written === "") return undefined;
  if (/^[1-9]\d*$/.test(written)) return Number(written);
  throw new UserError({
    cause: `${maxOutputTokens === undefined ? LIMIT_VARIABLE : "maxOutputTokens"} is "${written}", which is not a number of tokens`,
    fix: "Give a whole number, such as 32000.",
  });
}

function consultationOf(
  { settings }: GraphWithSources,
  options: ModelOptions,
  endpoint?: ModelEndpoint,
): Consultation | undefined {
  const { cache, answersCache = typeof cache === "string" ? cache : undefined } = options;
  const isWanted = settings.narration || settings.mining.mode === "hybrid";
  // Answers cost money, so a new version of archatlas keeps them.
  const store = cache === false ? undefined : openCache(answersCache, "answers");
  if (!settings.model || !isWanted) return undefined;
  const maxOutputTokens = outputLimitOf(options) ?? settings.model.maxOutputTokens;
  return new Consultation({ ...settings.model, maxOutputTokens }, store, endpoint);
}

// Loaded late: a question about an unchanged tree needs no parser.
const bareTextOf = async (file: FileRecord | undefined, text: string): Promise<string> =>
  file ? (await import("../languages/registry.ts")).textWithoutValues(file, text) : "";

function questionsOf(
  { graph, settings, textOf }: GraphWithSources,
  atlas?: Atlas,
): { claims: ModelQuestion<ModelClaims>[]; passages: ModelQuestion<Passage>[] } {
  const briefs = new Briefs(
    graph,
    textOf,
    settings.source === "embed" ? undefined : memoize((path) => bareTextOf(indexed(graph).file(path), textOf(path))),
  );
  const { mining, narration } = settings;
  const symbols = mining.mode === "hybrid" ? mostConnected(briefs, mining.minRelations, mining.maxSymbols) : [];
  return {
    claims: symbols.map((symbol) => claimsQuestion(briefs, symbol)),
    passages: atlas && narration ? narrationBriefs(atlas, briefs, narration).map(passageQuestion) : [],
  };
}

export interface ModelOutcome {
  claims: Claim[];
  narration?: Narration;
  counts: AnswerCounts;
  /** How many of the answers took a call in this run. */
  calls: number;
  warnings: string[];
}

/** All that the config asks of a model. Nothing where it asks nothing. */
export async function consultModel(
  subject: GraphWithSources,
  atlas: Atlas,
  options: ModelOptions,
): Promise<ModelOutcome | undefined> {
  const consultation = subject.settings.model && consultationOf(subject, options, endpointOf(options));
  if (!consultation) return undefined;
  const questions = questionsOf(subject, atlas);
  const report = (): void =>
    options.onProgress?.({ stage: "model", message: `Asking the model, call ${consultation.calls}` });
  report();
  await consultation.ask([...questions.passages, ...questions.claims], report);
  const [passages, mined] = [consultation.resultsOf(questions.passages), consultation.resultsOf(questions.claims)];
  return {
    claims: mined.flatMap(({ claims }) => claims),
    narration: subject.settings.narration && { passages },
    counts: { ...consultation.counts, discardedClaims: mined.reduce((sum, { discarded }) => sum + discarded, 0) },
    calls: consultation.calls,
    warnings: [...consultation.warnings, ...(subject.settings.narration ? narrationWarnings(atlas) : [])],
  };
}

/** The model's claims that earlier builds paid for and that still fit the code. It makes no call. */
export function storedModelClaims(subject: GraphWithSources, options: ModelOptions): Claim[] {
  const consultation = consultationOf(subject, options);
  return consultation
    ? questionsOf(subject).claims.flatMap((question) => consultation.stored(question)?.claims ?? [])
    : [];
}

export function estimateQuestions(
  subject: GraphWithSources,
  atlas: Atlas,
  options: ModelOptions,
): Estimate | undefined {
  const { claims, passages } = questionsOf(subject, atlas);
  return consultationOf(subject, options)?.estimate([...passages, ...claims]);
}
