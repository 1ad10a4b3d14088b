import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { composeGalaxy } from "../../../src/views/galaxy/compose.ts";
import { anyGraph, repeat, SEEDED, viewContextOf } from "../../support/sketch.ts";

const galaxyOf = (graph) => composeGalaxy(viewContextOf(graph));
const apart = ({ at: a }, { at: b }) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const placesOf = ({ stars }) => new Map(stars.map((star) => [star.path, star.at]));
const starIn = (galaxy, path) => galaxy.stars.find((star) => star.path === path);
const pairsOf = (items) => items.flatMap((a, at) => items.slice(at + 1).map((b) => [a, b]));

/** Folders of modules, each as its length. There are enough for each folder to stay one component. */
const anyProject = fc.array(
  fc.array(fc.integer({ min: 10, max: 1500 }), { minLength: 8, maxLength: 24, size: "max" }),
  {
    minLength: 9,
    maxLength: 12,
  },
);
const linesOf = (folders) =>
  folders.flatMap((files, folder) => files.map((lines, file) => `p${folder}/m${file}.ts ${lines}`));

describe("the sky", () => {
  test("has a star for each module, inside its cluster and clear of the others; clusters sit apart", () => {
    fc.assert(
      fc.property(anyGraph(60), (graph) => {
        const { stars, clusters } = galaxyOf(graph);
        expect(stars.map(({ path }) => path)).toEqual(graph.files.map(({ path }) => path));
        expect(stars.filter((star) => !(apart(star, clusters[star.cluster]) <= clusters[star.cluster].radius))).toEqual(
          [],
        );
        expect(pairsOf(stars).filter(([a, b]) => apart(a, b) < a.radius + b.radius)).toEqual([]);
        expect(
          pairsOf(clusters).filter(([a, b]) => a.parent === b.parent && apart(a, b) < a.radius + b.radius),
        ).toEqual([]);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test("is the same for the same code, and edges and tests move none of it", () => {
    fc.assert(
      fc.property(anyProject, (folders) => {
        const files = linesOf(folders);
        const galaxy = galaxyOf(files.join("\n"));
        expect(galaxyOf(files.toReversed().join("\n"))).toEqual(galaxy);
        const more = [
          "p0/m1.ts -> p3/m2.ts",
          "p1/m1.ts#f calls p2/m2.ts#g",
          repeat(30, (n) => `p0/m${n}.test.ts test`),
        ];
        const after = placesOf(galaxyOf([...files, ...more].join("\n")));
        expect(galaxy.stars.map(({ path }) => after.get(path))).toEqual(galaxy.stars.map(({ at }) => at));
      }),
      { ...SEEDED, numRuns: 5, endOnFailure: true },
    );
  });

  test("moves little when a module is added, removed or edited", () => {
    const changes = {
      add: (files, at) => [...files, files[at].replace(/m\d+\.ts \d+/, "new.ts 150")],
      remove: (files, at) => files.toSpliced(at, 1),
      edit: (files, at) =>
        files.with(
          at,
          files[at].replace(/\d+$/, (lines) => Number(lines) + 40),
        ),
    };
    const anyChange = fc.tuple(anyProject, fc.constantFrom(...Object.keys(changes)), fc.nat());
    const shares = fc.sample(anyChange, { ...SEEDED, numRuns: 60 }).map(([folders, kind, at]) => {
      const files = linesOf(folders);
      const { stars } = galaxyOf(files.join("\n"));
      const after = placesOf(galaxyOf(changes[kind](files, at % files.length).join("\n")));
      const moves = stars.flatMap((star) => (after.has(star.path) ? apart(star, { at: after.get(star.path) }) : []));
      const across = stars.map((star) => star.at[0]);
      return moves.reduce((sum, move) => sum + move) / moves.length / (Math.max(...across) - Math.min(...across));
    });
    // The mean move, as a share of the sky's width. A fresh layout would give about 0.4.
    shares.sort((a, b) => a - b);
    expect(shares[30]).toBeLessThan(0.005);
    expect(shares.at(-1)).toBeLessThan(0.1);
  });

  test("gives each program a region, and leaves the colours to its components", () => {
    const program = (name) =>
      `package ${name} ${name}\nentry ${name}/p0/m0.ts app\n${repeat(60, (n) => `${name}/p${n % 3}/m${n}.ts`)}`;
    const { stars, clusters } = galaxyOf(`${program("web")}\n${program("api")}`);
    const regions = clusters.filter(({ parent }) => parent === undefined);
    expect(regions.map(({ program, stars, hue }) => [program, stars, hue])).toEqual([
      ["api", 60, undefined],
      ["web", 60, undefined],
    ]);
    expect(regions[1].at[0] - regions[0].at[0]).toBeGreaterThan(regions[0].radius + regions[1].radius);
    for (const star of stars) {
      const region = regions.find(({ program }) => star.path.startsWith(program));
      expect(apart(star, region)).toBeLessThan(region.radius);
      expect(clusters[star.cluster].hue).toBeDefined();
    }
  });

  test("sizes stars by lines, lights them by callers, and keeps possible edges apart", () => {
    const galaxy = galaxyOf(`
      big.ts 2000
      a.ts#f calls hub.ts#h
      big.ts#g calls hub.ts#h
      a.ts#f calls big.ts#g possible
      a.test.ts test
      a.test.ts#t calls a.ts#f`);
    const [a, big, hub] = ["a.ts", "big.ts", "hub.ts"].map((path) => starIn(galaxy, path));
    expect(big.radius).toBeGreaterThan(2 * a.radius);
    expect([a.glow, big.glow, hub.glow]).toEqual([0, 0, 1]);
    expect([a.uses, a.mayUse].map((stars) => stars.map((star) => galaxy.stars[star]))).toEqual([[hub], [big]]);
  });

  test("colours only the groups that are large enough, and finds communities across folders", () => {
    const ring = (name) =>
      repeat(
        4,
        (n) => `p${n}/${name}.ts -> p${(n + 1) % 4}/${name}.ts\np${n}/${name}.ts -> p${(n + 2) % 4}/${name}.ts`,
      );
    const galaxy = galaxyOf(
      [
        ring("user"),
        ring("order"),
        "p0/user.ts -> p0/order.ts",
        "lone/x.ts -> p1/y.ts",
        "t/a.ts test\nt/b.ts test",
      ].join("\n"),
    );
    const members = galaxy.communities.map((_, at) =>
      galaxy.stars.filter((star) => star.community === at).map(({ path }) => path.slice(3)),
    );
    expect(members.sort()).toEqual([Array(4).fill("order.ts"), Array(4).fill("user.ts")]);
    const hueOf = (path) => galaxy.clusters[starIn(galaxy, path).cluster].hue;
    expect([hueOf("p1/user.ts"), hueOf("lone/x.ts"), hueOf("t/a.ts")]).toEqual([0, undefined, undefined]);
  });
});

describe("a system", () => {
  const systemOf = (text, path) => {
    const galaxy = galaxyOf(text);
    return { ...galaxy, ...galaxy.systems[galaxy.stars.findIndex((star) => star.path === path)] };
  };

  test("puts symbols in orbits by certain call depth", () => {
    const { planets, orbits } = systemOf(
      `a.ts#main calls a.ts#parse
       a.ts#parse calls a.ts#scan
       a.ts#scan calls a.ts#scan
       a.ts#main calls a.ts#plugin possible
       a.ts#ping calls a.ts#pong
       a.ts#pong calls a.ts#ping`,
      "a.ts",
    );
    const depths = Object.fromEntries(planets.map(({ name, orbit }) => [name, orbits[orbit].depth]));
    expect(depths).toEqual({ main: 0, parse: 1, scan: 2, plugin: undefined, ping: 0, pong: 1 });
    for (const planet of planets) expect(apart(planet, { at: [0, 0, 0] })).toBeCloseTo(orbits[planet.orbit].radius, 1);
  });

  test("follows a symbol's impact three steps, by a certain route where there is one", () => {
    const { planets, stars } = systemOf(
      `b.ts#f calls a.ts#target
       c.ts#f calls a.ts#target possible
       c.ts#f calls b.ts#f
       d.ts#f calls c.ts#f
       e.ts#f calls d.ts#f
       m.ts#f calls b.ts#f possible
       x.ts#f calls b.ts#other`,
      "a.ts",
    );
    const reached = planets[0].impact.map(
      ([star, via, depth, certain]) => `${stars[star].path} ${certain ? "->" : "~>"} ${stars[via].path} ${depth}`,
    );
    expect(reached).toEqual(["b.ts -> a.ts 1", "c.ts -> b.ts 2", "d.ts -> c.ts 3", "m.ts ~> b.ts 2", "e.ts ~> d.ts 3"]);
  });
});
