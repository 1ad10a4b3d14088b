import fc from "fast-check";
import { expect, test } from "vitest";
import { infer } from "../../src/frameworks/infer.ts";
import { loadFrameworks } from "../../src/frameworks/rules/registry.ts";
import { adapterFor, FAMILIES, loadBinders } from "../../src/languages/registry.ts";
import { link } from "../../src/link/link.ts";
import { extensionOf } from "../../src/model/paths.ts";
import { readSettings } from "../../src/pipeline/config-file.ts";
import { treeOf } from "../../src/snapshot/snapshot.ts";
import { Ledger } from "../../src/store/ledger.ts";
import { applicationsOf } from "../store/applications.ts";
import { listingOf, run } from "../store/memory.ts";
import { times } from "../support/limits.ts";

const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

const callsIn = ({ edges }, file) =>
  edges.filter((edge) => edge.kind === "call" && edge.file === file).map(({ to, certainty }) => `${certainty} ${to}`);

const COUNT = 5;
const other = fc.noBias(fc.nat(COUNT - 1));

/** Modules whose functions return one another's results, or methods of them, so that most have loops. */
const anyModules = fc.array(fc.array(fc.tuple(other, fc.nat(3)), { minLength: 1, maxLength: 3 }), {
  minLength: COUNT,
  maxLength: COUNT,
});

const moduleOf = (own, returns, names) => `${times(COUNT, (n) => `import ${names[n]}`).join("\n")}
import requests
class C${own}:
    def next(self): return ${names[returns[0][0]]}.f()
    def use(self): ...
    url = "http://shop.test/${own}"
def f():
${returns.map(([n, how]) => `    if x: return ${[`${names[n]}.f()`, `${names[n]}.f().next()`, `C${own}()`, `${names[n]}.v`][how]}`).join("\n")}
v = f()
v.use()
requests.get(f().url)
`;

test("what a file's calls reach does not depend on where the file sorts", async () => {
  const names = times(COUNT, (n) => `file${n}`);
  const resultsOf = async (modules, order) => {
    const { graph } = await run(
      Object.fromEntries(modules.map((each, n) => [`${order[n]}.py`, moduleOf(n, each, order)])),
    );
    const plain = (text) => text.replace(/file\d/g, (name) => `m${order.indexOf(name)}`);
    return order.map((name) => [
      callsIn(graph, `${name}.py`).map(plain).sort(),
      graph.looseEnds.filter(({ file }) => file === `${name}.py`).map(({ text }) => text),
    ]);
  };
  await fc.assert(
    fc.asyncProperty(anyModules, shuffled(names), async (modules, order) => {
      expect(await resultsOf(modules, order)).toEqual(await resultsOf(modules, names));
    }),
    { seed: 4, numRuns: 60 },
  );
});

test.each(FAMILIES)("$id: files that are linked in any order give the same answers", async ({ id: family }) => {
  const [texts] = applicationsOf(family);
  const [listing, frameworks, files] = [
    listingOf(texts),
    await loadFrameworks(new Set([family]), Object.keys(texts)),
    [],
  ];
  for (const path of Object.keys(texts).filter(adapterFor)) {
    const language = adapterFor(path);
    const facts = await language.dialect.extract(texts[path], extensionOf(path));
    files.push({ path, language, hash: path, test: language.family.isTest(path), suite: false, facts: () => facts });
  }
  const binders = await loadBinders(new Set([family]));
  const answersOf = (order) => {
    const ledger = new Ledger();
    const entries = link(
      { files: order, tree: treeOf(listing, []), layout: "", binders },
      ledger,
      (program, questions) => infer(program, questions, readSettings(listing), frameworks),
    );
    return JSON.stringify(Object.values(entries).map((list) => list.map((entry) => ledger.answerOf(entry))));
  };
  const expected = answersOf(files);
  fc.assert(
    fc.property(shuffled(files), (order) => void expect(answersOf(order)).toBe(expected)),
    { seed: 5, numRuns: 10 },
  );
});

test.each(["a.py", "z.py"])(
  "a recursive call's result is the same when %s enters the recursion elsewhere",
  async (neighbour) => {
    const { graph } = await run({
      "loop.py":
        "class Cart:\n    def total(self): ...\ndef f(x): return g(x) if x else Cart()\ndef g(x): return f(x)\n",
      "main.py": "from loop import g\ng(1).total()\n",
      [neighbour]: "from loop import f\nf(1).total()\n",
    });
    expect(graph.edges.find(({ file, name }) => file === "main.py" && name === "total").rule).toBe("several-bindings");
  },
);

test("a chain of any length is followed to its end, wherever it is entered", async () => {
  const { graph } = await run({
    "chain.ts": `${times(2000, (n) => `export const a${n} = a${n + 1};`).join("\n")}\nfunction a2000() {}`,
    "a.ts": 'import { a0 } from "./chain"; a0();',
    "b.ts": 'import { a100 } from "./chain"; a100();',
  });
  expect([callsIn(graph, "a.ts"), callsIn(graph, "b.ts")]).toEqual(times(2, () => ["certain chain.ts#a2000"]));
});

test("a long loop ends, and what is beside it is found from any of its members", async () => {
  const { graph } = await run({
    "ring.py": `class Cart:\n    def total(self): ...\n${times(400, (n) => `def f${n}(): return f${n + 1}()`).join("\n")}
def f400(x): return f0() if x else Cart()`,
    "a.py": "from ring import *\nf0().total()\nf399().total()\nf200().total()",
  });
  const totals = graph.edges.filter(({ name }) => name === "total");
  expect(totals.map(({ rule }) => rule)).toEqual(times(3, () => "several-bindings"));
});

test.each(["a.js", "z.js"])("a member that %s adds to a class is found, wherever the class is made", async (file) => {
  const { graph } = await run({
    "ns.js": "const ns = {};\nmodule.exports = ns;",
    "make.js": 'const ns = require("./ns");\nns.Cart = function () {};\nnew ns.Cart().total();',
    [file]: 'const ns = require("./ns");\nns.Cart.prototype.total = function () {};',
  });
  expect(callsIn(graph, "make.js").at(-1)).toMatch(/^certain .\.js#.*total$/);
});
