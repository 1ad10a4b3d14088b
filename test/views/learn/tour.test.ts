import fc from "fast-check";
import { expect, test } from "vitest";
import { graphOf } from "../../support/repository.ts";
import { anyGraph, atlasOf, repeat, SEEDED, sketch } from "../../support/sketch.ts";

const legsOf = ({ stops }) => stops.map(({ file, route }) => route.join(" > ") || file);

test("the tour leaves Home by certain edges, jumps where there are none, and passes tests and examples by", () => {
  const { tours } = atlasOf(`
    entry cli.ts command
    cli.ts -> app.ts
    app.ts -> store.ts
    app.ts -> plugin.ts possible
    app.ts -> schema.ts
    schema.ts generated
    examples/demo.ts -> app.ts
    app.test.ts -> app.ts
    app.test.ts test
  `).learn;
  expect(tours.map(legsOf)).toEqual([["cli.ts", "cli.ts > app.ts", "app.ts > store.ts", "plugin.ts"]]);
  expect(tours[0].stops[1].comesIn.files.toSorted()).toEqual(["cli.ts", "examples/demo.ts"]);
});

test("each candidate for Home has a tour of its own", () => {
  const { learn } = atlasOf("entry buy.ts command\nentry sell.ts command\nbuy.ts -> cart.ts\nsell.ts -> cart.ts");
  expect(learn.tours.map(legsOf)).toEqual([
    ["buy.ts", "buy.ts > cart.ts", "sell.ts"],
    ["sell.ts", "sell.ts > cart.ts", "buy.ts"],
  ]);
});

test("one busy component does not take every stop", () => {
  const text = `entry main.ts command
    ${repeat(12, (index) => `main.ts#run calls core/c${index}.ts#go\ncore/c${index}.ts#go calls core/c${(index + 1) % 12}.ts#go`)}
    ${repeat(12, (index) => `main.ts#run calls view/v${index}.ts#go`)}`;
  const components = ["core", "view"].map((name) => ({ name, paths: [name] }));
  const { stops } = atlasOf(text, { components }).learn.tours[0];
  expect(stops).toHaveLength(8);
  expect(stops.filter(({ file }) => file.startsWith("view/")).length).toBeGreaterThanOrEqual(2);
});

const subjectsOf = async (files) => {
  const { stops } = atlasOf(await graphOf(files)).learn.tours[0];
  return Object.fromEntries(stops.map(({ file, declaration }) => [file, declaration?.name]));
};

test("a stop teaches its module's main subject, and not what is declared first", async () => {
  const body = (lines, indent) => repeat(lines, (line) => `${" ".repeat(indent)}print(${line})`);
  const subjects = await subjectsOf({
    "main.py":
      'from app import Shop\nfrom factory import All\nimport tax\nif __name__ == "__main__":\n    Shop().run(All())\n',
    "app.py": `def shim(f):\n${body(6, 4)}\nclass Shop:\n    def run(self, all):\n${body(20, 8)}\n`,
    "factory.py": `class Tags:\n    def get(self):\n${body(12, 8)}\nclass All:\n    def tags(self):\n${body(9, 8)}\n`,
    "tax.py": `def _table():\n${body(30, 4)}\ndef helper():\n${body(9, 4)}\ndef tax():\n${body(4, 4)}\n`,
  });
  expect(subjects).toEqual({ "main.py": undefined, "app.py": "Shop", "factory.py": "All", "tax.py": "tax" });
});

test("a declaration that was not read whole is not taught", () => {
  const graph = sketch(repeat(2, (index) => `a.ts#f${index} calls a.ts#f${index}`));
  Object.assign(graph.symbols[0], { startLine: 1, endLine: 90 });
  Object.assign(graph.symbols[1], { startLine: 91, endLine: 95 });
  Object.assign(graph.files[0], { status: "partial", problems: [{ line: 15, message: "" }] });
  expect(atlasOf(graph).learn.tours[0].stops[0].declaration).toMatchObject({ name: "f1", startLine: 91, endLine: 95 });
});

test("any tour has up to eight different stops, and each leg is certain and starts at an earlier stop", () => {
  fc.assert(
    fc.property(anyGraph(25), (graph) => {
      const { learn, overview } = atlasOf(graph);
      expect(learn.tours.map(({ stops }) => stops[0].file)).toEqual(overview.home);
      const certain = graph.edges.filter((edge) => edge.certainty === "certain");
      for (const { stops } of learn.tours) {
        const files = stops.map(({ file }) => file);
        expect(new Set(files).size).toBe(files.length);
        expect(files.length).toBeLessThanOrEqual(8);
        for (const [index, { file, route }] of stops.entries()) {
          if (route.length === 0) continue;
          expect(files.slice(0, index)).toContain(route[0]);
          expect(route.at(-1)).toBe(file);
          for (const [step, to] of route.slice(1).entries())
            expect(certain.some((edge) => edge.file === route[step] && edge.toFile === to)).toBe(true);
        }
      }
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test("the chart of idioms keeps languages apart, gives true counts, and leaves generated files out", () => {
  const graph = sketch("a.py\nb.py\nc.ts 50\nd.py generated");
  const mark = (idiom, count) => ({ idiom, count, places: [{ line: 1, endLine: 1 }] });
  graph.idioms = [
    { file: "a.py", marks: [mark("async", 40), mark("decorator", 1)] },
    { file: "b.py", marks: [mark("async", 2)] },
    { file: "c.ts", marks: [mark("async", 7)] },
    { file: "d.py", marks: [mark("async", 900)] },
  ];
  const { chart, lessons } = atlasOf(graph).learn;
  expect(
    chart.flatMap(({ language, idioms }) =>
      idioms.map((each) => `${language} ${each.idiom} ${each.count}/${each.modules}`),
    ),
  ).toEqual(["python async 42/2", "python decorator 1/1", "typescript async 7/1"]);
  expect(lessons[0].idioms.map(({ idiom }) => idiom)).toEqual(["decorator", "async"]);
});
