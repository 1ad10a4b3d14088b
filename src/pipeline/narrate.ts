import type { Atlas } from "../model/atlas.ts";
import type { Claim } from "../model/claims.ts";
import { UserError } from "../model/errors.ts";
import type { Narration, Passage } from "../model/narration.ts";
import type { AnswerCounts } from "../model/run.ts";
import { Briefs } from "../narrate/brief.ts";
import { claimsQuestion, type ModelClaims } from "../narrate/claims.ts";
import { Consultation, type Estimate, KEY_VARIABLE, URL_VARIABLE } from "../narrate/consult.ts";
import { passageQuestion } from "../narrate/passages.ts";
import type { Endpoint } from "../narrate/providers/provider.ts";
import type { Question } from "../narrate/question.ts";
import { mostConnected, narrationBriefs } from "../narrate/subjects.ts";
import { NO_CACHE, openCache } from "../store/cache.ts";
import type { GraphOptions, Subject } from "./graph.ts";

export interface ModelOptions extends Pick<GraphOptions, "cache" | "onProgress"> {
  /** The key and address of the model's provider. By default `ARCHATLAS_MODEL_KEY` and `ARCHATLAS_MODEL_URL`. */
  model?: Endpoint;
  /** A folder for the model's answers. By default they lie in the cache. */
  answersCache?: string;
}

function endpointOf({ model }: ModelOptions): Endpoint {
  const { key, url } = model ?? { key: process.env[KEY_VARIABLE], url: process.env[URL_VARIABLE] };
  if (url && !(/^https?:\/\//.test(url) && URL.canParse(url)))
    throw new UserError({
      cause: `${URL_VARIABLE} is not an http(s) address`,
      fix: "Give one such as http://localhost:11434/v1.",
    });
  return { key: key?.trim() || undefined, url: url || undefined };
}

function consultationOf({ settings }: Subject, options: ModelOptions, endpoint?: Endpoint): Consultation | undefined {
  const { cache, answersCache = typeof cache === "string" ? cache : undefined } = options;
  const isWanted = settings.narration || settings.mining.mode === "hybrid";
  // Answers cost money, so a new version of archatlas keeps them.
  const store = cache === false ? NO_CACHE : openCache(answersCache, "answers");
  return settings.model && isWanted ? new Consultation(settings.model, store, endpoint) : undefined;
}

function questionsOf(
  { graph, settings, textOf }: Subject,
  atlas?: Atlas,
): { claims: Question<ModelClaims>[]; passages: Question<Passage>[] } {
  const briefs = new Briefs(graph, textOf);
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
  subject: Subject,
  atlas: Atlas,
  options: ModelOptions,
): Promise<ModelOutcome | undefined> {
  const consultation = subject.settings.model && consultationOf(subject, options, endpointOf(options));
  if (!consultation) return undefined;
  const questions = questionsOf(subject, atlas);
  const report = (): void =>
    options.onProgress?.({ stage: "model", message: `Asking the model, call ${consultation.calls}` });
  report();
  const passages = await consultation.answer(questions.passages, report);
  const mined = await consultation.answer(questions.claims, report);
  return {
    claims: mined.flatMap(({ claims }) => claims),
    narration: subject.settings.narration && { passages },
    counts: { ...consultation.counts, discardedClaims: mined.reduce((sum, { discarded }) => sum + discarded, 0) },
    calls: consultation.calls,
    warnings: consultation.warnings,
  };
}

/** The model's claims that earlier builds paid for and that still fit the code. It makes no call. */
export function storedModelClaims(subject: Subject, options: ModelOptions): Claim[] {
  const consultation = consultationOf(subject, options);
  return consultation
    ? questionsOf(subject).claims.flatMap((question) => consultation.stored(question)?.claims ?? [])
    : [];
}

export function estimateQuestions(subject: Subject, atlas: Atlas, options: ModelOptions): Estimate | undefined {
  const { claims, passages } = questionsOf(subject, atlas);
  return consultationOf(subject, options)?.estimate([...passages, ...claims]);
}
