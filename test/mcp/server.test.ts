import { readdirSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { QUERIES } from "../../src/index.ts";
import { BILLING } from "../query/support.ts";
import { CLI } from "../support/package.ts";
import { commitAll, git, scratch, write } from "../support/repository.ts";

async function connect(dir) {
  const client = new Client({ name: "test", version: "1" });
  const args = [CLI, "mcp", "--repo", dir, "--jobs", "1"];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { ARCHATLAS_CACHE_DIR: scratch() } }),
  );
  onTestFinished(() => client.close());
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  return { client, call, text: async (name, input = {}) => (await call(name, input)).content[0].text };
}

test("a client gets the new answer after an edit, and the edit's diff", async () => {
  const dir = write(BILLING);
  commitAll(dir);
  const { client, call, text } = await connect(dir);

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(Object.keys(QUERIES));
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  expect(tools.find(({ name }) => name === "impact").inputSchema).toMatchObject({
    required: ["target"],
    properties: { depth: { type: "integer" } },
  });

  expect(await text("callers", { target: "book" })).not.toContain("debit");
  write({ "billing/ledger.py": "def book(amount): ...\ndef debit(): book(1)\ndef credit(amount): book(2)\n" }, dir);
  const [after, typed] = await Promise.all([
    text("callers", { target: "book" }),
    call("callers", { target: "book", json: true }),
  ]);
  expect(after).toContain("debit billing/ledger.py:2");
  expect(typed.structuredContent.local.map(({ name }) => name)).toEqual(["debit", "credit"]);

  const { structuredContent: diff } = await call("diff", { json: true });
  expect(diff.changes).toContainEqual(expect.objectContaining({ id: "billing/ledger.py#book", change: "signature" }));
  expect(await text("diff")).toContain("tests/test_desk.py");
  expect(git(dir, "status", "--short")).toBe("M billing/ledger.py");
});

test("a mistake is the tool's error, long answers are bounded, and the server goes on", async () => {
  const many = Array.from({ length: 4000 }, (_, at) => `def step_${at}(): ...\n`).join("");
  const dir = write({ "many.py": many });
  const { call, text } = await connect(dir);
  for (const [name, input, words] of [
    ["show", { targets: ["nothing"] }, "no symbol or module"],
    ["impact", { target: "step_1", depth: "far" }, "depth"],
    ["search", { terms: ["a"], colour: true }, "colour"],
    ["diff", {}, "not in a git repository"],
  ]) {
    expect(await call(name, input)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(words) }],
    });
  }
  expect(await text("index")).toMatch(/note: \d+ symbols left out/);
  expect(await text("services")).toContain("No service");
  expect(readdirSync(dir)).toEqual(["many.py"]);
});
