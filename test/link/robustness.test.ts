import fc from "fast-check";
import { expect, test } from "vitest";
import { edgeSchema, symbolSchema } from "../../src/model/graph.ts";
import { RULES } from "../../src/model/rules.ts";
import { CASES } from "../support/cases.ts";
import { lines, times } from "../support/limits.ts";
import { callsOf, graphOf } from "../support/repository.ts";

const repositories = CASES.filter(({ name, isChange }) => !isChange && !name.includes("symlink")).map(
  ({ files }) => files,
);

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));

test("CRLF and a byte order mark change nothing in the graph", async () => {
  for (const files of repositories) {
    const saved = mapTexts(files, (text) => `\ufeff${text.replace(/^\ufeff/, "").replaceAll("\n", "\r\n")}`);
    expect(await graphOf(saved)).toEqual(await graphOf(files));
  }
});

test("cut and mutated source still gives a sound graph", async () => {
  const edit = fc.record({
    at: fc.nat(),
    length: fc.nat(40),
    insert: fc.constantFrom("", "(", "}", '"', "\n", "`", "class ", "def ", "@", ".", "="),
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...repositories), edit, async (files, { at, length, insert }) => {
      const mutated = mapTexts(
        files,
        (text) => text.slice(0, at % (text.length + 1)) + insert + text.slice((at % (text.length + 1)) + length),
      );
      const graph = await graphOf({ ...mutated, "kept.py": "" });
      expect(graph.files.filter((file) => file.status === "skipped")).toEqual([]);
      const ids = [
        ...graph.files.map((file) => file.path),
        ...graph.symbols.map((symbol) => symbolSchema.parse(symbol).id),
      ];
      expect(new Set(ids).size).toBe(ids.length);
      for (const edge of graph.edges) {
        expect(RULES).toHaveProperty([edgeSchema.parse(edge).rule]);
        expect(ids).toContain(edge.from);
        if (edge.scope === "project" && edge.kind !== "import") expect(ids).toContain(edge.to);
      }
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("loops of re-exports, aliases, bases and types end, and what is beside them resolves", async () => {
  expect(
    await callsOf(`
    === a.ts
    export * from "./b";
    export * from "./c";
    export { round } from "./b";
    === b.ts
    export * from "./a";
    export { round } from "./a";
    === c.ts
    export function real() {}
    === main.ts
    import { real, round } from "./b";
    class A extends B {} class B extends A {}
    type T = U; type U = T;
    function f(t: T, a: A) { real(); round(); t.x(); a.y(); }
  `),
  ).toEqual(["main.ts#f -> c.ts#real", "main.ts#f ?> round", "main.ts#f ?> t.x", "main.ts#f ?> a.y"]);
});

test("a name that a long loop of re-exports lacks is unresolved", async () => {
  const loop = Object.fromEntries(times(2500, (n) => [`m${n}.ts`, `export * from "./m${(n + 1) % 2500}";`]));
  expect(await callsOf({ ...loop, "main.ts": 'import { lost } from "./m0"; lost();' })).toEqual(["main.ts ?> lost"]);
});

test("very long chains of aliases and bases neither overflow the stack nor hide a neighbour", async () => {
  const steps = lines(3000, (n) => `const v${n} = v${n + 1}; class C${n} extends C${n + 1} {}`);
  const calls = await callsOf({ "a.js": `${steps}function near() {}\nfunction f() { v0(); near(); }` });
  expect(calls).toContain("a.js#f -> a.js#near");
});
