import { expect, test } from "vitest";
import { lines, times } from "../support/limits.ts";
import { callsOf, graphOf } from "../support/repository.ts";

test("a name is found behind more wildcards than one search may pass, where few of them lead to it", async () => {
  const { edges, warnings } = await graphOf({
    "all.ts": `${lines(2010, () => 'export * from "./near";')}export * from "./far";`,
    "near.ts": "export function near() {}",
    "far.ts": "export function far() {}",
    "main.ts": 'import { far } from "./all";\nfar();',
  });
  expect(edges.filter(({ kind }) => kind === "call")).toMatchObject([{ to: "far.ts#far", certainty: "certain" }]);
  expect(warnings).toEqual([]);
});

test.each([2, 20])(
  "a barrel of %i files gives what lies behind nested wildcards, loops and whole exports",
  async (count) => {
    expect(
      await callsOf({
        ...Object.fromEntries(times(count, (n) => [`m${n}.ts`, `export function f${n}() {}`])),
        "all.ts": `${lines(count, (n) => `export * from "./m${n}";`)}export * from "./inner";\nexport * from "./whole";`,
        "inner.ts": 'export * from "./all";\nexport * from "./deep";',
        "deep.ts": "export function deep() {}",
        "whole.js": 'module.exports = require("./held");',
        "held.js": "function held() {}\nexports.held = held;",
        "main.ts": 'import { f1, deep, held } from "./all";\nf1();\ndeep();\nheld();',
      }),
    ).toEqual(["main.ts -> m1.ts#f1", "main.ts -> deep.ts#deep", "main.ts -> held.js#held"]);
  },
);

test("of many star imports that give one name, the last wins", async () => {
  expect(
    await callsOf({
      ...Object.fromEntries(times(20, (n) => [`m${n}.py`, n % 5 === 0 ? "def run(): ...\n" : ""])),
      "main.py": `${lines(20, (n) => `from m${n} import *`)}run()\n`,
    }),
  ).toEqual(["main.py -> m15.py#run"]);
});
