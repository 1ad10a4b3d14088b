import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadFrameworks } from "../../src/frameworks/rules/registry.ts";
import { adapterFor, FAMILIES } from "../../src/languages/registry.ts";
import { CASES } from "../support/cases.ts";
import { applicationsOf } from "./applications.ts";
import { edit, edited } from "./edits.ts";
import { memoryCache, run } from "./memory.ts";

async function expectWarmAsCold(first, edits) {
  const states = memoryCache();
  await run(first, states);
  let files = first;
  for (const each of edits) {
    files = edited(files, each, first);
    const [warm, cold] = [(await run(files, states)).graph, (await run(files)).graph];
    if (JSON.stringify(warm) === JSON.stringify(cold)) continue;
    expect(warm).toEqual(cold);
    expect(JSON.stringify(warm)).toBe(JSON.stringify(cold));
  }
}

describe.each(FAMILIES)("$id", (family) => {
  const applications = applicationsOf(family.id);
  const cases = CASES.filter(({ name, isChange }) => !isChange && !name.startsWith("files"))
    .map(({ files }) => files)
    .filter((files) => Object.keys(files).some((path) => adapterFor(path)?.family === family));

  test("the application has routes, subclasses and calls across files, for edits to break", async () => {
    const { graph } = await run(applications[0]);
    expect(graph.files.filter(({ status }) => status !== "parsed")).toEqual([]);
    // A family with a binder has neither routes nor classes. Its tables and its copied text cross files.
    // No web framework of C or C++ is read, so settings stand in for routes there.
    const [entity, edge] = family.loadBinder
      ? ["table", "import"]
      : [family.id === "c" ? "env" : "endpoint", "override"];
    // A new family may have no framework rules yet, and then has no entities.
    if (family.id in (await loadFrameworks(new Set([family.id]), [])))
      expect(graph.entities.filter(({ kind }) => kind === entity).length).toBeGreaterThan(1);
    const kinds = graph.edges.filter(({ file, toFile }) => toFile && toFile !== file).map(({ kind }) => kind);
    expect(kinds).toEqual(expect.arrayContaining(["reference", "call", edge]));
  });

  test.each([
    ["an application", applications, 28],
    ["a case", cases, 12],
  ])("any edits of %s give the same bytes warm as cold", async (_, repositories, numRuns) => {
    const edits = fc.array(edit, { minLength: 4, maxLength: 4 });
    await fc.assert(fc.asyncProperty(fc.constantFrom(...repositories), edits, expectWarmAsCold), { seed: 15, numRuns });
  });
});
