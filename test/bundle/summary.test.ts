import { expect, test } from "vitest";
import { buildSummary } from "../../src/bundle/summary.ts";
import { atlasOf, sketch } from "../support/sketch.ts";

test("the summary counts what was found, admits the gaps and cannot steer a terminal", () => {
  const graph = sketch(`
    entry a.ts command
    a.ts -> b.ts
    b.ts -> a.ts type
    a.ts#f calls b.ts#g possible
    a.test.ts test 1000
  `);
  const skipped = { status: "skipped", reason: "minified", lines: 0, hash: "", test: false, generated: false } as const;
  graph.files.push({ path: "z.min.js", language: "javascript", ...skipped });
  graph.warnings.push({ file: "\u001b[2Jpackage.json", line: 3, message: "not\nJSON" });
  expect(buildSummary(atlasOf(graph)).split("\n")).toEqual([
    "shop: 3 modules (1 test), 2 symbols, 1,200 lines",
    "  Start at      a.ts",
    "  Imports       2 certain",
    "  Calls         1 possible",
    "  Cycles        none at load time; 1 through type imports",
    "  Inferred      1 possible edge: 1 weak",
    "  Not analysed  1 file: 1 minified",
    String.raw`  Warning       \u001b[2Jpackage.json:3: not\u000aJSON`,
  ]);
});
