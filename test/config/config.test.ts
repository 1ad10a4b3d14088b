import { expect, test } from "vitest";
import { configJsonSchema } from "../../src/config/schema.ts";
import { parseSettings } from "../../src/config/settings.ts";

const read = (text) => parseSettings(text, "archatlas.yml");

test("no file, an empty one and empty keys all give the defaults", () => {
  expect(read(undefined)).toMatchObject({ include: [], source: "embed", maxFileBytes: 2_000_000 });
  for (const text of ["", "# nothing yet\n", "exclude:\ntitle:\n"]) expect(read(text)).toEqual(read(undefined));
});

test("every setting of version 1 is read", () => {
  const text = `
version: 1
title: Shop
include: src
exclude: ['src\\old']
tests: [checks]
languages: { cobol: members }
home: ./src/main.ts
components: [{ name: Web, paths: src/web, description: Pages }]
source: link
source_url: https://git.example.com/{commit}/{path}#{line}
max_file_kb: 5
atlas_url: https://example.com/atlas/
impact_depth: 2
levels: { new-cycle: off }
rules: [{ name: apart, independent: src/* }]
traces: traces/*.json
mining: { mode: hybrid, min_relations: 1, max_symbols: 2 }
health: { authors: true, public: src/api }
narration: { enabled: true, max_modules: 3, max_symbols: 4 }
peers: [../web, { at: ../api, name: api, hosts: [API.example], shares_database: true }]
hosts: [shop.example]
model: { provider: openai, name: tiny, max_calls: 5, max_output_tokens: 7, timeout_seconds: 6 }`;
  expect(read(text)).toEqual({
    file: "archatlas.yml",
    title: "Shop",
    health: { authors: true, public: ["src/api"] },
    include: ["src"],
    exclude: ["src/old"],
    tests: ["checks"],
    languages: { cobol: ["members"] },
    home: "src/main.ts",
    components: [{ name: "Web", paths: ["src/web"], description: "Pages" }],
    source: "link",
    sourceUrl: "https://git.example.com/{commit}/{path}#{line}",
    maxFileBytes: 5000,
    atlasUrl: "https://example.com/atlas/",
    peers: [{ at: "../web" }, { at: "../api", name: "api", hosts: ["api.example"], sharesDatabase: true }],
    hosts: ["shop.example"],
    impactDepth: 2,
    traces: ["traces/*.json"],
    mining: { mode: "hybrid", minRelations: 1, maxSymbols: 2 },
    narration: { maxModules: 3, maxSymbols: 4 },
    model: { provider: "openai", name: "tiny", maxCalls: 5, maxOutputTokens: 7, timeoutSeconds: 6 },
    levels: new Map([["new-cycle", "off"]]),
    rules: [
      {
        name: "apart",
        level: "error",
        tests: false,
        typeImports: true,
        line: 16,
        constraint: { kind: "independent", parts: ["src/*"] },
        patterns: ["src/*"],
      },
    ],
  });
});

test.each([
  ["title: a\nexlude: [b]", /^archatlas.yml:2: "exlude" is not a setting\n {2}Did you mean "exclude"\?/],
  ["sourceUrl: x", /:1: .*\n.*"source_url"/],
  ["components:\n  - name: a\n    path: b", /:3: "path" is not a setting\n.*"paths"/],
  ["components:\n  - name: a\n    paths: b\n  - name: c", /:4: "paths" is missing/],
  ["\nsource: embedd", /:2: "source" cannot be "embedd"\n.*"embed"/],
  ["max_file_kb: lots", /:1: "max_file_kb": expected number/],
  ["source_url: javascript:alert(1)//{path}", /:1: "source_url": expected an http/],
  ["title: a\nexclude:\n  - *.gen.ts", /:3: not valid YAML.*\n.*needs quotes/],
  ["title: a\ntitle: b", /:2: not valid YAML/],
  ["later: []\nversion: 2", /:2: this archatlas reads version 1/],
  ["levels:\n  new-cycles: note", /:2: there is no rule named "new-cycles"\n.*"new-cycle"/],
  ["rules:\n  - name: a\n    forbid: { from: a, too: b }", /:3: "too" is not a setting\n.*"to"/],
  ["rules:\n  - name: a", /:2: .*exactly one of layers/],
  [
    "rules:\n  - { name: a, no_cycles: true }\n  - { name: a, no_cycles: true }",
    /:3: there is already a rule named "a"/,
  ],
  ["just words", /:1: the file must be a list of settings/],
])("a mistake names its line and the way out: %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("the published JSON Schema is the one that the code checks with", async () => {
  await expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot("../../archatlas.schema.json");
});

test.each([
  ["source: null", /archatlas.yml:1: "source" cannot be null/],
  ["title: Shop\nsource: ~", /archatlas.yml:2: "source" cannot be ~/],
  ["title: Shop\nexclude: !keep vendor", /archatlas.yml:2: YAML takes "!keep" for a tag/],
  ["source: !none", /archatlas.yml:1: YAML takes "!none" for a tag/],
])("what YAML would drop from %j is an error", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ["forbid: { from: a }", /:3: "to" is missing\n.*call, use/],
  ["only: { from: a }", /:3: "only" does not say/],
  ["only:\n      from: a\n      writes: b", /:5: "writes" is not a setting\n.*"write"/],
  ["forbid:\n      from: a\n      to: b\n      call: c", /:6: "to" is about imports/],
  ['only: { from: a, call: "#b" }', /:3: "#b" is not a symbol/],
  ['only: { from: a, read: "!b" }', /:3: "read" selects nothing/],
  ["independent: a\n    follow: indirect", /:4: "follow" goes only with/],
  ["layers: [a, b]\n    follow: indirekt", /:4: .*\n.*"indirect"/],
  ["no_cycles: true\n    except:\n      - { from: a, reason: b }\n      - from: a", /:6: "reason" is missing/],
  ["no_cycles: true\n    except:\n      - reason: b", /:5: this exception would excuse everything/],
])("a bad rule names its line: %j", (text, message) => {
  expect(() => read(`rules:\n  - name: r\n    ${text}`)).toThrow(message);
});
