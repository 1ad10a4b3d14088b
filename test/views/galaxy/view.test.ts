import fc from "fast-check";
import { expect, test } from "vitest";
import { skyDataOf } from "../../../src/site/galaxy/publish.ts";
import { sceneOf, subjectOf } from "../../../src/site/galaxy/scene.ts";
import { openSky } from "../../../src/site/galaxy/sky.ts";
import { completed } from "../../../src/site/galaxy/starts.ts";
import { hashOf, poseOf, viewOf } from "../../../src/site/galaxy/view.ts";
import { atlasOf, SEEDED } from "../../support/sketch.ts";

const SHOP = `
  entry web/main.ts command
  web/main.ts -> web/cart.ts
  web/cart.ts -> web/tax.ts
  web/tax.ts -> web/cart.ts
  web/cart.ts#total calls api/a#b.py#price possible
  api/a#b.py -> api/db.py
  web/cart.test.ts test
  web/cart.test.ts -> web/cart.ts
  go/a/a.go -> go/b/
  go/b/b.go -> go/a/
  go/a/a.go#A calls go/b/b.go#B
  go/b/b.go#B calls go/a/a.go#A`;

function look(hash, more = {}) {
  const atlas = { ...atlasOf(SHOP), ...more };
  const sky = openSky(skyDataOf(atlas, atlas.galaxy, () => undefined));
  const view = viewOf(typeof hash === "function" ? hash(atlas) : hash);
  const system = { data: atlas.galaxy.systems[sky.starOf(view.enter) ?? sky.starOfSymbol(view.impact)] };
  const subject = subjectOf(sky, view, { home: "web/main.ts", note: {}, system });
  const scene = sceneOf(sky, view, subject, { explored: new Set(), understood: new Map() });
  const pathAt = (point) => sky.stars.find(({ at }) => at === point).path;
  const arrows = scene.picture.arcs.map(
    ({ from, to, dashed }) => `${pathAt(from)} ${dashed ? "~>" : "->"} ${pathAt(to)}`,
  );
  return { ...scene, ...scene.picture, framed: scene.picture.subject, subject, arrows: arrows.sort() };
}
const idsOf = (bodies) => bodies.map(({ id }) => id);

test("any view survives the address, and other pages may write it as a query", () => {
  const text = fc.string({ unit: "grapheme", minLength: 1 });
  fc.assert(
    fc.property(fc.record({ focus: text, impact: text }), (view) => {
      expect(viewOf(hashOf(view))).toEqual(view);
      expect(viewOf(`#${new URLSearchParams(view)}`)).toEqual(view);
    }),
    SEEDED,
  );
  expect(["1,2", "0,0,0,0,0,0", "a,b,c,d,e,f"].map((at) => poseOf({ at }))).toEqual([undefined, undefined, undefined]);
});

test("no edge is drawn until a star is selected, and then only its own; tests wait to be asked for", () => {
  expect(look("").arrows).toEqual([]);
  const own = [
    "web/cart.ts -> web/tax.ts",
    "web/cart.ts ~> api/a#b.py",
    "web/main.ts -> web/cart.ts",
    "web/tax.ts -> web/cart.ts",
  ];
  expect(look("#focus=web/cart.ts").arrows).toEqual(own);
  expect(look("#focus=web/cart.ts&tests=1").arrows).toEqual(["web/cart.test.ts -> web/cart.ts", ...own]);
  expect(idsOf(look("").bodies)).not.toContain("web/cart.test.ts");
  expect(idsOf(look("#focus=web/cart.test.ts").bodies)).toContain("web/cart.test.ts");
});

test("a language's focus moves nothing, and keeps the edges that lead out of it", () => {
  const [all, focused] = [look(""), look("#language=typescript")];
  expect(idsOf(focused.bodies)).toEqual(["api/a#b.py", "web/cart.ts", "web/main.ts", "web/tax.ts"]);
  expect(focused.arrows).toEqual(["web/cart.ts ~> api/a#b.py"]);
  expect(focused.framed).toEqual(all.framed);
  for (const { id, at } of focused.bodies) expect(at).toEqual(all.bodies.find((body) => body.id === id).at);
});

test("a cycle's arrows are a real loop, between files or between packages", () => {
  const cycleAt = (level) => (atlas) => `#cycle=${atlas.cycles.find((cycle) => cycle.level === level).id}`;
  expect(look(cycleAt("file")).arrows).toEqual(["web/cart.ts -> web/tax.ts", "web/tax.ts -> web/cart.ts"]);
  expect(look(cycleAt("package")).arrows).toEqual(["go/a/a.go -> go/b/b.go", "go/b/b.go -> go/a/a.go"]);
});

test("a symbol is found though its file's name holds a #", () => {
  expect(look(hashOf({ impact: "api/a#b.py#price" })).arrows).toEqual(["web/cart.ts ~> api/a#b.py"]);
});

test("churn colours by commits, or says why it cannot", () => {
  const churn = [
    { file: "web/cart.ts", commits: 30 },
    { file: "web/tax.ts", commits: 1 },
  ];
  const { bodies, legend } = look("#colour=churn", { history: { days: 365, churn } });
  const labelOf = (path) => legend.find(({ colour }) => colour === bodies.find(({ id }) => id === path).colour).label;
  expect(["web/cart.ts", "web/tax.ts", "web/main.ts"].map(labelOf)).toEqual([
    "13 to 30 commits",
    "1 to 2 commits",
    "none",
  ]);
  const { colouring } = look("#colour=churn", { history: { days: 365, missing: "The clone is shallow." } });
  expect(colouring).toMatchObject({ name: "component", note: expect.stringContaining("The clone is shallow.") });
});

test("the address of a tour names its Home and its stop, so every reader sees the same module", () => {
  const atlas = atlasOf("entry a.ts command\nentry b.ts command\na.ts -> c.ts\nb.ts -> d.ts");
  const sky = openSky(skyDataOf(atlas, atlas.galaxy, () => undefined));
  const shared = completed(sky, { tour: "2" }, "b.ts");
  expect(hashOf(shared)).toBe("#tour=2&stop=d.ts&home=b.ts");
  expect(completed(sky, shared, "a.ts")).toEqual(shared);
  expect(completed(sky, { ...shared, tour: "1" }, "a.ts")).toEqual(shared);
  expect(hashOf(completed(sky, { journey: "d.ts" }, "b.ts"))).toBe("#journey=d.ts&home=b.ts");
  expect(hashOf(completed(sky, { focus: "d.ts" }, "b.ts"))).toBe("#focus=d.ts");
});

test("generated code is dim, however much calls it, and takes no glow from the rest", () => {
  const { bodies, legend } = look(
    "",
    atlasOf("api.ts generated 4000\na.ts#f calls api.ts#g\nb.ts#f calls api.ts#g\na.ts#f calls b.ts#f"),
  );
  const [generated, written] = ["api.ts", "b.ts"].map((path) => bodies.find(({ id }) => id === path));
  expect([generated.glow, written.glow]).toEqual([0, 1]);
  expect(generated.light).toBeLessThan(written.light / 3);
  expect(generated.rank).toBeLessThan(written.rank);
  expect(legend.map(({ label }) => label)).toEqual(["generated code is dim"]);
});

test.each([
  ["#focus=gone.ts", "no module “gone.ts”"],
  ["#impact=web/cart.ts%23gone", "no symbol"],
  ["#enter=web/cart.ts&symbol=web/cart.ts%23gone", "no symbol “web/cart.ts#gone”"],
  ["#cluster=gone", "no cluster “gone”"],
  ["#tour=1&home=gone.ts", "“gone.ts”, which is no longer a Home"],
  ["#tour=2&stop=gone.ts", "no longer stops at “gone.ts”"],
  ["#tour=99", "no longer has a stop 99"],
  ["#cycle=gone", "not in this atlas"],
  ["#changes=1", "no earlier commit"],
  ["#language=cobol", "No module here is written in cobol"],
  ["#language=python&tour=1", "Home, which is written in typescript"],
])("%s says why it lights nothing", (hash, why) => {
  expect(look(hash).subject.why).toContain(why);
});
