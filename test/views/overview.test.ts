import { expect, test } from "vitest";
import { firstSentence } from "../../src/analysis/module-summary.ts";
import type { Edge } from "../../src/model/graph.ts";
import { openingParagraphs } from "../../src/views/overview/readme.ts";
import { atlasOf, sketch } from "../support/sketch.ts";

test("ranks leave out tests and generated files, and count distinct certain callers", () => {
  const { overview } = atlasOf(`
    stubs.ts generated 9000
    a.test.ts test 5000
    a.ts 300
    a.ts#f calls core.ts#run
    a.ts#f calls core.ts#run
    a.ts#g calls core.ts#run
    b.ts#h calls core.ts#run
    b.ts#h calls a.ts#f possible
    b.ts#h calls stubs.ts#send
    a.test.ts#check calls a.ts#f
  `);
  expect(overview.largest.map(({ file }) => file)).toEqual(["a.ts", "b.ts", "core.ts"]);
  expect(overview.mostCalled).toMatchObject([{ file: "core.ts", value: 3 }]);
  expect(overview.mostCalledSymbols).toEqual([{ id: "core.ts#run", file: "core.ts", callers: 3 }]);
  expect(overview.mostCentral[0]?.file).toBe("core.ts");
  expect(overview.mostCentral.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(1, 2);
});

test.each([
  ["Parses cookies. Also sets them.", "Parses cookies."],
  ["shop.db\n~~~~~~~\n\nTalks to\nthe database", "Talks to the database."],
  ["Wraps a :class:`~shop.db.Row`, e.g. an order.", "Wraps a Row, e.g. an order."],
  ["Like {@link map}, but `lazy`.\n@param f what to do", "Like map, but lazy."],
  ["Gives <code>null</code> or {@code 0} if <b>empty</b>.", "Gives null or 0 if empty."],
  ["Wraps a List<T> in a <code> tag.", "Wraps a List<T> in a <code> tag."],
  ["@since 2.0.0", undefined],
  ["Copyright 2020 Someone. All rights reserved.", undefined],
])("the first sentence of %j", (doc, sentence) => {
  expect(firstSentence(doc)).toBe(sentence);
});

test("a module without a doc comment is summed up by what it holds", () => {
  const graph = sketch("index.ts -> cart.ts \n cart.ts#add calls cart.ts#total \n tax.ts#tax calls tax.ts#rate");
  for (const symbol of graph.symbols) if (symbol.name === "tax") symbol.doc = "Adds tax. Rounds up.";
  const atlas = atlasOf(graph);
  expect(atlas.modules.map((path) => atlas.module(path).summary)).toEqual([
    "Declares add and total.",
    "Imports or re-exports 1 module, and declares nothing itself.",
    "Adds tax.",
  ]);
});

test("a README opens past its logo, badges and title", () => {
  const markdown = `<p align="center"><img src="logo.png"></p>

# Shop

[![build](b.svg)](ci) [Documentation for everyone](docs) | [Chat](chat)

Shop sells **things** over
[HTTP](http://example.com), with \`no\` fuss.

## Install

Run the installer and wait for it to finish.`;
  expect(openingParagraphs(markdown)).toEqual(["Shop sells things over HTTP, with no fuss."]);
  const rst =
    "====\nShop\n====\n\n.. image:: a-badge-of-some-kind.svg\n\nShop is a `framework <https://example.com>`_ for selling.";
  expect(openingParagraphs(rst)).toEqual(["Shop is a framework for selling."]);
});

const SHOP = "Shop is a till for small stores.";

test.each([
  ["an advert above the title", `> Featured Sponsor: [Acme](a) cuts your review time in half.\n\n# Shop\n\n${SHOP}`],
  ["a sponsors' section", `# Shop\n## Our sponsors\nAcme makes the finest anvils around.\n## About\n${SHOP}`],
  [
    "a notice",
    `# Shop\n\n**Note:** this branch holds the next version.\n\n> [!WARNING]\n> It may break at any time.\n\n${SHOP}`,
  ],
  [
    "a slogan",
    `<p align="center">Everything Under One Roof<br><a href="d">Explore the docs</a></p>\n\n# About\n\n${SHOP}`,
  ],
  [
    "HTML",
    `<!-- a comment that is long enough -->\n<div><h1>Shop</h1>\n<p>Shop is a <b>till</b> for&nbsp;small\nstores.</p></div>`,
  ],
  [
    "a heading",
    `<h4><a href="b">Blog</a></h4>\n<h2>\n  ${SHOP} </br>\n</h2>\n\n## Features\n\nIt prints receipts on any printer.`,
  ],
  ["a lead-in", `# Shop\n\n${SHOP} It has these parts:\n\n- a drawer that opens by itself`],
  ["a plea", `# Shop\r\n\r\n${SHOP}\r\n\r\nIf you like it, please tell all your friends.`],
])("a README's introduction is found despite %s", (_, readme) => {
  expect(openingParagraphs(readme)).toEqual([SHOP]);
});

test("a README that is only a manual has no introduction", () => {
  expect(
    openingParagraphs("# Shop\n## Install\nRun the installer and wait.\n## Linux\nUse your package manager."),
  ).toEqual([]);
});

test("a default export goes by its file's name and its users", () => {
  const atlas = atlasOf("a/index.ts#f calls theme.ts#default \n b/index.ts#f calls theme.ts#default");
  expect(atlas.module("theme.ts").summary).toBe("Exports theme as its default, used by a/index.ts and b/index.ts.");
});

test("a call with two possible targets counts once", () => {
  const graph = sketch("a.ts#f calls b.ts#save possible \n a.ts#f calls c.ts#save possible \n a.ts#f calls b.ts#load");
  for (const edge of graph.edges) if (edge.name === "save") edge.line = 1;
  expect(atlasOf(graph).reports.resolution.calls).toEqual({ certain: 1, possible: 1, external: 0, unresolved: 0 });
});

test("an outside package lists its users and the manifests that declare it", () => {
  const graph = sketch("package . shop \n a.ts \n b.ts test");
  const importAt = (file: string, line: number): Edge => {
    return {
      kind: "import",
      from: file,
      to: "zod",
      scope: "external",
      certainty: "certain",
      rule: "outside-package",
      file,
      line,
    };
  };
  graph.edges = [importAt("a.ts", 2), importAt("a.ts", 5), importAt("b.ts", 1)];
  graph.packages = [{ name: "zod", family: "typescript", standard: false }];
  graph.projects[0]?.dependencies.push("zod");
  expect(atlasOf(graph).packages).toMatchObject([
    {
      name: "zod",
      declaredIn: ["package.json"],
      users: [
        { file: "a.ts", line: 2, test: false },
        { file: "b.ts", line: 1, test: true },
      ],
    },
  ]);
});

test("validation finds an edge whose target is gone", () => {
  const graph = sketch("a.ts#f calls b.ts#g");
  graph.symbols = graph.symbols.filter((symbol) => symbol.name !== "g");
  expect(atlasOf(graph).reports.validation.checks.flatMap((check) => check.failures)).toEqual([
    "a.ts:1: call from a.ts#f to b.ts#g",
  ]);
});
