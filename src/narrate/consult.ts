import { createHash } from "node:crypto";
import { CHARACTERS_PER_TOKEN } from "../analysis/agents/schema.ts";
import { plural } from "../analysis/wording.ts";
import { groupBy } from "../model/collections.ts";
import type { ModelSettings } from "../model/settings.ts";
import { type Ask, type Failure, type ModelEndpoint, RETRIES } from "./providers/provider.ts";
import { jsonSchemaOf, type ModelQuestion } from "./question.ts";

const AT_ONCE = 4;
/** After this many failures with no answer between them, the rest would only fail too. */
const MOST_FAILURES_IN_A_ROW = 3;
/** A sound model has an answer withheld now and then, so it takes more of those. */
const MOST_WITHHELD_IN_A_ROW = 5;
/** Each costs the whole limit and gives nothing, so these count even with answers between them. */
const MOST_CUT_OFF = 3;

export const KEY_VARIABLE = "ARCHATLAS_MODEL_KEY";
export const URL_VARIABLE = "ARCHATLAS_MODEL_URL";

export interface AnswerStore {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
}

export interface Estimate {
  questions: number;
  cached: number;
  /** Within the cap. */
  calls: number;
  inputTokens: number;
  mostOutputTokens: number;
}

const CAUSES: Record<Failure | "no-key" | "cap" | "given-up", string> = {
  "no-key": `neither ${KEY_VARIABLE} nor ${URL_VARIABLE} is set`,
  cap: 'the run reached "max_calls"; the next one goes on from here',
  "given-up": "no more calls were made after the failures before",
  refused: "the model refused",
  "cut-off": 'the answer was cut off at "max_output_tokens", which the model\'s thinking counts toward; raise it',
  "context-full": "the answer was cut off, since the model's context window was full",
  "bad-key": `the provider did not accept ${KEY_VARIABLE}`,
  "bad-request": `the provider refused the request; check the model's name, that it supports structured output, and that it allows as many as "max_output_tokens"`,
  "rate-limit": `the provider's rate limit held through ${RETRIES} retries`,
  "time-out": 'the provider did not answer within "timeout_seconds"',
  unreachable: "the provider could not be reached, or did not answer as its API does",
  server: "the provider had an error of its own",
};

const hashOf = (...parts: string[]): string => createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 32);

/** Gets the answers to questions: from the store, or else from the model. It never throws for a failed call. */
export class Consultation {
  readonly counts = { asked: 0, accepted: 0, withheld: 0, unanswered: 0 };
  calls = 0;
  private readonly failures: string[] = [];
  private readonly results = new Map<ModelQuestion<unknown>, unknown>();
  private missesInARow = 0;
  private cutOff = 0;
  private unsaved = 0;
  private hasGivenUp = false;
  private isAnswering = false;
  private connection?: Promise<Ask>;

  constructor(
    private readonly settings: ModelSettings,
    /** None where the cache is off. */
    private readonly store: AnswerStore | undefined,
    private readonly endpoint: ModelEndpoint = {},
  ) {}

  private keyOf({ prompt, subject, content, bareContent }: ModelQuestion<unknown>): string {
    // An answer from a model that saw the values may repeat them.
    const told = bareContent ? hashOf("bare", content) : hashOf(content);
    return hashOf(this.settings.provider, this.settings.name, prompt, subject, told);
  }

  /** Where it is noted how often a question got no usable answer. */
  private missesKeyOf(question: ModelQuestion<unknown>): string {
    return hashOf("misses", this.keyOf(question));
  }

  private missesOf(question: ModelQuestion<unknown>): number {
    return Number(this.store?.get(this.missesKeyOf(question)) ?? 0);
  }

  /** Those that failed before come last, or a few that always fail would end every run before the rest were asked. */
  private inTurn(questions: ModelQuestion<unknown>[]): ModelQuestion<unknown>[] {
    return questions
      .map((question) => ({ question, misses: this.missesOf(question) }))
      .sort((a, b) => a.misses - b.misses)
      .map(({ question }) => question);
  }

  private judge<Result>(question: ModelQuestion<Result>, text: string): ReturnType<ModelQuestion<Result>["judge"]> {
    const { key } = this.endpoint;
    let answer: unknown;
    try {
      answer = JSON.parse(text);
    } catch {
      return { fault: "it is not JSON" };
    }
    if (key && JSON.stringify(answer).includes(key)) return { fault: "it holds the key" };
    return question.judge(answer, {
      model: this.settings.name,
      promptHash: hashOf(question.instructions, question.content).slice(0, 16),
    });
  }

  /** A stored answer is judged again, since the graph around its subject may have changed. */
  stored<Result>(question: ModelQuestion<Result>): Result | undefined {
    const text = this.store?.get(this.keyOf(question));
    const verdict = text === undefined ? undefined : this.judge(question, text);
    return verdict && "result" in verdict ? verdict.result : undefined;
  }

  estimate(questions: ModelQuestion<unknown>[]): Estimate {
    const open = questions.filter((question) => this.stored(question) === undefined);
    const called = this.inTurn(open).slice(0, this.settings.maxCalls);
    const sizeOf = ({ instructions, content, shape }: ModelQuestion<unknown>): number =>
      instructions.length + content.length + JSON.stringify(jsonSchemaOf(shape)).length;
    return {
      questions: questions.length,
      cached: questions.length - open.length,
      calls: called.length,
      inputTokens: Math.ceil(called.reduce((sum, question) => sum + sizeOf(question), 0) / CHARACTERS_PER_TOKEN),
      mostOutputTokens: called.length * this.settings.maxOutputTokens,
    };
  }

  private miss(count: "withheld" | "unanswered", reason: string): void {
    this.counts[count]++;
    this.failures.push(`${count === "withheld" ? "withheld" : "missing"}, because ${reason}`);
  }

  private async connect(): Promise<Ask> {
    const { provider, name, maxOutputTokens, timeoutSeconds } = this.settings;
    const { connect } = await (provider === "anthropic"
      ? import("./providers/anthropic.ts")
      : import("./providers/openai.ts"));
    return connect({ ...this.endpoint, model: name, maxOutputTokens, timeoutMs: timeoutSeconds * 1000 });
  }

  /** Notes a call that gave nothing, and gives up once `mostInARow` have done so in a row. */
  private noteFailedCall(question: ModelQuestion<unknown>, mostInARow: number): void {
    this.store?.set(this.missesKeyOf(question), String(this.missesOf(question) + 1));
    this.isAnswering = false;
    this.hasGivenUp ||= ++this.missesInARow >= mostInARow || this.cutOff >= MOST_CUT_OFF;
  }

  private async call(question: ModelQuestion<unknown>): Promise<void> {
    if (!this.endpoint.key && !this.endpoint.url) return this.miss("unanswered", CAUSES["no-key"]);
    if (this.hasGivenUp) return this.miss("unanswered", CAUSES["given-up"]);
    if (this.calls >= this.settings.maxCalls) return this.miss("unanswered", CAUSES.cap);
    this.calls++;
    this.connection ??= this.connect();
    const [ask, content] = await Promise.all([this.connection, question.bareContent?.() ?? question.content]);
    const reply = await ask({ instructions: question.instructions, content, schema: jsonSchemaOf(question.shape) });
    if ("failure" in reply) {
      if (reply.failure === "cut-off") this.cutOff++;
      this.noteFailedCall(question, reply.failure === "bad-key" ? 1 : MOST_FAILURES_IN_A_ROW);
      return this.miss("unanswered", CAUSES[reply.failure] + (reply.status ? ` (HTTP ${reply.status})` : ""));
    }
    const verdict = this.judge(question, reply.text);
    if ("fault" in verdict) {
      this.noteFailedCall(question, MOST_WITHHELD_IN_A_ROW);
      return this.miss("withheld", verdict.fault);
    }
    this.missesInARow = 0;
    this.isAnswering = true;
    this.store?.set(this.keyOf(question), reply.text);
    if (this.store && this.store.get(this.keyOf(question)) === undefined) this.unsaved++;
    this.results.set(question, verdict.result);
  }

  /** Gets what answers it can, for `resultsOf`. */
  async ask(questions: ModelQuestion<unknown>[], onProgress?: () => void): Promise<void> {
    for (const question of questions) {
      const result = this.stored(question);
      if (result !== undefined) this.results.set(question, result);
    }
    const running = new Set<Promise<void>>();
    for (const question of this.inTurn(questions.filter((each) => !this.results.has(each)))) {
      // At the start and after a failure calls go one at a time, so that a fault that lasts costs few of them.
      while (running.size >= (this.isAnswering ? AT_ONCE : 1)) await Promise.race(running);
      const call = this.call(question).then(() => {
        running.delete(call);
        onProgress?.();
      });
      running.add(call);
    }
    await Promise.all(running);
    this.counts.asked += questions.length;
    this.counts.accepted = this.results.size;
  }

  /** The results that could be had, in the order of the questions. */
  resultsOf<Result>(questions: ModelQuestion<Result>[]): Result[] {
    return questions.flatMap((question) => (this.results.has(question) ? [this.results.get(question) as Result] : []));
  }

  /** One sentence for each cause. */
  get warnings(): string[] {
    const missing = [...groupBy(this.failures.toSorted(), (reason) => reason)].map(
      ([reason, { length }]) =>
        `${plural(length, "answer")} of the model ${length === 1 ? "is" : "are"} ${reason}. The rest of the atlas is complete.`,
    );
    const unsaved = `${plural(this.unsaved, "answer")} of the model could not be written to the cache, so the next run will pay again.`;
    return this.unsaved > 0 ? [...missing, unsaved] : missing;
  }
}
