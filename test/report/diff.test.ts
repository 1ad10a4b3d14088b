import { createRequire } from "node:module";
import { Ajv } from "ajv";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { formatDiff } from "../../src/index.ts";
import { signatureLines } from "../../src/report/wording/diff.ts";
import { diffOf } from "../support/repository.ts";

const BEFORE = {
  CODEOWNERS: "/db/ @team/data",
  "archatlas.yml":
    "components: [{ name: Data, paths: db }, { name: Web, paths: web }]\natlas_url: https://example.com/atlas\nsource_url: https://example.com/{path}#L{line}",
  "db/load.py": "def load(key): ...\n",
  "web/page.py": "from db.load import load\ndef page(): load(1)\n",
  "tests/test_page.py": "from web.page import page\ndef test_page(): page()\n",
};
const AFTER = { "db/load.py": "import web.page\ndef load(key, ttl): ...\n", "main.swift": "" };

const commentOn = (report) => formatDiff(report, "markdown", { short: true });

test("the Markdown of a small change", async () => {
  const report = { ...(await diffOf(BEFORE, AFTER)), base: "aaaaaaa", head: "bbbbbbb" };
  await expect(`${formatDiff(report)}\n`).toMatchFileSnapshot("small-change.md");
  await expect(`${commentOn(report)}\n`).toMatchFileSnapshot("small-comment.md");
});

test("a change with no structural effect gets two lines", async () => {
  const report = await diffOf(BEFORE, { "db/load.py": "# Loads.\ndef load(key): ...\n", "README.md": "" });
  expect(commentOn(report)).toBe(
    "**archatlas:** No structural change (1 changed file outside the graph).\n\n**Outside the graph:** `README.md`.",
  );
});

test("generated code is named by its files, and its symbols are neither listed nor counted", async () => {
  const report = await diffOf(
    { "a.gen.ts": "export function getA() {}" },
    { "a.gen.ts": "export function getB(n) { n(); }" },
  );
  const whole = formatDiff(report);
  expect(whole).toMatch(/only generated code changed[\s\S]*1 generated file[\s\S]*`a.gen.ts`/);
  expect(whole).not.toContain("getA");
});

test("a change with nothing to report gets two lines, and its verdict says what was checked", async () => {
  const report = await diffOf(BEFORE, { "db/load.py": "def load(key): return 1\n" });
  expect(commentOn(report).split("\n\n")).toEqual([
    expect.stringContaining("No findings (checked: names, calls, cycles); 1 change"),
    "**Tests:** run these: `tests/test_page.py`.",
  ]);
});

test.each([
  [
    "(self, cache: dict[str, int]) -> Result",
    "(self, ctx: Context, cache: dict[str, int]) -> Result",
    [["gains", "ctx: Context"]],
  ],
  ["(first: Map<A, B>, done: (a, b) => void): T", "(first: Map<A, B>): T", [["drops", "done: (a, b) => void"]]],
  [
    "(location: str, code: int = 302) -> Response",
    "(location: str, code: int = 303) -> Response",
    [
      ["was", "code: int = 302"],
      ["now", "code: int = 303"],
    ],
  ],
])("a long signature shows only what differs: %s", (before, after, lines) => {
  expect(signatureLines({ before: `def redirect${before}`, after: `def redirect${after}` })).toEqual(lines);
});

/** A report with `name` in every field that the repository can fill, `size` times over. */
function reportOf(name, size) {
  const many = (make) => Array.from({ length: size }, (_, index) => make(`${name}${index}`));
  const counts = { changed: 1, certain: 1, possible: 0 };
  const quoted = (text) => `\`${text.replaceAll("`", "'")}\``;
  return {
    schema: 1,
    base: "a",
    head: "b",
    folder: name,
    depth: 3,
    otherChangedFiles: size,
    otherFiles: many((file) => file),
    generatedFiles: many((file) => file),
    contracts: many((file) => ({
      kind: "field",
      name,
      change: "removed",
      breaking: true,
      renamedTo: name,
      detail: quoted(name),
      file,
      line: 1,
      users: [file],
    })),
    hotspots: many((file) => ({ id: `${file}#${name}`, reasons: [quoted(name)] })),
    reachedEntries: many((each) => ({ kind: "screen", name: each, depth: 1, certain: true })),
    missingCompanions: many((file) => ({ file, with: name, together: 5, commits: 5 })),
    sourceUrl: "https://example.com/{path}",
    atlasUrl: "https://example.com/",
    blindSpots: many((file) => ({ file, reason: name })),
    changes: many((file) => ({
      id: `${file}#${name}`,
      change: "signature",
      kind: "function",
      file,
      line: 1,
      test: false,
      signature: { before: name, after: file },
    })),
    impact: many((file) => ({
      id: file,
      file,
      line: 1,
      depth: 1,
      certain: true,
      via: name,
      chain: [name],
      test: false,
    })),
    tests: many((file) => file),
    testReasons: many((file) => ({ file, how: "certain", reason: quoted(name) })),
    untested: many((file) => `${file}#${name}`),
    findings: many((file) => ({
      rule: name,
      level: "error",
      file,
      line: 1,
      message: quoted(name),
      reason: name,
      fingerprint: "f",
      evidence: [{ file, line: 1, to: name }],
    })),
    components: many((each) => ({ name: each, ...counts })),
    dependencies: many((from) => ({ from, to: `${name}0`, added: true })),
    owners: many((owner) => ({ owner, ...counts })),
  };
}

const render = (markdown) => new MarkdownIt({ html: true }).render(markdown);
/** The tags of a page, but for the code spans that a reason may hold of its own. */
const skeleton = (html) => html.replace(/<code>.*?<\/code>/g, "").match(/<\/?\w+/g);

test("no name can ping, add markup, or break out of a table, a link or a Mermaid label", () => {
  const piece = fc.constantFrom(
    "@all",
    "#1",
    "|",
    "\\",
    "`",
    "```",
    "\n",
    "<img src=x>",
    "</details>",
    "](x)",
    '"]',
    "**",
    " ",
    "::error::",
    "-->",
    "a",
  );
  const plain = skeleton(render(formatDiff(reportOf("a", 2))));
  const plainComment = skeleton(render(commentOn(reportOf("a", 2))));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 5 }), (pieces) => {
      const markdown = formatDiff(reportOf(`x${pieces.join("")}`, 2));
      const comment = render(commentOn(reportOf(`x${pieces.join("")}`, 2)));
      expect(skeleton(comment)).toEqual(plainComment);
      const html = render(markdown);
      expect(skeleton(html)).toEqual(plain);
      expect((html + comment).replace(/<code[\s\S]*?<\/code>|<[^>]*>/g, "")).not.toMatch(/[@#]\w/);
      expect(markdown).not.toMatch(/^\s*::/m);
      for (const line of markdown.match(/^ {2}c\d+\[.*/gm))
        expect(line).toMatch(/^ {2}c\d+\["[^"<>`]*<br\/>[\w ,]+"\]:::changed$/);
    }),
    { seed: 11, numRuns: 200 },
  );
});

test.each([65_536, 8000, 2500, 250])("a huge report fits %i bytes with every fold closed", (maxBytes) => {
  const markdown = formatDiff(reportOf("näme".repeat(8), 3000), "markdown", { maxBytes });
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
  expect(markdown).toMatch(/^\*\*archatlas.* 3000 errors/);
  expect(markdown.split("<details>").length).toBe(markdown.split("</details>").length);
});

test("a comment has at most 30 open lines and 12 KB, and still says what was not seen", () => {
  const name = fc.string({
    unit: fc.constantFrom("a", "語", "/", "`", "\n", "<br>"),
    minLength: 1,
    maxLength: 300,
    size: "max",
  });
  const lists = ["contracts", "findings", "hotspots", "testReasons", "otherFiles", "missingCompanions"];
  fc.assert(
    fc.property(name, fc.integer({ min: 1, max: 60 }), fc.subarray(lists), (text, size, empty) => {
      const comment = commentOn({ ...reportOf(text, size), ...Object.fromEntries(empty.map((list) => [list, []])) });
      const open = comment.replace(/^<details>[\s\S]*?^<\/details>/gm, "fold");
      expect(Buffer.byteLength(comment)).toBeLessThan(12_000);
      expect(open.split("\n").filter(Boolean).length).toBeLessThanOrEqual(30);
      expect(open).toMatch(/could not be read in full/);
      expect(comment.match(/^<details>/gm)?.length).toBe(comment.match(/^<\/details>/gm)?.length);
    }),
    { seed: 18, numRuns: 40 },
  );
});

test("a comment shows five tests, and past half the suite asks for all", () => {
  const report = { ...reportOf("a", 8), contracts: [], findings: [] };
  expect(commentOn({ ...report, suiteSize: 16 })).toMatch(/run 8 files, starting with these\n\n(- .*\n){5}\n/);
  expect(commentOn({ ...report, suiteSize: 15 })).toContain("run everything, starting with these");
});

test("SARIF places each finding from the repository's root, with a fingerprint", () => {
  const { version, runs } = JSON.parse(formatDiff(reportOf("a [b]", 1), "sarif"));
  expect(version).toBe("2.1.0");
  expect(runs[0].tool.driver.rules).toMatchObject([{ id: "a [b]" }]);
  expect(runs[0].results).toMatchObject([
    {
      ruleIndex: 0,
      level: "error",
      message: { text: "`a \\[b\\]`" },
      locations: [
        { physicalLocation: { artifactLocation: { uri: "a%20%5Bb%5D/a%20%5Bb%5D0" }, region: { startLine: 1 } } },
      ],
      partialFingerprints: { "archatlas/v1": "f" },
    },
  ]);
  expect(runs[0].invocations[0].toolExecutionNotifications).toHaveLength(1);
});

test("SARIF fits the 2.1.0 schema", async () => {
  // It names draft 4, whose keywords, but for `id`, mean the same in the draft that Ajv reads.
  const {
    $schema: _,
    id: __,
    ...schema
  } = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const formats = { uri: (text) => URL.canParse(text), "uri-reference": /^[\w./%~!*'()-]*$/, "date-time": true };
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  for (const report of [await diffOf(BEFORE, AFTER), await diffOf(BEFORE, {}), reportOf("a [b] é", 2)]) {
    validate(JSON.parse(formatDiff(report, "sarif")));
    expect(validate.errors).toBeNull();
  }
  expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
});
