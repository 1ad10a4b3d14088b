import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { QUERIES } from "../../src/index.ts";
import { BILLING } from "../query/support.ts";
import { run } from "../site/fixture.ts";
import { CLI } from "../support/package.ts";
import { scratch, write } from "../support/repository.ts";

const archatlas = (dir, ...args) =>
  run(process.execPath, [CLI, ...args, "--repo", dir, "--jobs", "1", "--no-cache"], {
    cwd: scratch(),
  }).catch((failure) => failure);

const EXAMPLES = {
  bearings: ["core_logic"],
  context: ["--task", "refund an order", "--budget", "300"],
  search: ["refund", "credit", "--category", "core_logic"],
  grep: ["CREDIT", "-i", "-C", "1", "-v", "--path", "billing"],
  index: ["--level", "Behavior"],
  show: ["refund", "--level", "source"],
  expand: ["refund", "credit"],
  callers: ["refund"],
  scope: ["refund"],
  impact: ["credit", "--depth", "2"],
  trace: ["complain", "book", "--avoid", "find_order"],
  journey: ["book", "--from", "complain", "--wording", "expert"],
  services: [],
  hotspots: ["billing"],
  coupling: ["billing/orders.py"],
  owners: ["billing"],
  unused: ["billing", "--confidence", "low"],
  warnings: [],
};

/** The example has no service, no history, no owners, no unused code and no gaps. */
const NAMING_NO_FILE = ["services", "hotspots", "coupling", "owners", "unused", "warnings"];

test.each(Object.keys(QUERIES).filter((name) => !QUERIES[name].toolOnly))(
  "%s is a command that takes the common flags, and writes nothing",
  async (query) => {
    const dir = write(BILLING);
    const { stdout, stderr } = await archatlas(dir, query, ...EXAMPLES[query], "--json");
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject({ schema: 1, query });
    if (!NAMING_NO_FILE.includes(query)) expect(stdout).toContain("billing/");
    expect(readdirSync(dir)).toEqual(["billing", "tests"]);
  },
);

test("no match is an answer; an ambiguous name is status 2, with the candidates", async () => {
  const dir = write(BILLING);
  const none = await archatlas(dir, "search", "zebra");
  expect([none.code, none.stdout]).toEqual([undefined, expect.stringMatching(/^No symbol matches zebra/)]);
  const several = await archatlas(dir, "scope", "save");
  expect([several.code, several.stdout, several.stderr]).toEqual([2, "", expect.stringContaining("Order.save")]);
});

test("init --agents writes no workflow", async () => {
  const dir = write(BILLING);
  await archatlas(dir, "init", "--agents");
  expect(readdirSync(dir)).toEqual([
    ".claude",
    ".codex",
    ".cursor",
    ".mcp.json",
    ".vscode",
    "AGENTS.md",
    "billing",
    "tests",
  ]);
});
