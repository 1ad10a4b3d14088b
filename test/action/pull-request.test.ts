import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { git, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";
import { BASIC_TOKEN, TOKEN } from "./github.ts";
import { hostProject, NEW_CYCLE, NEW_RATE, prepareAction, SHOP } from "./project.ts";
import { withCache } from "./runner.ts";

const run = prepareAction();
const read = (path = "") => readFileSync(path, "utf8");

test("with no inputs it reports the pull request's own changes, and leaves the work tree alone", async () => {
  const { commit, pullRequest } = await hostProject();
  const base = commit({ "src/later.ts": "export const mergedMeanwhile = 1;\n" });
  const job = pullRequest(NEW_RATE);
  const { status, outputs, summary, commands, home } = await run(job);

  expect({ status, commands }).toEqual({ status: 0, commands: [] });
  expect(outputs).toMatchObject({ changes: "1", errors: "0", warnings: "0", tests: '["test/cart.test.ts"]' });
  expect(outputs.site).toBeUndefined();
  expect(JSON.parse(read(outputs["report-json"]))).toMatchObject({
    base,
    head: job.sha,
    changes: [{ id: "src/tax.ts#rate" }],
  });
  expect(JSON.parse(read(outputs["report-sarif"])).version).toBe("2.1.0");
  expect(read(outputs["tests-file"])).toBe("test/cart.test.ts\0");
  expect(summary).toContain(read(outputs.report).trim());
  expect(git(job.workspace, "status", "--porcelain", "--ignored")).toBe("");
  expect(readdirSync(home)).toEqual([]);
});

test("a new cycle is annotated, and fails the step unless fail-on says otherwise", async () => {
  const job = (await hostProject()).pullRequest(NEW_CYCLE);
  const commands = [{ command: "error", title: "archatlas: new-cycle", file: "src/tax.ts", line: "1" }];
  expect(await run(job)).toMatchObject({ status: 1, commands, outputs: { errors: "1" } });
  expect(await run(job, { with: { "fail-on": "never" } })).toMatchObject({ status: 0, commands });
});

test("a pull request cannot switch off the rule that it breaks", async () => {
  const rules =
    "rules: [{ name: cart-stands-alone, reason: It is shared., forbid: { from: src/cart.ts, to: src/db.ts } }]";
  const { pullRequest } = await hostProject({ ...SHOP, "src/db.ts": "export {};\n", "ci/atlas.yml": rules });
  const job = pullRequest({ "ci/atlas.yml": "rules: []", "src/cart.ts": `${SHOP["src/cart.ts"]}import "./db";\n` });
  const { status, commands } = await run(job, { with: { config: "ci/atlas.yml" } });
  expect(status).toBe(1);
  expect(commands).toMatchObject([
    { command: "error", title: "archatlas: cart-stands-alone", file: "src/cart.ts", line: "3" },
    { file: "ci/atlas.yml" },
  ]);
});

test("a merge group is gated, with no comment", async () => {
  const { github, first, merge, job } = await hostProject();
  const { merged } = merge(NEW_CYCLE);
  const result = await run(job("merge_group", merged, { merge_group: { base_sha: first, head_sha: merged } }));
  expect(result).toMatchObject({ status: 1, commands: [{ command: "error", file: "src/tax.ts" }] });
  expect(github.requests.filter((request) => request.includes("comments"))).toEqual([]);
});

test("the token reaches no file and no command line, even with git's tracing on", async ({ skip }) => {
  skip(ON_WINDOWS, "the spy on git is a shell script");
  const job = (await hostProject()).pullRequest(NEW_RATE);
  const realGit = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const spy = write({ git: `#!/bin/sh\necho "$@" >> "$(dirname "$0")/calls"\nexec "${realGit}" "$@"\n` });
  chmodSync(join(spy, "git"), 0o755);
  const env = { PATH: spy + delimiter + process.env.PATH, GIT_TRACE_CURL: join(spy, "trace"), GIT_TRACE_REDACT: "0" };
  const { status, temporary, home } = await run(job, { env });

  expect(status).toBe(0);
  expect(read(join(spy, "calls"))).toMatch(/^fetch /m);
  const search = ["-rlF", "-e", TOKEN, "-e", BASIC_TOKEN, spy, job.workspace, temporary, home];
  expect(() => execFileSync("grep", search)).toThrow(expect.objectContaining({ status: 1 }));
});

test("it fetches when the checkout kept its credentials, and is of the branch in place of the merge", async () => {
  const { github, job, pullRequest } = await hostProject();
  const { payload, sha } = pullRequest(NEW_RATE);
  const ofBranch = job("pull_request", (payload.pull_request as { head: { sha: string } }).head.sha, payload);
  git(ofBranch.workspace, "config", `http.${github.url}/.extraheader`, `AUTHORIZATION: basic ${BASIC_TOKEN}`);
  expect(await run({ ...ofBranch, sha })).toMatchObject({ status: 0, outputs: { changes: "1" } });
});

test("a full clone stays a full clone", async () => {
  const { origin, first, commit, merge, job } = await hostProject();
  const { merged } = merge(NEW_RATE);
  const base_sha = commit({ "src/later.ts": "export {};\n" });
  const group = job("merge_group", merged, { merge_group: { base_sha, head_sha: merged } });
  git(group.workspace, "fetch", "-q", "--unshallow", pathToFileURL(origin).href, merged);
  expect((await run(group)).status).toBe(0);
  expect(git(group.workspace, "rev-parse", "--is-shallow-repository", `${base_sha}^`)).toBe(`false\n${first}`);
});

test("a base that cannot be fetched fails the step, and says what to grant", async () => {
  const { status, summary } = await run((await hostProject()).pullRequest(NEW_RATE), { with: { token: "" } });
  expect(status).toBe(1);
  expect(summary).toContain("contents: read");
});

test("names from the repository issue no command and break no output", async () => {
  const name = "a\n::warning::one\r::notice::two ##[error]three,line=9%0A\nEOF\nsite=x";
  const job = (await hostProject()).pullRequest({
    "src/tax.ts": `import "./${JSON.stringify(name).slice(1, -1)}";\nexport const rate = () => 0.3;\n`,
    [`src/${name}.ts`]: 'import "./tax";\n',
    [`test/${name}.test.ts`]: 'import { rate } from "../src/tax";\nrate();\n',
  });
  const { commands, outputs, log } = await run(job);
  expect(commands).toMatchObject([{ command: "error", title: "archatlas: new-cycle" }]);
  expect(log + outputs.tests + read(outputs.report) + read(outputs["report-json"])).not.toContain("##[");
  expect(JSON.parse(outputs.tests ?? "")).toContain(`test/${name}.test.ts`);
  expect(outputs.site).toBeUndefined();
});

test("the older form of command reaches the log from no annotation, overflow line, gap or error", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 12 }, (_, n) => [`src/##[error]${n}.ts`, 'import { rate } from "./tax";\nrate();\n']),
  );
  const { pullRequest } = await hostProject({ ...SHOP, ...files, "##[group]/package.json": "{ broken" });
  const found = await run(pullRequest({ "src/tax.ts": "export const levy = 1;\n" }));
  expect(found.commands).toContainEqual({
    command: "error",
    title: "archatlas: dangling-reference",
    message: expect.stringMatching(/^src\/## \[error\]0\.ts:\d: /),
  });
  expect(found.log).toMatch(/^error: src\/## \[error\]9\.ts/m);
  expect(found.log).toContain("## [group]/package.json");
  const failed = await run(pullRequest({ "archatlas.yml": '"##[error]x": 1\n' }));
  expect(failed).toMatchObject({ status: 1, log: expect.stringContaining("## [error]x") });
  expect(found.log + failed.log).not.toContain("##[");
});

test.each([
  [{ "fail-on": "fatal" }, "Use one of: error, warning, note, never"],
  [{ folder: "missing" }, 'the folder "missing" is not in the workspace'],
  [{ "atlas-url": "javascript:void(0)" }, "Give an http(s) address"],
])("the input %o fails the step, and the summary says why", async (inputs, words) => {
  const { status, summary, commands } = await run((await hostProject()).pullRequest(NEW_RATE), { with: inputs });
  expect({ status, commands }).toMatchObject({ status: 1, commands: [{ command: "error" }] });
  expect(summary).toContain(words);
});

test("only the default branch saves facts, and the others restore them", async () => {
  const { github, first, commit, job, pullRequest } = await hostProject();
  const options = { env: withCache(github), with: { site: "never" } };
  const push = (sha: string, ref?: string) => run(job("push", sha, { before: first }, ref), options);
  const second = commit({ "src/later.ts": "export {};\n" });
  const runs = [
    await push(second),
    await run(pullRequest(NEW_RATE), options),
    await push(commit({ "src/side.ts": "export {};\n" }), "refs/heads/side"),
  ];
  expect(runs.map(({ log }) => log.includes("Cache restored"))).toEqual([false, true, true]);
  const third = commit(NEW_RATE);
  await push(third);
  expect(github.cacheEntries).toMatchObject(
    [second, third].map((sha) => ({ key: expect.stringMatching(`^archatlas-facts-.*-${sha}$`), committed: true })),
  );
});

test("a gap in the analysis shows in the verdict, the comment, the summary and an annotation", async () => {
  const { github, pullRequest } = await hostProject({ ...SHOP, "tsconfig.json": "{ broken" });
  const { status, outputs, summary, commands } = await run(pullRequest(NEW_RATE));
  expect(status).toBe(0);
  expect(outputs.verdict).toMatch(/^No findings in what could be read \(checked: .*1 gap in the analysis\.$/);
  expect(github.comments[0]?.body).toContain("**Gaps** in `tsconfig.json`");
  expect(summary).toContain("`tsconfig.json:1`: Not valid JSON");
  expect(commands).toMatchObject([{ command: "warning", message: expect.stringContaining("tsconfig.json:1: Not") }]);
});

test("a read-only cache costs nothing, and one that is switched off is never asked", async () => {
  const { github, first, commit, job } = await hostProject();
  const [push, env] = [job("push", commit(NEW_RATE), { before: first }), withCache(github)];
  await run(push, { env, with: { cache: "false", site: "never" } });
  expect(github.requests.filter((request) => request.includes("/cache/"))).toEqual([]);
  github.faults.push({ on: /^POST \/cache\//, status: 403 });
  const result = await run(push, { env, with: { site: "never" } });
  expect(result).toMatchObject({ status: 0, commands: [], outputs: { changes: "1" } });
  expect(github.requests).toContainEqual(expect.stringMatching(/^POST \/cache\//));
});
