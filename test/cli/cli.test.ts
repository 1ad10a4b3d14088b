import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBundle } from "../../src/index.ts";
import { runCli } from "../support/package.ts";
import { commitAll, git, history, scratch, write } from "../support/repository.ts";

const run = (cwd: string, ...args: string[]) => runCli(cwd, args);

const SHOP = { "cart.py": "from tax import rate\ndef total(): rate()\n", "tax.py": "def rate(): ...\n" };

test("--help lists the commands and succeeds", () => {
  const { status, stdout } = run(scratch(), "--help");
  expect(status).toBe(0);
  for (const command of ["build", "analyze", "serve", "export"]) expect(stdout).toContain(command);
});

test("export prints the graph, and nothing else", () => {
  const dir = write(SHOP);
  const { stdout, stderr } = run(dir, "export");
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({
      type: "edge",
      kind: "call",
      from: "cart.py#total",
      to: "tax.py#rate",
      scope: "project",
      certainty: "certain",
      name: "rate",
      line: 2,
    }),
  );
  expect(stderr).toBe("");
  expect(readdirSync(dir).sort()).toEqual(["cart.py", "tax.py"]);
});

test("analyze writes a bundle that git ignores and that names the commit and its source", () => {
  const dir = write(SHOP);
  const commit = commitAll(dir);
  git(dir, "remote", "add", "origin", "https://x:secret@github.com/team/shop.git");
  expect(run(dir, "analyze")).toMatchObject({ status: 0, stdout: expect.stringContaining("2 modules") });
  expect(git(dir, "status", "--porcelain")).toBe("");
  expect(readBundle(join(dir, ".archatlas/content")).manifest).toMatchObject({
    commit,
    repository: { title: "shop", url: "https://github.com/team/shop" },
    sourceUrl: "https://github.com/team/shop/blob/{commit}/{path}#L{line}",
  });
});

test("threads give the same bytes as one", () => {
  const module = (n) =>
    `from m${(n + 1) % 40} import f0\n${Array.from({ length: 50 }, (_, k) => `def f${k}():\n    "${"pad ".repeat(170)}"\n    f0()\n`).join("")}`;
  const dir = write(Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`m${n}.py`, module(n)])));
  const single = run(dir, "export", "--jobs", "1").stdout;
  expect(single).toContain("m39.py#f49");
  expect(run(dir, "export", "--jobs", "2").stdout).toBe(single);
});

test.each([
  [{}, ["analyze", "nowhere"], /the folder .*nowhere does not exist/],
  [{}, ["analyze"], /is empty/],
  [{ "notes.txt": "" }, ["build"], /holds no source files/],
  [SHOP, ["export", "cart.py"], /is a file, not a folder/],
  [SHOP, ["export", "--format", "xml"], /jsonl, dot, mermaid/],
  [SHOP, ["export", "--jobs", "0"], /whole number/],
  [SHOP, ["build", "--base-path", "https://example.com/x"], /cannot be a base path/],
  [SHOP, ["anlyze"], /Did you mean analyze/],
  [{ ...SHOP, "archatlas.yml": "\ufefftitle: a\r\nhom: b\r\n" }, ["analyze"], /archatlas.yml:2: "hom"/],
  [{ ...SHOP, "archatlas.yml": "source: link" }, ["analyze"], /source_url/],
])("a mistake ends with status 2, a plain message and no output: %#", (files, args, message) => {
  const dir = write(files);
  const { status, stdout, stderr } = run(dir, ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain("    at ");
  expect(existsSync(join(dir, ".archatlas"))).toBe(false);
});

test("a folder that archatlas didn't make is left alone", () => {
  const dir = write({ ...SHOP, "content/post.md": "mine" });
  expect(run(dir, "analyze", "--out", ".").status).toBe(2);
  expect(readFileSync(join(dir, "content/post.md"), "utf8")).toBe("mine");
});

test("diff and check end with 1 on a finding that fails the gate, and --tests-only prints paths alone", () => {
  const before = {
    ...SHOP,
    "test_cart.py": "import cart",
    "archatlas.yml": "rules: [{ name: tax-first, forbid: { from: tax.py, to: cart.py } }]",
  };
  const { dir, base } = history(before, { "tax.py": "import cart\ndef rate(): 1\n" });
  const elsewhere = scratch();
  expect(run(elsewhere, "diff", base, "--repo", dir)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^\*\*archatlas:\*\* 2 errors/),
  });
  expect(run(dir, "diff", base, "HEAD", "--fail-on", "never").status).toBe(0);
  expect(run(dir, "diff", base, "--tests-only")).toMatchObject({ status: 0, stdout: "test_cart.py\n" });
  expect(run(dir, "check")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^error: tax.py:1: .*\[tax-first\]\n1 rule: 1 error/),
  });
  expect(run(dir, "diff", "nowhere")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no commit "nowhere"'),
  });
});

test("--since puts the report into the bundle", () => {
  const { dir, base } = history(SHOP, { "tax.py": "def rate(): 1\n" });
  expect(run(dir, "analyze", "--since", base).status).toBe(0);
  expect(readBundle(join(dir, ".archatlas/content")).changes.changes).toMatchObject([{ id: "tax.py#rate" }]);
});

const WITH_GAP = {
  "a.ts": 'import "./b";\n',
  "b.ts": "export const b = 1;\n",
  "archatlas.yml": "rules: [{ name: down, forbid: { from: b.ts, to: a.ts } }]",
  "tsconfig.json": "{ broken",
};

test.each([
  ["diff HEAD~ --format json", "stderr"],
  ["diff HEAD~ --tests-only", "stderr"],
  ["check --format sarif", "stderr"],
  ["review pending", "stderr"],
  ["analyze", "stdout"],
] as const)("%s shows a gap in the analysis on %s", (line, stream) => {
  const { dir } = history(WITH_GAP, { "b.ts": "export const b = 2;\n" });
  const result = run(dir, ...line.split(" "));
  expect(result.status).toBe(0);
  expect(result[stream]).toContain("tsconfig.json:1: Not valid JSON");
});
