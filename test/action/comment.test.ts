import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BOT } from "./github.ts";
import { hostProject, NEW_CYCLE, NEW_RATE, prepareAction, SHOP, under } from "./project.ts";

const run = prepareAction();
const WRITES = /^(POST|PATCH) .*comments/;

test("the first run comments, a new commit updates that comment, and a rerun leaves it alone", async () => {
  const { github, pullRequest } = await hostProject();
  await run(pullRequest(NEW_RATE));
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("No findings") }]);

  const second = pullRequest(NEW_CYCLE);
  await run(second);
  await run(second);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("load-time cycle") }]);
  expect(github.requests.filter((request) => WRITES.test(request))).toEqual([
    "POST /api/repos/acme/shop/issues/7/comments",
    "PATCH /api/repos/acme/shop/issues/comments/1",
  ]);
});

test("its comment is found on a later page, past a person and another bot who copied it", async () => {
  const { github, pullRequest } = await hostProject();
  await run(pullRequest(NEW_RATE));
  const body = github.comments.pop()?.body ?? "";
  const others = [
    github.addComment("someone", body),
    github.addComment("echo[bot]", body),
    github.addComment(BOT, `> ${body}`),
  ];
  for (let count = 0; count < 220; count++) github.addComment("someone", "Looks good");
  const own = github.addComment(BOT, body);

  await run(pullRequest(NEW_CYCLE));
  expect(own.body).toContain("load-time cycle");
  expect(others.map((each) => each.body)).toEqual([body, body, `> ${body}`]);
  expect(github.comments).toHaveLength(224);
});

test("each folder has its own comment, also under a person's token", async () => {
  const { github, pullRequest } = await hostProject({ ...under("web", SHOP), ...under("api", SHOP) });
  github.viewer = "release-manager";
  const job = pullRequest({ ...under("web", NEW_CYCLE), ...under("api", NEW_RATE) });
  const web = await run(job, { with: { folder: "web" } });
  await run(job, { with: { folder: "api" } });
  await run(job, { with: { folder: "./web/" } });

  expect(github.comments.map(({ body }) => body.includes("load-time cycle"))).toEqual([true, false]);
  expect(github.comments[0]?.body).toContain(`${github.url}/acme/shop/blob/${job.sha}/web/src/tax.ts#L1`);
  expect(web.commands).toMatchObject([{ command: "error", file: "web/src/tax.ts", line: "1" }]);
});

test("on-findings starts a comment only for findings, and then keeps it current; false posts none", async () => {
  const { github, pullRequest } = await hostProject();
  const quiet = { with: { comment: "on-findings" } };
  await run(pullRequest(NEW_CYCLE), { with: { comment: "false" } });
  await run(pullRequest(NEW_RATE), quiet);
  expect(github.comments).toEqual([]);
  await run(pullRequest(NEW_CYCLE), quiet);
  await run(pullRequest(NEW_RATE), quiet);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("No findings") }]);
});

test("on-findings also comments when a changed file could not be read", async () => {
  const { github, pullRequest } = await hostProject();
  await run(pullRequest({ "tsconfig.json": "{ broken" }), { with: { comment: "on-findings" } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("cannot see all of the change") }]);
});

test.each([
  ["a fork's 403 is a notice", "stranger/shop", "someone", "notice", "read-only token"],
  [
    "Dependabot's names the permission, which it obeys",
    "acme/shop",
    "dependabot[bot]",
    "warning",
    "pull-requests: write",
  ],
  ["any other 403 names the permission", "acme/shop", "someone", "warning", "pull-requests: write"],
])("%s", async (_, from, GITHUB_ACTOR, command, words) => {
  const { github, pullRequest } = await hostProject();
  github.faults.push({ on: WRITES, status: 403 });
  const { status, commands, summary } = await run(pullRequest(NEW_RATE, from), { env: { GITHUB_ACTOR } });
  expect(status).toBe(0);
  expect(commands).toMatchObject([{ command, message: expect.stringContaining(words) }]);
  expect(summary).toContain("rate");
  expect(github.requests.filter((request) => WRITES.test(request))).toHaveLength(1);
});

test("a temporary 5xx is retried, and a write that landed despite it is not repeated", async () => {
  const { github, pullRequest } = await hostProject();
  github.faults.push(
    { on: /info\/refs/, status: 503, times: 1 },
    { on: /^GET .*comments/, status: 503, times: 1 },
    { on: WRITES, status: 502, lands: true },
  );
  expect(await run(pullRequest(NEW_RATE))).toMatchObject({ status: 0, commands: [] });
  expect(github.comments).toHaveLength(1);
});

test("a lasting 5xx is a warning, and the gate still decides", async () => {
  const { github, pullRequest } = await hostProject();
  github.faults.push({ on: /\/api\//, status: 500, message: "Server Error" });
  const passed = await run(pullRequest(NEW_RATE));
  expect(passed).toMatchObject({
    status: 0,
    commands: [{ command: "warning", message: expect.stringContaining("HTTP 500") }],
  });
  expect(passed.summary).toContain("HTTP 500");
  expect((await run(pullRequest(NEW_CYCLE))).status).toBe(1);
});

test("an oversized report is shortened for the comment, and its annotations stop at ten", async () => {
  const names = Array.from({ length: 400 }, (_, index) => `${"größe".repeat(60)}${index}`);
  const { github, pullRequest } = await hostProject({
    "lib.ts": names.map((name) => `export function ${name}() { return "${name}"; }\n`).join(""),
    "use.ts": `import * as lib from "./lib";\n${names.map((name) => `lib.${name}();\n`).join("")}`,
  });
  const { status, outputs, commands, log } = await run(pullRequest({ "lib.ts": "export const other = 1;\n" }));
  const body = github.comments[0]?.body ?? "";

  expect(readFileSync(outputs.report ?? "", "utf8").length).toBeGreaterThan(65_536);
  expect(body).toMatch(/^<!-- archatlas:\w+ -->\n./);
  expect(body.match(/<details/g)?.length).toBe(body.match(/<\/details>/g)?.length);
  expect({ status, errors: outputs.errors }).toEqual({ status: 1, errors: "400" });
  expect(commands.map(({ command }) => command)).toEqual(Array(10).fill("error"));
  expect(log.match(/^error: use\.ts:/gm)).toHaveLength(390);
});

test("the report links to the Pages site only once an atlas is there", async () => {
  const { github, pullRequest } = await hostProject();
  const [job, atlas] = [pullRequest(NEW_RATE), `${github.url}/site/atlas/`];
  github.pagesPath = "/site/";
  expect((await run(job, { with: { subfolder: "atlas" } })).summary).not.toContain(atlas);
  github.published.push("/site/atlas/reports/resolution/");
  expect((await run(job, { with: { subfolder: "atlas" } })).summary).toContain(atlas);
});
