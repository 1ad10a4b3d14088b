import { expect, test } from "vitest";
import type { Impact } from "../../src/analysis/schema.ts";
import { atlasOf, repeat } from "../support/sketch.ts";

const show = (impact: Impact): string[] =>
  impact.map(
    ({ depth, modules }) => `${depth}: ${modules.map(({ file, certain }) => file + (certain ? "" : "?")).sort()}`,
  );

test("impact goes three hops each way, over calls as well as imports", () => {
  const atlas = atlasOf(`
    a.ts -> b.ts
    b.ts#f calls c.ts#g
    c.ts -> d.ts
    d.ts -> e.ts
    b.ts -> a.ts
  `);
  expect(show(atlas.module("a.ts").impact.dependencies)).toEqual(["1: b.ts", "2: c.ts", "3: d.ts"]);
  expect(show(atlas.module("c.ts").impact.dependents)).toEqual(["1: b.ts", "2: a.ts"]);
});

test("a module stands at its shallowest depth, and is certain if any route within three hops is", () => {
  const atlas = atlasOf(`
    a.ts -> near.ts possible
    a.ts -> far.ts possible
    far.ts -> beyond.ts
    a.ts -> b.ts
    b.ts -> c.ts
    c.ts -> near.ts
    near.ts -> far.ts
  `);
  expect(show(atlas.module("a.ts").impact.dependencies)).toEqual(["1: b.ts,far.ts?,near.ts", "2: beyond.ts?,c.ts"]);
});

test("a long list is cut, most central first, with its true total", () => {
  const atlas = atlasOf(`z.ts -> core.ts\n${repeat(70, (n) => `m${n}.ts -> core.ts\nm${n}.ts -> z.ts`)}`);
  const [direct] = atlas.module("core.ts").impact.dependents;
  expect([direct?.total, direct?.modules.length, direct?.modules[0]?.file]).toEqual([71, 50, "z.ts"]);
});
