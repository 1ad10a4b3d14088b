import fc from "fast-check";
import { expect, test } from "vitest";
import { LAST_LAYER } from "../../../src/views/map/schema.ts";
import { anyGraph, atlasOf, repeat, SEEDED, sketch } from "../../support/sketch.ts";

const pathsIn = ({ modules, children }) => [...modules, ...children.flatMap(pathsIn)];

const layersOf = ({ map, overview }, home = overview.home[0]) =>
  Object.fromEntries(
    map.cards
      .filter((card) => card.home === home)
      .flatMap(({ layer, group }) => pathsIn(group).map((path) => [path, layer ?? "unreached"])),
  );

const placeOf = (atlas, path) => atlas.map.modules[atlas.modules.indexOf(path)].places[0];

const declared = (...names) => ({ components: names.map((name) => ({ name, paths: [name] })) });

test("a module's layer is its distance by certain imports, and a possible import only places the rest", () => {
  const atlas = atlasOf(`
    entry a.ts command
    a.ts -> b.ts
    b.ts -> c.ts
    a.ts -> c.ts possible
    c.ts -> d.ts possible
    e.ts -> a.ts`);
  expect(layersOf(atlas)).toEqual({ "a.ts": 0, "b.ts": 1, "c.ts": 2, "d.ts": 3, "e.ts": "unreached" });
  expect(["c.ts", "d.ts"].map((path) => placeOf(atlas, path).certain)).toEqual([true, false]);
});

test("what loads with a package is reached, and marked so", () => {
  const atlas = atlasOf("entry a.py command\na.py -> pkg/b.py\npkg/__init__.py\nother/__init__.py");
  expect(placeOf(atlas, "pkg/__init__.py")).toMatchObject({ distance: 2, implied: true, certain: true });
  expect(placeOf(atlas, "other/__init__.py")).toBeNull();
});

test("each candidate for Home has its own layers", () => {
  const atlas = atlasOf("entry a.ts command\nentry b.ts command\na.ts -> c.ts\nb.ts -> d.ts");
  expect(layersOf(atlas, "a.ts")).toEqual({ "a.ts": 0, "c.ts": 1, "b.ts": "unreached", "d.ts": "unreached" });
  expect(layersOf(atlas, "b.ts")).toEqual({ "b.ts": 0, "d.ts": 1, "a.ts": "unreached", "c.ts": "unreached" });
});

test("what Home misses is measured from an application's screens, and never from a library's", () => {
  const withScreen = (kind) => {
    const graph = sketch(
      `entry a.ts ${kind}\na.ts -> b.ts\nb.ts -> c.ts\npage.ts -> c.ts\npage.ts -> form.ts\nspare.ts`,
    );
    const at = { file: "page.ts", line: 1, endLine: 1 };
    graph.roles = [
      { role: "screen", target: "page.ts", targetFile: "page.ts", rule: "test/page@v1", label: "/", ...at },
    ];
    return atlasOf(graph, { home: "a.ts" });
  };
  const atlas = withScreen("app");
  expect(layersOf(atlas)).toEqual({
    "a.ts": 0,
    "b.ts": 1,
    "c.ts": 2,
    "page.ts": 0,
    "form.ts": 1,
    "spare.ts": "unreached",
  });
  expect(["c.ts", "form.ts"].map((path) => placeOf(atlas, path).fromHandler)).toEqual([undefined, true]);
  expect(layersOf(withScreen("library"))["form.ts"]).toBe("unreached");
});

test("each import has its line", () => {
  const { map } = atlasOf("a.ts -> d.ts possible\na.ts -> c.ts\na.ts -> b.ts");
  expect(map.modules[0]).toMatchObject({ imports: [1, 2], mayImport: [3], lines: [3, 2, 1] });
});

test("a very long chain ends in the last layer", () => {
  const atlas = atlasOf(`entry m0.ts command\n${repeat(40, (index) => `m${index}.ts -> m${index + 1}.ts`)}`);
  expect([layersOf(atlas)["m40.ts"], placeOf(atlas, "m40.ts").distance]).toEqual([LAST_LAYER, 40]);
});

test("the matrix marks a cycle of certain imports, and its lighter direction as closing it", () => {
  const { map } = atlasOf(
    `ui/a.ts -> core/a.ts
     core/a.ts -> db/a.ts
     core/b.ts -> db/a.ts
     db/a.ts -> util/a.ts
     db/a.ts -> core/b.ts deferred
     util/a.ts -> ui/a.ts possible`,
    declared("db", "util", "ui", "core"),
  );
  const [{ members, cells }] = map.matrices;
  expect(members.map(({ component, cycle }) => [component, cycle])).toEqual([
    ["ui", undefined],
    ["core", 1],
    ["db", 1],
    ["util", undefined],
  ]);
  expect(cells.filter(({ closesCycle }) => closesCycle).flatMap(({ imports }) => imports)).toEqual([
    { file: "db/a.ts", line: 2, toFile: "core/b.ts", certain: true, rule: "relative-path", timing: "deferred" },
  ]);
  expect(cells.filter(({ certain }) => !certain)).toMatchObject([{ from: 3, to: 0 }]);
});

test("every module is on the map once for each Home, and every arrow and cell has imports behind it", () => {
  fc.assert(
    fc.property(anyGraph(25), (graph) => {
      const atlas = atlasOf(graph);
      const imports = graph.edges.filter(({ kind }) => kind === "import");
      for (const home of atlas.overview.home) {
        const cards = atlas.map.cards.filter((card) => card.home === home);
        expect(cards.flatMap(({ group }) => pathsIn(group)).sort()).toEqual(atlas.modules);
        for (const { layer, group, arrows } of cards) {
          for (const arrow of arrows) {
            const source = cards.find((card) => card.layer === layer - 1 && card.group.component === arrow.from);
            const behind = imports.filter(
              ({ from, to }) => pathsIn(source.group).includes(from) && pathsIn(group).includes(to),
            );
            expect(new Set(behind.map(({ from, to }) => `${from}\0${to}`)).size).toBe(arrow.imports);
            expect(behind.some(({ certainty }) => certainty === "certain")).toBe(arrow.certain);
          }
        }
      }
      for (const { members, cells } of atlas.map.matrices) {
        for (const cell of cells) {
          expect(cell.closesCycle).toBe(cell.certain && cell.from > cell.to);
          for (const { file, line, toFile } of cell.imports) {
            expect(imports).toContainEqual(expect.objectContaining({ file, line, toFile }));
            expect(atlas.module(file).components).toContain(members[cell.from].component);
            expect(atlas.module(toFile).components).toContain(members[cell.to].component);
          }
        }
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});
