import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll } from "vitest";
import { commitAll, git, scratch, write } from "../support/repository.ts";
import { MockGitHub } from "./github.ts";
import { type Job, offlineRunner, type Runner, runStep, type StepOptions } from "./runner.ts";

type Files = Record<string, string>;

export const SHOP: Files = {
  "src/tax.ts": "export const rate = () => 0.2;\n",
  "src/cart.ts": 'import { rate } from "./tax";\nexport const total = (sum: number) => sum * rate();\n',
  "test/cart.test.ts": 'import { total } from "../src/cart";\ntest("total", () => total(1));\n',
};
export const NEW_RATE: Files = { "src/tax.ts": "export const rate = () => 0.25;\n" };
export const NEW_CYCLE: Files = {
  "src/tax.ts": 'import { total } from "./cart";\nexport const rate = () => total(0);\n',
};

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A repository on the mock, and the events that GitHub would raise for it. */
export async function hostProject(files = SHOP) {
  const github = await MockGitHub.start();
  github.gitRoot = scratch();
  const origin = write(files, join(github.gitRoot, "acme/shop"));
  git(origin, "init", "-q", "-b", "main");
  const first = commitAll(origin);
  const workspace = join(scratch(), "shop");
  const commit = (changes: Files) => commitAll(write(changes, origin));

  /** As actions/checkout leaves it: one commit deep, with no credentials. */
  function job(event: string, sha: string, payload: object, ref = "refs/heads/main"): Job {
    rmSync(workspace, { recursive: true, force: true });
    mkdirSync(workspace);
    git(workspace, "init", "-q");
    git(workspace, "fetch", "-q", "--depth=1", pathToFileURL(origin).href, sha);
    git(workspace, "checkout", "-q", sha);
    git(workspace, "remote", "add", "origin", `${github.url}/acme/shop`);
    const repository = { default_branch: "main", private: github.isPrivate };
    return { github, workspace, event, sha, ref, payload: { repository, ...payload } };
  }

  /** Branches from the first commit, and merges with what main holds by now. */
  function merge(changes: Files) {
    git(origin, "switch", "-q", "--detach", first);
    const head = commit(changes);
    git(origin, "switch", "-q", "--detach", "main");
    git(origin, "merge", "-q", "--no-ff", "-m", "merge", head);
    const merged = git(origin, "rev-parse", "HEAD");
    git(origin, "update-ref", "refs/pull/7/merge", merged);
    git(origin, "switch", "-q", "main");
    return { head, merged };
  }

  function pullRequest(changes: Files, from = "acme/shop") {
    const { head, merged } = merge(changes);
    const side = (sha: string, full_name: string) => ({ sha, repo: { full_name } });
    const pull_request = { number: 7, base: side(first, "acme/shop"), head: side(head, from) };
    return job("pull_request", merged, { pull_request }, "refs/pull/7/merge");
  }

  return { github, origin, first, commit, job, merge, pullRequest };
}

/** Gives a test file a function that runs the action, offline. */
export function prepareAction() {
  const folder = mkdtempSync(join(tmpdir(), "archatlas-action-"));
  let runner: Runner;
  beforeAll(async () => {
    runner = await offlineRunner(folder);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (job: Job, options?: StepOptions) => runStep(runner, job, options);
}
