import fc from "fast-check";
import { expect, test } from "vitest";
import { modulesOn } from "../../src/analysis/journeys/schema.ts";
import { openJourneys } from "../../src/views/journeys/schema.ts";
import { asker } from "../query/support.ts";
import { anyGraph, atlasOf, repeat, SEEDED } from "../support/sketch.ts";

const SYSTEM = `
  package web web
  package api api
  package kit kit
  entry web/main.ts app
  entry api/serve.go command
  entry api/scripts/seed.go main
  web/main.ts -> web/page.ts
  web/page.ts -> web/form.ts
  web/page.ts -> kit/index.ts
  web/page.ts -> kit/spare.ts
  kit/index.ts -> kit/button.ts
  kit/index.ts -> web/theme.ts
  entry kit/index.ts library 3
  api/serve.go -> api/store/
  api/store/note.go
  docs/example.ts`;

const pathsIn = ({ modules, children }) => [...modules, ...children.flatMap(pathsIn)];
const onMap = ({ map }, home) => map.cards.filter((card) => card.home === home).flatMap(({ group }) => pathsIn(group));
const homesOf = ({ overview }) => overview.homes.map(({ name, file }) => `${name} ${file}`);

test("each program has a Home, and the best entry point's program is first", () => {
  const atlas = atlasOf(SYSTEM);
  expect(homesOf(atlas)).toEqual(["web web/main.ts", "api api/serve.go", "kit kit/index.ts"]);
  expect(atlas.overview.home).toEqual(["web/main.ts"]);
});

test("the configured Home is its own program's, and the others keep theirs", () => {
  expect(homesOf(atlasOf(SYSTEM, { home: "api/store/note.go" }))).toEqual([
    "api api/store/note.go",
    "web web/main.ts",
    "kit kit/index.ts",
  ]);
});

test("one program has no name on its Homes, and entry points of different programs do not tie", () => {
  const commands = "entry a/run.ts command\nentry b/run.ts command";
  expect(atlasOf(commands).overview.homes).toEqual([{ file: "a/run.ts" }, { file: "b/run.ts" }]);
  expect(atlasOf(`${commands}\npackage a a\npackage b b`).overview.home).toEqual(["a/run.ts"]);
});

test("a program with no entry point starts from the module that nothing imports", () => {
  const atlas = atlasOf(`${SYSTEM}\npackage job job\njob/z.ts -> job/a.ts`);
  expect(homesOf(atlas)).toContain("job job/z.ts");
  expect(modulesOn(openJourneys(atlas.journeys).fromHome("job/a.ts"))).toEqual(["job/z.ts", "job/a.ts"]);
  expect(homesOf(atlasOf(`${SYSTEM}\npackage job job\njob/z.ts -> job/a.ts\njob/main.ts`))).toContain(
    "job job/main.ts",
  );
});

test("a journey starts in its target's program, and in another only where none of its own gets there", () => {
  const journeys = openJourneys(atlasOf(SYSTEM).journeys);
  const startsTo = (path) => journeys.to(path).map(({ start, complete }) => [start.id, complete]);
  expect(startsTo("api/store/note.go")).toEqual([["api/serve.go", true]]);
  expect(startsTo("kit/button.ts")).toEqual([["kit/index.ts", true]]);
  expect(startsTo("kit/spare.ts")).toEqual([
    ["kit/index.ts", false],
    ["web/main.ts", true],
  ]);
});

test("the questions start from each program's Home too", async () => {
  const { json } = asker({
    "web/package.json": '{ "name": "web", "bin": "main.js" }',
    "web/main.js": 'import "./page.js";\nimport "../kit/button.js";\n',
    "web/page.js": "",
    "kit/package.json": '{ "name": "kit", "main": "index.js" }',
    "kit/index.js": 'import "./button.js";\n',
    "kit/button.js": "",
  });
  expect((await json("journey", { target: "kit/button.js" })).start.file).toBe("kit/index.js");
  expect((await json("bearings", {})).home).toEqual(["web/main.js", "kit/index.js"]);
});

test("a map holds its own program, and a way that passes through another says so", () => {
  const atlas = atlasOf(SYSTEM);
  expect(onMap(atlas, "kit/index.ts").sort()).toEqual(["kit/button.ts", "kit/index.ts", "kit/spare.ts"]);
  const nodeOf = (path) => atlas.modules.indexOf(path);
  expect(atlas.map.modules[nodeOf("web/theme.ts")].places).toMatchObject([
    { distance: 3, via: nodeOf("web/page.ts"), through: [nodeOf("kit/index.ts")] },
  ]);
});

test("past forty programs, the smallest share a Home", () => {
  const atlas = atlasOf(repeat(45, (n) => `package p${n} p${n}\nentry p${n}/run.ts command`));
  expect(atlas.overview.homes).toHaveLength(41);
  expect(onMap(atlas, atlas.overview.homes[40].file)).toHaveLength(5);
});

test("however many programs there are, a module is on one map and has a journey from one Home", () => {
  fc.assert(
    fc.property(anyGraph(30), (graph) => {
      graph.projects = ["src", "core", "ui", "a b"].map((folder) => ({
        manifest: `${folder}/package.json`,
        folder,
        family: "typescript",
        name: folder,
        dependencies: [],
      }));
      const atlas = atlasOf(graph);
      const [tied, journeys] = [atlas.overview.home.slice(1), openJourneys(atlas.journeys)];
      const homes = atlas.overview.homes.map(({ file }) => file).filter((file) => !tied.includes(file));
      expect(homes.flatMap((home) => onMap(atlas, home)).sort()).toEqual(atlas.modules);
      for (const home of homes) {
        expect(onMap(atlas, home)).toContain(home);
        for (const path of onMap(atlas, home))
          if (!atlas.module(path).file.test) expect(journeys.fromHome(path).start.id).toBe(home);
      }
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
