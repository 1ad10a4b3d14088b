import { expect, test } from "vitest";
import { tokensOf } from "../../src/analysis/agents/schema.ts";
import { check, diff, formatCheck, formatDiff, verdictOf } from "../../src/index.ts";
import { asker, BILLING } from "../query/support.ts";
import { commitAll, diffOf, filesOf, history } from "../support/repository.ts";

const BROKEN = { "tsconfig.json": "{ broken" };
const SHOP = {
  "a.ts": 'import "./b";\n',
  "b.ts": "export const b = 1;\n",
  "archatlas.yml": "rules: [{ name: down, forbid: { from: b.ts, to: a.ts } }]",
};
const EDIT = { "b.ts": "export const b = 2;\n" };

test("a gap in a file that the change leaves alone qualifies the verdict, and is in every format", async () => {
  const state = history({ ...SHOP, ...BROKEN }, EDIT);
  const [report, checked] = [await diff(state), await check(state)];
  expect(verdictOf(report)).toMatch(
    /^No findings in what could be read \(checked: .*\); 1 change.*; 1 gap in the analysis\.$/,
  );
  const texts = [
    ...(["markdown", "json", "sarif", "gitlab"] as const).map((format) => formatDiff(report, format)),
    ...(["text", "json", "sarif", "gitlab"] as const).map((format) => formatCheck(checked, format)),
  ];
  expect(texts.filter((text) => !text.includes("Not valid JSON"))).toEqual([]);
  expect(formatDiff(report, "markdown", { maxBytes: 10 })).toContain("1 gap in the analysis");
});

test("a gap qualifies the verdict where nothing structural changed", async () => {
  const markdown = formatDiff(await diffOf({ ...SHOP, ...BROKEN }, { "notes.txt": "x" }));
  expect(markdown).toMatch(/No structural change in what could be read.*1 gap in the analysis.*Not valid JSON/s);
});

test("a gap that only the base has is reported too, and those in changed files come first", async () => {
  const report = await diffOf({ ...SHOP, ...BROKEN, "lib/package.json": "{ broken" }, { "tsconfig.json": "{}" });
  expect(report.warnings).toMatchObject([
    { file: "tsconfig.json", message: expect.stringMatching(/^Before the change: Not valid JSON/) },
    { file: "lib/package.json", message: expect.stringMatching(/^Not valid JSON/) },
  ]);
});

test("a warning that is only about the site's file names is no gap", async () => {
  const report = await diffOf({ ...SHOP, "aux.ts": "export {};\n" }, EDIT);
  expect(verdictOf(report)).toMatch(/^No findings \(checked: /);
});

test("a long list is cut, and says where the rest is", async () => {
  const many = Object.fromEntries(Array.from({ length: 9 }, (_, n) => [`p${n}/package.json`, "{ broken"]));
  const text = formatCheck(await check(history({ ...SHOP, ...many }, {})));
  expect(text).toMatch(/9 gaps in the analysis.*p4\/package.json.*and 4 more, in "archatlas warnings"$/s);
});

test("each query counts the gaps once, in a few tokens, and `warnings` lists them", async () => {
  const { dir, ask } = asker({ ...filesOf(BILLING), ...SHOP, ...BROKEN });
  const note = "1 gap in the analysis (tsconfig.json); see warnings.";
  const context = await ask("context", { task: "refund an order", budget: 200 });
  const answers = [
    context,
    await ask("bearings", {}),
    await ask("callers", { target: "book" }),
    await ask("services", {}),
  ];
  for (const { text, json } of answers) {
    expect(text.split("\n").at(-1)).toBe(`note: ${note}`);
    expect(json.notes.filter((each) => each === note)).toHaveLength(1);
  }
  expect(tokensOf(context.text.split("\n"))).toBeLessThanOrEqual(200);
  expect((await ask("warnings", {})).text).toMatch(/^gaps \(1\):\n {2}tsconfig.json:1: Not valid JSON[^\n]*$/);
  commitAll(dir);
  expect((await ask("diff", {})).text).toContain("Not valid JSON");
});
