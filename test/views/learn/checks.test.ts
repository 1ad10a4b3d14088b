import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSettings } from "../../../src/config/settings.ts";
import { composeAtlas } from "../../../src/views/compose.ts";
import { composeLearning } from "../../../src/views/learn/compose.ts";
import { filesOf, graphOf } from "../../support/repository.ts";
import { atlasOf, GraphBuilder, repeat, SEEDED, viewContextOf } from "../../support/sketch.ts";

const idOf = ({ at, name }) => (name === undefined ? at : `${at}#${name}`);

const checksIn = ({ lessons }) => lessons.flatMap(({ file, checks }) => checks.map((check) => ({ ...check, file })));

/** Modules of four functions each, with certain and possible calls and imports between them, and some entry points. */
const anyProgram = fc
  .record({
    size: fc.integer({ min: 3, max: 12 }),
    edges: fc.array(fc.tuple(fc.nat(47), fc.nat(47), fc.boolean(), fc.constantFrom("certain", "possible")), {
      maxLength: 90,
      size: "max",
    }),
    entries: fc.array(fc.tuple(fc.nat(11), fc.constantFrom("command", "main", "library")), { maxLength: 5 }),
    salt: fc.nat(),
  })
  .map(({ size, edges, entries, salt }) => {
    const builder = new GraphBuilder();
    const fileAt = (index) => `part${(index % size) % 2}/m${index % size}.ts`;
    const symbolAt = (index) => builder.symbol(fileAt(index >> 2), `run${(index >> 2) % size}x${index % 4}`);
    for (let index = 0; index < size * 4; index++) {
      // Apart from the lines that the builder gives to edges.
      Object.assign(symbolAt(index), { line: 1000 + index, startLine: 1000 + index, endLine: 1000 + index });
      builder.file(fileAt(index >> 2)).hash = `${salt}`;
    }
    for (const [from, to, isCall, certainty] of edges) {
      if (isCall) builder.call(symbolAt(from).id, symbolAt(to).id, [certainty]);
      else builder.import(fileAt(from), fileAt(to), [certainty]);
    }
    for (const [index, kind] of entries) builder.entry(fileAt(index), kind);
    return builder.finish();
  });

/** Judges an option from the edges alone, by none of the code that posed it. */
function support(graph, entries, { asks, subject, file }, option, edges) {
  const [own, other] = [subject ? `${file}#${subject}` : file, idOf(option)];
  const links = (from, to) => edges.some((edge) => edge.file === from && edge.toFile === to);
  if (asks === "callee") return edges.some(({ from, to }) => from === own && to === other);
  if (asks === "caller") return edges.some(({ from, to }) => from === other && to === own);
  if (asks === "import") return links(own, other);
  if (asks === "importer") return links(other, own);
  const reached = new Set(entries.some((entry) => entry.file === other) ? [other] : []);
  for (const from of reached) for (const { path } of graph.files) if (links(from, path)) reached.add(path);
  return reached.has(own);
}

describe("for any program", () => {
  test("certain edges prove the answer, and no edge, however doubtful, supports another option", () => {
    const asked = new Set();
    fc.assert(
      fc.property(anyProgram, (graph) => {
        const context = viewContextOf(graph);
        const [learn, entries] = [composeLearning(context), context.entries];
        const certain = graph.edges.filter((edge) => edge.certainty === "certain");
        for (const { checks } of learn.lessons) expect(checks.length).toBeLessThanOrEqual(4);
        for (const check of checksIn(learn)) {
          asked.add(check.asks);
          expect(new Set(check.options.map(idOf)).size).toBe(check.options.length);
          expect(support(graph, entries, check, check.options[check.answer], certain)).toBe(true);
          const supported = check.options.filter((option) => support(graph, entries, check, option, graph.edges));
          expect(supported).toEqual([check.options[check.answer]]);
        }
      }),
      { ...SEEDED, numRuns: 80 },
    );
    expect([...asked].sort()).toEqual(["callee", "caller", "entry", "import", "importer"]);
  });

  test("the answer stands in every position about as often, for each kind of question", () => {
    const checks = fc
      .sample(anyProgram, { ...SEEDED, numRuns: 150 })
      .flatMap((graph) => checksIn(composeLearning(viewContextOf(graph))))
      .filter(({ options }) => options.length === 4);
    for (const asks of ["callee", "caller", "entry", "import", "importer", undefined]) {
      const answers = checks.filter((check) => !asks || check.asks === asks).map(({ answer }) => answer);
      expect(answers.length).toBeGreaterThan(40);
      const even = answers.length / 4;
      const chiSquared = [0, 1, 2, 3]
        .map((position) => (answers.filter((answer) => answer === position).length - even) ** 2 / even)
        .reduce((sum, term) => sum + term);
      // A fair draw passes this 999 times in 1,000.
      expect(chiSquared).toBeLessThan(16.3);
    }
  });
});

/** For one module, each question with its answer, and all its wrong options in order. */
async function questionsOf(path, text) {
  const files = filesOf(text);
  const { learn } = composeAtlas({
    graph: await graphOf(files),
    settings: { ...parseSettings(undefined, "archatlas.yml"), source: "none" },
    repository: { title: "shop", commit: null },
    textOf: (file) => files[file],
  });
  return learn.lessons
    .find(({ file }) => file === path)
    .checks.map(({ asks, subject, options, answer }) => {
      const names = options.map(({ at, name }) => name ?? at);
      return `${[asks, subject].filter(Boolean).join(" ")}: ${names[answer]}, not ${names.toSpliced(answer, 1).sort().join(" ")}`;
    });
}

test("what is called under another name, passed on, named in a string or perhaps called is no wrong option", async () => {
  const questions = await questionsOf(
    "shop.py",
    `
    === shop.py
    import tools
    from tools import right, aliased as other
    def buy(thing):
        right()
        thing.unknown()
        getattr(tools, "spelt")()
        def later():
            other()
        return tools.passed
    === tools.py
    ${["right", "aliased", "unknown", "spelt", "passed", "idle", "spare"].map((name) => `def ${name}(): pass`).join("\n    ")}
    `,
  );
  expect(questions).toContain("callee buy: right, not idle spare");
});

test("a module that imports by a computed name, or was read in part, is never said not to import", async () => {
  const questions = await questionsOf(
    "tax.ts",
    `
    === tax.ts
    export const rate = 1;
    === cart.ts
    import "./tax.ts";
    === plugins.ts
    await import(process.argv[2]);
    === broken.ts
    export const = ;
    === idle.ts
    export {};
    === spare.ts
    export {};
    `,
  );
  expect(questions).toContain("importer: cart.ts, not idle.ts spare.ts");
});

test("a package's initialiser, which runs unnamed, is no wrong option", async () => {
  const questions = await questionsOf(
    "shop/cart.py",
    `
    === shop/__init__.py
    === shop/cart.py
    from .tax import rate
    === shop/tax.py
    rate = 1
    === shop/idle.py
    === shop/spare.py
    `,
  );
  expect(questions).toContain("import: shop/tax.py, not shop/idle.py shop/spare.py");
});

test("with too few wrong options there is no question, and tests are none", () => {
  const asked = (text) => atlasOf(text).learn.lessons[0].checks.map(({ asks }) => asks);
  expect(asked("a.ts -> b.ts\nc.ts\nd.ts")).toContain("import");
  expect(asked(`a.ts -> b.ts\nc.ts\n${repeat(5, (index) => `t${index}.ts test`)}`)).not.toContain("import");
});

test("no question turns on one of several namesakes, or shows the mark that tells their ids apart", async () => {
  const files = filesOf(`
    === tools.py
    def cut(): ...
    def fold(): ...
    def glue(): ...
    def paint(): ...
    === shop.py
    from tools import cut, fold, glue
    class Box:
        @property
        def lid(self): return cut()
        @lid.setter
        def lid(self, value): fold()
        def seal(self): glue()
        def open(self): ...
        def weigh(self): ...
  `);
  const graph = await graphOf(files);
  expect(graph.symbols.map(({ id }) => id).join()).toContain("Box.lid~");
  const names = checksIn(atlasOf(graph).learn).flatMap(({ subject, options }) => [
    subject,
    ...options.map(({ name }) => name),
  ]);
  expect(names).toContain("Box.seal");
  expect(names.join()).not.toMatch(/lid|~/);
});
