import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { git, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";
import { hostProject, NEW_CYCLE, prepareAction, SHOP } from "./project.ts";

const run = prepareAction();

/** As actions/checkout leaves it with `sparse-checkout` and `persist-credentials: false`. */
async function sparseJob() {
  const { origin, github, pullRequest } = await hostProject({
    ...SHOP,
    "docs/a.md": "text",
    "art/logo.png": "picture",
  });
  const job = pullRequest(NEW_CYCLE);
  const { workspace, sha } = job;
  git(origin, "config", "uploadpack.allowFilter", "true");
  rmSync(workspace, { recursive: true });
  mkdirSync(workspace);
  git(workspace, "init", "-q");
  git(workspace, "remote", "add", "origin", pathToFileURL(origin).href);
  git(workspace, "fetch", "-q", "--depth=1", "--filter=blob:none", "origin", sha);
  git(workspace, "sparse-checkout", "set", "docs");
  git(workspace, "checkout", "-q", sha);
  git(workspace, "remote", "set-url", "origin", `${github.url}/acme/shop`);
  return job;
}

test("a sparse checkout of a private repository fetches what it needs with the token, and no more", async () => {
  const job = await sparseJob();
  expect(await run(job)).toMatchObject({ status: 1, outputs: { errors: "1" } });
  const lacking = git(job.workspace, "rev-list", "--objects", "--no-walk", "--missing=print", "HEAD").match(/^\?\w+/gm);
  expect(lacking).toEqual([`?${git(job.workspace, "rev-parse", "HEAD:art/logo.png")}`]);
  expect(git(job.workspace, "config", "--local", "--list")).not.toContain("extraheader");
});

test("where the files cannot be fetched, the step fails and says why", async () => {
  const job = await sparseJob();
  await run(job, { with: { folder: "docs" } });
  job.github.faults.push({ on: /git-upload-pack/, status: 403 });
  const { status, summary, outputs } = await run(job);
  expect({ status, errors: outputs.errors }).toEqual({ status: 1, errors: undefined });
  expect(summary).toMatch(/could not fetch them[\s\S]*403/);
});

/** Another user's workspace, and a git that lacks some of today's ways to trust it. */
function inContainer(version: string, unknownVariables: string) {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const bin = write({
    git: `#!/bin/sh
[ "$1" = version ] && echo "git version ${version}" && exit
[ "$GIT_CONFIG_KEY_0" = safe.directory ] && export GIT_CONFIG_KEY_0=unknown.setting
exec env ${unknownVariables} "${real}" "$@"
`,
  });
  chmodSync(join(bin, "git"), 0o755);
  const PATH = `${bin}${delimiter}${process.env.PATH}`;
  return { env: { PATH, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_NOSYSTEM: "1" } };
}

const onPosix = test.skipIf(ON_WINDOWS);

onPosix("a container job works with a git that takes safe.directory from no variable", async () => {
  const job = (await hostProject()).pullRequest(NEW_CYCLE);
  const options = { ...inContainer("2.37.3", ""), with: { folder: "src" } };
  expect(await run(job, options)).toMatchObject({ status: 1, outputs: { errors: "1" } });
});

onPosix("an older git's refusal is shown, with the oldest git that will do", async () => {
  const job = (await hostProject()).pullRequest(NEW_CYCLE);
  const { status, summary } = await run(job, inContainer("2.30.6", "-u GIT_CONFIG_GLOBAL"));
  expect(status).toBe(1);
  expect(summary).toMatch(/dubious ownership[\s\S]*This is git 2\.30, and the Action needs 2\.32/);
});
