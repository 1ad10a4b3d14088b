import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KEY, mockProvider } from "../narrate/provider.ts";
import { git, write } from "../support/repository.ts";
import { hostProject, NEW_CYCLE, NEW_RATE, prepareAction, SHOP } from "./project.ts";
import { withCache } from "./runner.ts";

const run = prepareAction();
const NO_COMMIT = "0".repeat(40);
const NO_SITE = { with: { site: "never" } };
const page = (site = "", path = "") => readFileSync(join(site, path, "index.html"), "utf8");

test("a push to the default branch builds the site with its changes, which no finding holds back", async () => {
  const { first, commit, job } = await hostProject();
  const push = job("push", commit(NEW_CYCLE), { before: first });
  write({ "src/left-over.ts": "export {};\n" }, push.workspace);
  const { status, outputs, summary } = await run(push);

  expect({ status, outputs }).toMatchObject({ status: 0, outputs: { "base-path": "/shop/", errors: "1" } });
  expect(page(outputs.site)).toContain('href="/shop/');
  expect(page(outputs.site, "changes")).toContain("src/tax.ts");
  expect(existsSync(join(outputs.bundle ?? "", "manifest.yaml"))).toBe(true);
  expect(summary).toMatch(/cycle.*Built the atlas/s);
  const history = JSON.parse(readFileSync(join(outputs.bundle ?? "", "state/history.json"), "utf8"));
  expect(history.churn).toContainEqual({ file: "src/tax.ts", commits: 2 });
  expect(git(push.workspace, "status", "--porcelain", "--ignored")).toBe("?? src/left-over.ts");
  expect(readdirSync(join(outputs.site ?? "", "modules/src"))).not.toContain("left-over.ts");
});

test("the first push builds the site with nothing to compare, here in a subfolder of a custom domain", async () => {
  const { github, first, job } = await hostProject({ ...SHOP, "tsconfig.json": "{ broken" });
  github.pagesPath = "/";
  const { status, outputs, summary } = await run(job("push", first, { before: NO_COMMIT }), {
    with: { subfolder: "/atlas" },
  });
  expect({ status, report: outputs.report }).toEqual({ status: 0, report: undefined });
  expect(page(outputs.site)).toContain('href="/atlas/');
  expect(summary).toContain("first push");
  expect(summary).toMatch(/The atlas has 1 gap in the analysis\.\s+tsconfig\.json:1: Not valid JSON/);
});

test("a force push is compared with the commit that it replaced, for as long as that exists", async () => {
  const { origin, first, commit, job } = await hostProject();
  const before = commit({ "src/dropped.ts": "export const dropped = 1;\n" });
  git(origin, "reset", "-q", "--hard", first);
  const after = commit(NEW_RATE);
  const compared = await run(job("push", after, { before, forced: true }), NO_SITE);
  expect(compared.summary).toContain("dropped");

  git(origin, "reflog", "expire", "--expire=now", "--all");
  git(origin, "gc", "-q", "--prune=now");
  const { status, commands, summary } = await run(job("push", after, { before, forced: true }), NO_SITE);
  expect({ status, commands }).toEqual({ status: 0, commands: [] });
  expect(summary).toContain("force push");
});

test("a push to another branch gets a report and no site", async () => {
  const { first, commit, job } = await hostProject();
  const { status, outputs } = await run(job("push", commit(NEW_RATE), { before: first }, "refs/heads/topic"));
  expect([status, outputs.changes, outputs.site]).toEqual([0, "1", undefined]);
});

test("the push that mends a broken config does not fail", async () => {
  const { first, commit, job } = await hostProject({ ...SHOP, "archatlas.yml": "titel: Shop\n" });
  const push = job("push", commit({ "archatlas.yml": "title: Shop\n" }), { before: first });
  expect((await run(push, NO_SITE)).status).toBe(0);
});

test("a private repository gets no site until an input asks for one", async () => {
  const { github, first, job } = await hostProject();
  github.isPrivate = true;
  const manual = job("workflow_dispatch", first, {});
  const why = expect.stringMatching(/Pages site is public.*private-site: true/s);
  const skipped = await run(manual);
  expect(skipped).toMatchObject({ status: 0, commands: [{ command: "warning", message: why }] });
  expect(skipped.outputs).toEqual({});

  const unstated = { ...manual, event: "schedule", payload: {} };
  expect(await run(unstated, { with: { site: "always" } })).toMatchObject({ status: 1, commands: [{ message: why }] });

  const { outputs } = await run(manual, { with: { "private-site": "true", "base-path": "/x/y", out: "public" } });
  expect(outputs.site).toBe(join(manual.workspace, "public/site"));
  expect(page(outputs.site)).toContain('href="/x/y/');
});

test("pull_request_target is refused, where it would otherwise publish", async () => {
  const { first, job } = await hostProject();
  const { status, summary } = await run(job("pull_request_target", first, {}));
  expect(status).toBe(1);
  expect(summary).toContain("Use pull_request");
});

test("a model's answers are kept between runs, and its key is neither logged nor published", async () => {
  const { github, commit, job } = await hostProject();
  const { model, requests } = await mockProvider("openai");
  const head = commit({
    "archatlas.yml":
      "narration: { enabled: true, max_modules: 0, max_symbols: 0 }\nmodel: { provider: openai, name: tiny }\n",
  });
  const step = () =>
    run(job("push", head, { before: NO_COMMIT }), {
      env: withCache(github),
      with: { "model-key": model.key, "model-url": model.url, "model-max-output-tokens": "900" },
    });
  const first = await step();
  const calls = requests.length;
  const second = await step();
  expect([calls > 0, requests.length, requests[0].key]).toEqual([true, calls, KEY]);
  expect(requests[0].body.max_tokens).toBe(900);
  expect(page(second.outputs.site)).toContain("Written by a model");
  expect(first.log + first.summary + page(second.outputs.site)).not.toContain(KEY);
});
