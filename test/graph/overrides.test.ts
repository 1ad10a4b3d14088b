import { expect, test } from "vitest";
import { withListedPairs } from "../../src/graph/overrides.ts";
import { analyze, decide, reviewLog } from "../../src/index.ts";
import { analyzeGraph } from "../../src/pipeline/graph.ts";
import { Decisions } from "../../src/review/decisions.ts";
import { asker } from "../query/support.ts";
import { diffOf, graphOf, write } from "../support/repository.ts";
import { repeat } from "../support/sketch.ts";

/** A Go package with `count` interfaces of one method, each with a caller, and as many types that fit them all. */
const runners = (count) => ({
  "go.mod": "module x\n",
  "api.go": `package x\n${repeat(count, (at) => `type I${at} interface{ Run() }\nfunc Use${at}(x I${at}) { x.Run() }`)}\n`,
  "impl.go": `package x\n${repeat(count, (at) => `type S${at} struct{}\nfunc (S${at}) Run() {}`)}\n`,
});

const storedGraphOf = async (files) => (await analyzeGraph({ dir: write(files), cache: false, jobs: 1 })).graph;
const overridesIn = ({ edges }) => edges.filter(({ kind }) => kind === "override");

test("many types that fit many interfaces are stored once, and listed as the edges that few would have", async () => {
  const stored = await storedGraphOf(runners(30));
  expect(overridesIn(stored)).toEqual([]);
  expect(stored.overrideGroups).toMatchObject([{ name: "Run", overriders: { length: 30 }, bases: { length: 30 } }]);

  const listed = await graphOf(runners(30));
  expect([overridesIn(listed).length, listed.overrideGroups, listed.warnings]).toEqual([900, [], []]);
  const few = overridesIn(await storedGraphOf(runners(3)));
  expect(overridesIn(listed).filter(({ from, to }) => /S[012]\./.test(from) && /I[012]\./.test(to))).toEqual(few);
});

test("past the limit, pairs are counted in a warning", async () => {
  const listed = withListedPairs(await storedGraphOf(runners(30)), 100);
  expect(overridesIn(listed)).toHaveLength(90);
  expect(listed.warnings).toMatchObject([
    { file: "api.go", message: expect.stringContaining("Those 810 pairs lie past the limit of 100") },
  ]);
});

test("questions and diff follow every pair of a group", async () => {
  const { json } = asker(runners(30));
  expect((await json("callers", { target: "S7.Run" })).totals.possible).toBe(30);
  expect((await json("scope", { target: "I7.Run" })).totals.subtypes).toBe(30);
  expect((await json("trace", { from: "Use3", to: "S29.Run" })).steps).toMatchObject([{ how: "override" }]);
  const { gap } = await json("journey", { target: "S29.Run", from: "Use3" });
  expect(gap.frontier).toMatchObject([{ kind: "override", from: "api.go#Use3" }]);

  const edited = runners(30)["impl.go"].replace("(S7) Run() {}", "(S7) Run() { panic(1) }");
  expect((await diffOf(runners(30), { "impl.go": edited })).impact).toHaveLength(30);
});

test("the atlas counts a group's pairs where it would list them", async () => {
  const dir = write(runners(30));
  const { atlas } = await analyze({ dir, out: `${dir}/.archatlas`, cache: false, jobs: 1 });
  expect(atlas.module("impl.go").unlistedOverrides[0]).toEqual({ id: "impl.go#S0.Run", bases: 30, overriders: 0 });
  expect(atlas.module("impl.go").impact.dependents[0].modules).toEqual([{ file: "api.go", certain: false }]);
  expect(atlas.reports.validation.approximations[0].message).toContain("900 pairs");
});

test("a review decision on one pair still holds after the pair joins a group", async () => {
  const options = { dir: write(runners(3)), cache: false, jobs: 1 };
  const { events } = await decide({
    ...options,
    action: "reject",
    why: "no",
    ids: ["override impl.go#S1.Run api.go#I2.Run"],
  });
  write(runners(30), options.dir);
  expect(await reviewLog(options)).toMatchObject([{ status: "rejected" }]);
  const kept = new Decisions(await storedGraphOf(runners(30)), events).withoutRejected();
  expect(overridesIn(kept)).toHaveLength(29);
  expect(kept.overrideGroups[0].overriders).not.toContain("impl.go#S1.Run");
});
