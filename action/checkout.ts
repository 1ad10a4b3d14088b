import { setTimeout as sleep } from "node:timers/promises";
import { configureGit, UserError } from "archatlas";
import { run } from "./setup/run.ts";
import { log } from "./text.ts";

const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const PASSING_FAULT = /(?:error:|HTTP) 5\d\d|early EOF|timed out|connection reset/i;
const FETCH_ATTEMPTS = 3;
const DEEPEST_STEP = 25_000;

/** The first that takes both settings and a global config from variables. */
const OLDEST_GIT = "2.32";

/** Git settings as variables, after any that the caller gave that way. They reach no file and no command line. */
function settingsAsVariables(settings: [key: string, value: string][]): NodeJS.ProcessEnv {
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ]);
}

/** The git repository around the analysed folder. */
export class Checkout {
  readonly #dir: string;
  readonly #serverUrl: string;
  readonly #token: string;

  constructor(dir: string, serverUrl: string, token: string) {
    this.#dir = dir;
    this.#serverUrl = serverUrl;
    this.#token = token;
  }

  /** Where the folder lies in the repository: empty, or ending in `/`. */
  async prefix(): Promise<string> {
    try {
      return await this.#git(["rev-parse", "--show-prefix"]);
    } catch (error) {
      const { message } = error as Error;
      if (!/not a git repository|ENOENT/.test(message))
        throw new UserError({
          cause: `git refuses to read the checkout: ${message}`,
          fix: await this.#upgradeAdvice(),
        });
      throw new UserError({
        cause: `the folder is not in a git checkout: ${message}`,
        fix: "Run actions/checkout first, on a runner or in a container that has git.",
      });
    }
  }

  /** A sparse or blobless checkout lacks files, which the analysis then fetches with this token. */
  shareSignIn(): void {
    configureGit(this.#signedIn());
  }

  async #upgradeAdvice(): Promise<string | undefined> {
    const version = /\d+\.\d+/.exec(await this.#git(["version"]))?.[0] ?? OLDEST_GIT;
    const isTooOld = version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0;
    return isTooOld ? `This is git ${version}, and the Action needs ${OLDEST_GIT} or later.` : undefined;
  }

  /** Makes sure that a commit and its files are at hand, though not its history. */
  async fetch(commit: string): Promise<void> {
    if (!COMMIT_ID.test(commit)) throw new UserError({ cause: `the event names "${commit}", which is no commit id` });
    if (await this.#has(commit)) return;
    log(`Fetching ${commit}`);
    // A depth would cut the history of a full clone short for the caller's later steps.
    await this.#fetch(commit, (await this.#isShallow()) ? ["--depth=1"] : []);
  }

  /** Deepens a shallow clone until it holds every commit of the days that end at this one, and their parents. */
  async fetchHistory(revision: string, days: number): Promise<void> {
    if (!(await this.#isShallow())) return;
    const [time, commit = ""] = (await this.#git(["rev-list", "-1", "--timestamp", revision, "--"])).split(" ");
    const since = Math.max(Number(time) - days * 86_400, 1);
    // Not --shallow-since, which cuts off a merge's younger side along with its older.
    for (let depth = 32; depth <= DEEPEST_STEP && (await this.#isCutAfter(commit, since)); depth *= 3) {
      log(`Fetching ${depth} more commits of history`);
      await this.#fetch(commit, [`--deepen=${depth}`]);
    }
  }

  /** With `--missing`, a partial clone does not go and fetch the commit with all of its history. */
  async #has(commit: string): Promise<boolean> {
    const asked = this.#git(["rev-list", "--no-walk", "--missing=allow-any", commit, "--"]);
    return Boolean(await asked.catch(() => ""));
  }

  async #isCutAfter(commit: string, since: number): Promise<boolean> {
    const oldest = await this.#git(["rev-list", "--max-parents=0", `--max-age=${since}`, commit, "--"]);
    for (const each of oldest.split("\n").filter(Boolean)) if (await this.firstParentOf(each)) return true;
    return false;
  }

  async #isShallow(): Promise<boolean> {
    return (await this.#git(["rev-parse", "--is-shallow-repository"])) === "true";
  }

  async #fetch(commit: string, depth: string[]): Promise<void> {
    const quietly = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc"];
    for (let attempt = 1; ; attempt++) {
      try {
        await this.#git(["fetch", ...quietly, ...depth, "origin", commit], this.#signedIn());
        return;
      } catch (error) {
        const { message } = error as Error;
        const mayPass = PASSING_FAULT.test(message);
        if (!mayPass || attempt === FETCH_ATTEMPTS)
          throw new UserError({
            cause: `git could not fetch the commit ${commit}: ${message}`,
            fix: mayPass
              ? "Run the job again."
              : ((await this.#upgradeAdvice()) ??
                `Give the job the permission "contents: read", or check out with "fetch-depth: 0".`),
          });
        await sleep(attempt * 1000);
      }
    }
  }

  /** Read from the commit itself, because a shallow clone hides its parents from `rev-parse`. */
  async firstParentOf(commit: string): Promise<string | undefined> {
    return /^tree \w+\nparent (\w+)/.exec(await this.#git(["cat-file", "commit", commit]))?.[1];
  }

  #signedIn(): NodeJS.ProcessEnv {
    const key = `http.${new URL(this.#serverUrl).origin}/.extraheader`;
    const header = `Authorization: basic ${Buffer.from(`x-access-token:${this.#token}`).toString("base64")}`;
    // The empty value drops the header that actions/checkout may have left: GitHub refuses a request with two.
    const settings = this.#token ? ["", header].map((value): [string, string] => [key, value]) : [];
    // Git's traces can show headers and settings.
    const traces = Object.keys(process.env).filter((name) => /^GIT_(TRACE|CURL_VERBOSE)/.test(name));
    const untraced = Object.fromEntries(traces.map((name) => [name, undefined]));
    return { ...untraced, ...settingsAsVariables(settings), GIT_TERMINAL_PROMPT: "0" };
  }

  async #git(args: string[], variables: NodeJS.ProcessEnv = {}): Promise<string> {
    const env = { ...process.env, ...variables, LC_ALL: "C" };
    try {
      const { stdout } = await run("git", args, { cwd: this.#dir, env, maxBuffer: 2 ** 28 });
      return stdout.replace(/\n$/, "");
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string };
      throw new Error(stderr?.trim() || message);
    }
  }
}
