import { expect, test } from "vitest";
import { findCycles } from "../../src/analysis/cycles.ts";
import { findJourney } from "../../src/analysis/journeys/find.ts";
import { cyclesPage } from "../../src/bundle/pages/cycles.ts";
import { groundedIn } from "../../src/model/grounding.ts";
import { formatJourney } from "../../src/report/journey.ts";
import { factItems } from "../../src/review/items.ts";
import { atlasOf, repeat, sketch } from "../support/sketch.ts";

const ring = (size) => findCycles(sketch(repeat(size, (at) => `m${at}.ts -> m${(at + 1) % size}.ts`)));

function withTable(text, reader) {
  const [graph, grounding, [file]] = [sketch(text), groundedIn("ast", "test/rule@v1"), reader.split("#")];
  graph.entities = [{ id: "table:orders", kind: "table", name: "orders", seenAt: [], grounding }];
  graph.relations = [{ kind: "reads", from: reader, to: "table:orders", file, line: 1, codeFile: file, grounding }];
  return atlasOf(graph);
}

test("a cycle counts the cuts that it does not list", () => {
  const cycles = ring(14);
  expect(cycles).toMatchObject([{ omittedCuts: 4, searchCut: undefined }]);
  expect(cyclesPage(cycles).join("\n")).toContain("Not listed: 9 more cuts.");
});

test("a cycle that is too large to search in full says so", () => {
  const cycles = ring(2500);
  expect(cycles[0].searchCut).toBe(true);
  expect(cyclesPage(cycles).join("\n")).toContain("too large to search in full");
});

test("the resolution report counts the unresolved names that it does not list", () => {
  const graph = sketch(repeat(53, (at) => `a.ts#run calls a.ts#lost${at}`));
  for (const edge of graph.edges) Object.assign(edge, { scope: "unresolved", certainty: "unresolved" });
  expect(atlasOf(graph).reports.resolution.omittedNames).toBe(3);
});

test("guessed entry points count the modules that are just as likely", () => {
  const { entries } = atlasOf(repeat(8, (at) => `m${at}.ts`));
  expect(entries[0].reasons[0].text).toBe("is imported by no other module, like 3 others not listed");
});

test("a frontier counts the edges that it does not list, and says when its search stopped", () => {
  const through = (ways) =>
    findJourney(sketch(repeat(ways, (at) => `a.ts#way${at} calls c.ts#end possible`)), { from: "a.ts", to: "c.ts" });
  expect(formatJourney(through(9))).toContain("and 4 more");
  expect(formatJourney(through(1600))).toContain("and at least 1496 more");
});

test("a search for tests that stopped early does not say that there is none", () => {
  const graph = sketch(`${repeat(3100, (at) => `a.ts#f${at} calls c.ts#end`)}\nz.ts test\nz.ts#t calls c.ts#end`);
  for (const file of graph.files) file.suite = file.test;
  const text = formatJourney(findJourney(graph, { from: "a.ts", to: "c.ts#end" }));
  expect(text).toContain("the search for tests stopped early");
  expect(text).not.toContain("No test comes");
});

test("a flow says when possible calls lead past where it looked", () => {
  const flowOver = (steps) => {
    const calls = repeat(steps, (at) => `a.ts#${at === 0 ? "export0" : `f${at}`} calls a.ts#f${at + 1} possible`);
    return withTable(`entry a.ts library 1\n${calls}`, `a.ts#f${steps}`).journeys.flows[0];
  };
  expect(flowOver(6)).toMatchObject({ touches: [{ kind: "reads" }], touchesCut: undefined });
  expect(flowOver(7)).toMatchObject({ touches: [], touchesCut: true });
});

test("an entity says when it has more dependents than were counted", () => {
  const tableUnder = (callers) =>
    withTable(
      repeat(callers, (at) => `a.ts#f${at + 1} calls a.ts#f${at}`),
      "a.ts#f0",
    ).services.entities[0];
  expect([tableUnder(5).dependents, tableUnder(5).dependentsCut]).toEqual([6, undefined]);
  expect(tableUnder(6)).toMatchObject({ dependents: 6, dependentsCut: true });
});

test("an item for review counts the places that it does not list", () => {
  const graph = sketch(repeat(5, () => "a.ts#run calls b.ts#help possible"));
  expect(factItems(graph)).toMatchObject([{ evidence: { length: 3 }, omittedEvidence: 2 }]);
});
