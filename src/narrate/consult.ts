import { createHash } from "node:crypto";
import { plural } from "../insights/wording.ts";
import { CHARACTERS_PER_TOKEN } from "../model/agents.ts";
import { groupBy } from "../model/collections.ts";
import type { ModelSettings } from "../model/settings.ts";
import { type Ask, type Endpoint, type Failure, MOST_OUTPUT_TOKENS, RETRIES } from "./providers/provider.ts";
import { jsonSchemaOf, type Question } from "./question.ts";

const AT_ONCE = 4;
/** After this many failures with no answer between them, the rest would only fail too. */
const MOST_FAILURES_RUNNING = 3;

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
  "cut-off": "the answer was cut off",
  "bad-key": `the provider did not accept ${KEY_VARIABLE}`,
  "bad-request": "the provider refused the request; check the model's name, and that it supports structured output",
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
  private readonly troubles: string[] = [];
  private failuresRunning = 0;
  private ask?: Promise<Ask>;

  constructor(
    private readonly settings: ModelSettings,
    private readonly store: AnswerStore,
    private readonly endpoint: Endpoint = {},
  ) {}

  private keyOf({ prompt, subject, content }: Question<unknown>): string {
    return hashOf(this.settings.provider, this.settings.name, prompt, subject, hashOf(content));
  }

  private judge<Result>(question: Question<Result>, text: string): ReturnType<Question<Result>["judge"]> {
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
  stored<Result>(question: Question<Result>): Result | undefined {
    const text = this.store.get(this.keyOf(question));
    const verdict = text === undefined ? undefined : this.judge(question, text);
    return verdict && "result" in verdict ? verdict.result : undefined;
  }

  estimate(questions: Question<unknown>[]): Estimate {
    const open = questions.filter((question) => this.stored(question) === undefined);
    const called = open.slice(0, this.settings.maxCalls);
    const sizeOf = ({ instructions, content, shape }: Question<unknown>): number =>
      instructions.length + content.length + JSON.stringify(jsonSchemaOf(shape)).length;
    return {
      questions: questions.length,
      cached: questions.length - open.length,
      calls: called.length,
      inputTokens: Math.ceil(called.reduce((sum, question) => sum + sizeOf(question), 0) / CHARACTERS_PER_TOKEN),
      mostOutputTokens: called.length * MOST_OUTPUT_TOKENS,
    };
  }

  private miss(count: "withheld" | "unanswered", trouble: string): undefined {
    this.counts[count]++;
    this.troubles.push(`${count === "withheld" ? "withheld" : "missing"}, because ${trouble}`);
  }

  private async connect(): Promise<Ask> {
    const { provider, name, timeoutSeconds } = this.settings;
    const { connect } = await (provider === "anthropic"
      ? import("./providers/anthropic.ts")
      : import("./providers/openai.ts"));
    return connect({ ...this.endpoint, model: name, timeoutMs: timeoutSeconds * 1000 });
  }

  private async call<Result>(question: Question<Result>): Promise<Result | undefined> {
    if (!this.endpoint.key && !this.endpoint.url) return this.miss("unanswered", CAUSES["no-key"]);
    if (this.failuresRunning >= MOST_FAILURES_RUNNING) return this.miss("unanswered", CAUSES["given-up"]);
    if (this.calls >= this.settings.maxCalls) return this.miss("unanswered", CAUSES.cap);
    this.calls++;
    this.ask ??= this.connect();
    const reply = await (await this.ask)({ ...question, schema: jsonSchemaOf(question.shape) });
    if ("failure" in reply) {
      // A refusal or a long answer is about one question. A bad key is about them all.
      if (reply.failure === "bad-key") this.failuresRunning = Infinity;
      else if (reply.failure !== "refused" && reply.failure !== "cut-off") this.failuresRunning++;
      return this.miss("unanswered", CAUSES[reply.failure] + (reply.status ? ` (HTTP ${reply.status})` : ""));
    }
    if (this.failuresRunning < MOST_FAILURES_RUNNING) this.failuresRunning = 0;
    const verdict = this.judge(question, reply.text);
    if ("fault" in verdict) return this.miss("withheld", verdict.fault);
    this.store.set(this.keyOf(question), reply.text);
    return verdict.result;
  }

  /** The results that could be had, in the order of the questions. */
  async answer<Result>(questions: Question<Result>[], onProgress?: () => void): Promise<Result[]> {
    const results = questions.map((question) => this.stored(question));
    const open = [...questions.entries()].filter(([at]) => results[at] === undefined);
    const work = async (most = Infinity): Promise<void> => {
      for (let [done, next] = [0, open.shift()]; next; next = ++done < most ? open.shift() : undefined) {
        results[next[0]] = await this.call(next[1]);
        onProgress?.();
      }
    };
    // The first goes alone, so that a bad key costs one call.
    if (this.calls === 0) await work(1);
    await Promise.all(Array.from({ length: AT_ONCE }, () => work()));
    const accepted = results.filter((result) => result !== undefined);
    this.counts.asked += questions.length;
    this.counts.accepted += accepted.length;
    return accepted;
  }

  /** One sentence for each cause. */
  get warnings(): string[] {
    return [...groupBy(this.troubles.toSorted(), (trouble) => trouble)].map(
      ([trouble, { length }]) =>
        `${plural(length, "answer")} of the model ${length === 1 ? "is" : "are"} ${trouble}. The rest of the atlas is complete.`,
    );
  }
}
