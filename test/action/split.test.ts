import { cpSync, existsSync, mkdirSync, rmSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { init, partRoute } from "../../src/index.ts";
import { surfaceOf } from "../peers/support.ts";
import { fakeParts } from "../split/parts.ts";
import { read, scratch, write } from "../support/repository.ts";
import { hostProject, NEW_CYCLE, NEW_RATE, prepareAction, SHOP, under } from "./project.ts";
import { type Job, withCache } from "./runner.ts";

const run = prepareAction();
const [WEB, TOOLS] = ["apps/web", ".my tools"];
const FILES = { ...under(WEB, SHOP), ...under(TOOLS, SHOP) };

function workflowJobs() {
  const { files } = init({ dir: write(FILES), action: "acme/archatlas@v0", split: [WEB, TOOLS] });
  return parse(read(files[0].path)).jobs;
}

/** Fills in a workflow's expressions, all of which are plain names. One that the runner would lack fails the test. */
const filled = (values: object, known: Record<string, unknown>) =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [
      key,
      String(value).replace(/\$\{\{ (.*?) \}\}/g, (_, name) => {
        expect(Object.keys(known)).toContain(name);
        return String(known[name]);
      }),
    ]),
  );

/** Runs the matrix of the workflow that init writes. Artifacts go to a folder, without hidden files. */
async function runMatrix(job: Job, artifacts = scratch()) {
  const { strategy, steps, outputs } = workflowJobs().part;
  const [, action, upload] = steps;
  const legs = [];
  for (const [index, folder] of strategy.matrix.folder.entries()) {
    const given = {
      "matrix.folder": folder,
      "strategy.job-index": index,
      "strategy.job-total": strategy.matrix.folder.length,
    };
    const result = await run(job, { with: filled(action.with, given), env: withCache(job.github) });
    const known = { ...given, "steps.atlas.outputs.site": result.outputs.site ?? "" };
    const { name, path } = filled(upload.with, known);
    if (path) cpSync(path, join(artifacts, name), { recursive: true, filter: (file) => basename(file)[0] !== "." });
    legs.push({ ...result, jobOutputs: filled(outputs, known) });
  }
  return legs;
}

/** The job has no checkout. */
function runJoin(job: Job, downloads: string, parts: string) {
  const [download, action] = workflowJobs().join.steps;
  const known = { "runner.temp": downloads, "needs.part.outputs.parts": parts };
  expect(filled(download.with, known)).toEqual({ pattern: "atlas-part-*", path: join(downloads, "atlas-parts") });
  rmSync(job.workspace, { recursive: true });
  mkdirSync(job.workspace);
  return run(job, { with: filled(action.with, known) });
}

test("a push builds each part with its own cache and joins them, and gives no site once a part is lost", async () => {
  const { first, commit, github, job } = await hostProject(FILES);
  const push = job("push", commit(under(WEB, NEW_RATE)), { before: first });
  const downloads = scratch();
  const legs = await runMatrix(push, join(downloads, "atlas-parts"));
  const routes = ["apps/web/", "~2Emy~20tools/"];
  expect(legs).toMatchObject(routes.map((route) => ({ status: 0, outputs: { "base-path": `/shop/${route}` } })));
  expect(new Set(github.cacheEntries.map(({ key }) => key)).size).toBe(2);

  const { status, commands, summary, outputs } = await runJoin(push, downloads, legs[0].jobOutputs.parts);
  expect({ status, commands, basePath: outputs["base-path"] }).toEqual({ status: 0, commands: [], basePath: "/shop/" });
  expect(summary).toMatch(/Joined.*\.my tools: \d+ pages.*apps\/web: \d+ pages/s);
  const storageNames = routes.map((route) => {
    const page = read(outputs.site, route, "modules/src/tax.ts/index.html");
    expect(read(outputs.site, "index.html")).toContain(`href="/shop/${route}"`);
    expect(read(outputs.site, "llms.txt")).toContain(`(/shop/${route}llms.txt)`);
    expect(page).toContain(`src="/shop/${route}menu.js"`);
    expect(read(outputs.site, route, "menu.js")).toMatch(/href=\\"\/shop\/\\">\s*All parts/);
    const assets = [...page.matchAll(/(?:href|src)="\/shop\/([^"]+\.(?:css|js))"/g)].map(([, asset]) => asset);
    expect(new Set(assets.map((asset) => existsSync(join(outputs.site, asset))))).toEqual(new Set([true]));
    return /data-repository="([^"]+)"/.exec(page)?.[1];
  });
  expect(storageNames).toEqual(routes.map((route) => expect.stringContaining(route)));

  rmSync(join(downloads, "atlas-parts/atlas-part-1"), { recursive: true });
  const lacking = await runJoin(push, downloads, legs[0].jobOutputs.parts);
  expect([lacking.status, lacking.outputs]).toEqual([1, {}]);
  expect(lacking.summary).toMatch(/needs 2 parts.*holds 1: "apps\/web"/);
}, 240_000);

test("a pull request gets a comment for each part that it changes", async () => {
  const { github, pullRequest } = await hostProject(FILES);
  github.pagesPath = "/docs/";
  github.published = ["/docs/apps/web/reports/resolution/"];
  const tools = { "a.ts": 'import { rate } from "web";\nrate();' };
  github.publishedJson[`/docs/${partRoute(TOOLS)}surface.json`] = await surfaceOf(tools, "tools");
  const bodies = () => github.comments.map(({ body }) => body);

  const legs = await runMatrix(pullRequest(under(WEB, NEW_CYCLE)));
  expect(legs.map(({ status, jobOutputs }) => [status, jobOutputs.site])).toEqual([
    [1, ""],
    [0, ""],
  ]);
  expect(bodies()).toEqual([
    expect.stringMatching(/apps\/web.*load-time cycle.*Peers:.*`tools`.*\/docs\/apps\/web\//s),
  ]);

  await runMatrix(pullRequest(under(TOOLS, NEW_RATE)));
  expect(bodies()).toEqual([
    expect.stringContaining("No structural change"),
    expect.stringMatching(/\.my tools.*1 change.*other parts are not seen/s),
  ]);
}, 120_000);

test("neither a new part nor an import from another part fails a pull request", async () => {
  const { github, pullRequest } = await hostProject(FILES);
  const job = pullRequest({
    "apps/new/a.ts": 'import { rate } from "../web/src/tax";\nexport const a = () => rate();\n',
  });
  const { status, outputs } = await run(job, { with: { folder: "apps/new", part: "true" } });
  expect([status, outputs.errors, github.comments.length]).toEqual([0, "0", 1]);
});

test.each([
  [850e6, "notice", "near the 1 GB"],
  [1100e6, "warning", "over the 1 GB"],
])("a joined site of %d bytes gets a %s", async (bytes, command, words) => {
  const { first, job } = await hostProject();
  const parts = fakeParts(scratch(), { web: { beforeSealing: (site) => truncateSync(join(site, "llms.txt"), bytes) } });
  const { status, commands } = await run(job("push", first, {}), { with: { join: parts, parts: "1" } });
  expect({ status, commands }).toMatchObject({
    status: 0,
    commands: [{ command, message: expect.stringContaining(words) }],
  });
});

test.each([
  [{ join: "parts" }, "go together"],
  [{ parts: "true" }, '"part: true"'],
  [{ part: "true" }, '"." cannot be a part'],
])("the inputs %j are refused", async (inputs, words) => {
  const { first, job } = await hostProject();
  expect(await run(job("push", first, {}), { with: inputs })).toMatchObject({
    status: 1,
    summary: expect.stringContaining(words),
  });
});
