import fc from "fast-check";
import { expect, test } from "vitest";
import type { Atlas } from "../../src/views/schema.ts";
import { anyGraph, atlasOf, repeat, SEEDED } from "../support/sketch.ts";

const folder = (path: string, count: number, flags = ""): string => repeat(count, (n) => `${path}/m${n}.ts ${flags}`);

const outline = ({ components }: Atlas): string[] =>
  components.map(({ name, files, parent }) => `${parent ? `${parent} > ` : ""}${name}: ${files}`);

const topLevel = (atlas: Atlas): string[] => outline(atlas).filter((line) => !line.includes(" > "));

test("pass-through folders are skipped, a dominant folder is split, and tests stand apart", () => {
  const atlas = atlasOf(`
    package . streams
    src/index.ts
    src/ajax/index.ts
    ${folder("src/internal/operators", 11)}
    ${["ajax", "observable", "scheduler", "subject", "symbol", "util"].map((name) => folder(`src/internal/${name}`, 4)).join("\n")}
    src/internal/util/util.test.ts test
  `);
  expect(outline(atlas)).toEqual([
    "operators: 11",
    "ajax: 4",
    "observable: 4",
    "scheduler: 4",
    "subject: 4",
    "symbol: 4",
    "util: 4",
    "index…: 2",
    "Tests: 1",
  ]);
});

test("packages go by their names, and their folders nest below them", () => {
  const others = repeat(6, (n) => `package packages/p${n} @shop/p${n}\n${folder(`packages/p${n}/src`, 5)}`);
  const atlas = atlasOf(`
    package packages/web @shop/web
    ${folder("packages/web/src/pages", 8)}
    ${folder("packages/web/src/hooks", 5)}
    packages/web/src/main.ts
    ${others}
  `);
  expect(outline(atlas).slice(0, 4)).toEqual([
    "@shop/web: 14",
    "packages/web > hooks: 5",
    "packages/web > pages: 8",
    "@shop/p0: 5",
  ]);
  expect(atlas.module("packages/web/src/hooks/m0.ts").components).toEqual(["packages/web", "packages/web/src/hooks"]);
});

test("a small flat package splits into its largest modules", () => {
  const names = topLevel(atlasOf(`${repeat(20, (n) => `web/m${n}.py ${1000 - n * 40}`)}\n${folder("web/json", 3)}`));
  expect(names).toHaveLength(15);
  expect(names).toEqual(expect.arrayContaining(["m0.py: 1", "json: 3", "web (smaller modules): 7"]));
});

test("a large flat folder splits into topics", () => {
  const topics = ["Stream", "Fiber", "Schema", "Metric", "Config", "Queue", "Cache"];
  const atlas = atlasOf(
    topics
      .map((topic) => `src/${topic}.ts 900\n${repeat(5, (n) => `src/${topic}Part${n}.ts`)}`)
      .concat("entry src/index.ts library")
      .join("\n"),
  );
  expect(atlas.components.map((component) => component.files)).toEqual([...topics.map(() => 6), 1]);
  for (const { name, modules } of atlas.components.slice(0, -1)) {
    expect(modules.filter((path) => path.startsWith(`src/${name.split(/[,…]/)[0]}`))).toHaveLength(6);
  }
});

test("the smallest of too many parts are folded into one", () => {
  const atlas = atlasOf(repeat(30, (n) => folder(`part${n}`, 2, `${1000 - n}`)));
  expect(topLevel(atlas)).toHaveLength(15);
  expect(outline(atlas)).toEqual(expect.arrayContaining(["16 smaller parts: 32", "smaller-parts > part29: 2"]));
});

test("examples stay one component however many they are", () => {
  const product = repeat(7, (n) => folder(`src/part${n}`, 3));
  const examples = repeat(10, (n) => folder(`examples/demo${n}`, 9));
  expect(topLevel(atlasOf(`${product}\n${examples}`))).toEqual(expect.arrayContaining(["examples: 90", "part0: 3"]));
});

test("one more file moves no other", () => {
  const before = repeat(9, (n) => folder(`src/part${n}`, 3 + n));
  const [old, changed] = [atlasOf(before), atlasOf(`${before}\nsrc/part2/new.ts`)];
  for (const path of old.modules) expect(changed.module(path).components).toEqual(old.module(path).components);
});

test("declared components take their files in order, and the rest go to Other", () => {
  const components = [
    { name: "Public API", paths: ["src/api", "src/gone/**"] },
    { name: "Core", paths: ["src"] },
    { name: "Shadowed", paths: ["src/api/a.ts"] },
  ];
  const atlas = atlasOf("src/api/a.ts \n src/api/a.test.ts test \n src/b.ts \n src/c.ts \n build.ts", { components });
  expect(outline(atlas).slice(0, 3)).toEqual(["Public API: 1", "Core: 2", "Other: 1"]);
  expect(atlas.module("src/api/a.test.ts").components).toEqual(["tests"]);
  expect(atlas.reports.validation.warnings.map((warning) => warning.message)).toEqual([
    '"src/gone/**" of the component "Public API" matches no module',
    'earlier components take every module of the component "Shadowed"',
  ]);
});

test("dependencies count pairs of files", () => {
  const components = ["ui", "db", "log"].map((name) => ({ name, paths: [name] }));
  const atlas = atlasOf(
    `
    ui/a.ts -> db/x.ts
    ui/a.ts -> db/x.ts type
    ui/b.ts -> db/x.ts
    ui/b.ts -> log/y.ts possible
    ui/b.ts -> ui/a.ts
    `,
    { components },
  );
  expect(atlas.components[0]?.dependsOn).toEqual([
    { component: "db", imports: 2, certain: true },
    { component: "log", imports: 1, certain: false },
  ]);
  expect(atlas.components[1]?.usedBy).toEqual([{ component: "ui", imports: 2, certain: true }]);
});

test("an empty graph has no components and no Home", () => {
  const { components, overview } = atlasOf("");
  expect([components, overview.home, overview.diagram.nodes]).toEqual([[], [], []]);
});

test("every module is in exactly one component of a consistent tree", () => {
  const property = fc.property(anyGraph(80), (graph) => {
    const { components, modules, overview, reports } = atlasOf(graph);
    const byId = new Map(components.map((component) => [component.id, component]));
    expect(byId.size).toBe(components.length);
    expect(components.flatMap((component) => component.modules).sort()).toEqual(modules);
    expect(overview.components.length).toBeLessThanOrEqual(18);
    for (const { id, children, files, modules: direct } of components) {
      expect(children.map((child) => byId.get(child)?.parent)).toEqual(children.map(() => id));
      expect(children.reduce((sum, child) => sum + (byId.get(child)?.files ?? 0), direct.length)).toBe(files);
    }
    expect(reports.validation.checks.flatMap((check) => check.failures)).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("a program's loose modules and the scripts beside them are two components", () => {
  const atlas = atlasOf(`main.go \n .github/check.py \n ${folder("api", 3)} \n ${folder("store", 3)}`);
  expect(topLevel(atlas)).toEqual(expect.arrayContaining(["Tooling: 1", "main.go: 1"]));
});

test("loose modules are named after the one that starts the program", () => {
  const atlas = atlasOf(`
    main.ts 10 \n connect.ts 300 \n theme.ts 200 \n entry main.ts app
    ${["api", "store", "ui", "io"].map((name) => folder(name, 4)).join("\n")}
  `);
  expect(topLevel(atlas)).toContain("main, connect…: 3");
});
