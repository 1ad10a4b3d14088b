import { expect, test } from "vitest";
import { Catalogue } from "../../src/analysis/agents/catalogue.ts";
import { signatureImpactOf } from "../../src/query/fallout.ts";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { asker, BILLING } from "../query/support.ts";
import { graphOf } from "../support/repository.ts";
import { atlasOf, repeat, sketch } from "../support/sketch.ts";

const GENERATIONS = {
  "a.py": "class A:\n    def run(self): ...\n",
  "b.py": "from a import A\nclass B(A):\n    def run(self): ...\n",
  "c.py": "from b import B\nclass C(B):\n    def run(self): ...\n",
  "go.py": "from a import A\ndef go(a: A):\n    a.run()\n",
};

test("impact, the galaxy and the module's page all find the caller of a method two bases up", async () => {
  const { dependants } = await asker(GENERATIONS).json("impact", { target: "C.run" });
  expect(dependants).toMatchObject([{ id: "go.py#go", certain: false, via: "a.py#A.run" }]);

  const atlas = atlasOf(await graphOf(GENERATIONS));
  const [c, go] = ["c.py", "go.py"].map((path) => atlas.modules.indexOf(path));
  const planet = atlas.galaxy.systems[c].planets.find(({ name }) => name === "C.run");
  expect(planet).toMatchObject({ impacted: 1, impact: [[go, c, 1, 0]] });
  expect(atlas.module("c.py").impact.dependents[0].modules).toEqual([{ file: "go.py", certain: false }]);
  expect(atlas.module("go.py").impact.dependencies[0].modules).toContainEqual({ file: "c.py", certain: false });
});

test.each([
  ["classes and hooks", BILLING],
  ["requests, messages and tables", SHOP_SYSTEM],
])("for every symbol, the galaxy and the module's page show what impact lists: %s", async (_, files) => {
  const graph = await graphOf(files);
  const [atlas, catalogue] = [atlasOf(graph), new Catalogue(graph, () => "")];
  let lit = 0;
  for (const [star, path] of atlas.modules.entries()) {
    const onPage = atlas.module(path).impact.dependents.flatMap(({ modules }) => modules.map(({ file }) => file));
    for (const { name, impact } of atlas.galaxy.systems[star].planets) {
      const listed = signatureImpactOf(catalogue, [`${path}#${name}`]).dependents(3).impact;
      const others = [...new Set(listed.map(({ file }) => file))].filter((file) => file !== path).sort();
      expect(impact.map(([other]) => atlas.modules[other]).sort()).toEqual(others);
      expect(onPage).toEqual(expect.arrayContaining(others));
      lit += others.length;
    }
  }
  expect(lit).toBeGreaterThan(0);
});

test("the galaxy says when it did not follow all the callers of a base", () => {
  const graph = sketch(
    `${repeat(1100, (at) => `use.ts#f${at} calls base.ts#run possible`)}\nsub.ts#run calls base.ts#run`,
  );
  graph.edges.find(({ file }) => file === "sub.ts").kind = "override";
  expect(atlasOf(graph).galaxy.systems[1].planets).toMatchObject([{ impacted: 1, cut: true }]);
});
