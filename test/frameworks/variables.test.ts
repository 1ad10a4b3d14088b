import { expect, test } from "vitest";
import { Variables } from "../../src/frameworks/deployments/variables.ts";
import { lines } from "../support/limits.ts";
import { graphOf } from "../support/repository.ts";

// `%` stands for `$`, since the linter takes `${` in a string for a mistake. `\0` marks a value that is not known.
test.each([
  ["$A-%{A}-$$A", "a-a-$A"],
  ["%{EMPTY:-d}|%{EMPTY-d}|%{NONE-d}", "d||d"],
  ["%{NONE:-%{ALSO:-%{A}}}x", "ax"],
  ["%{A:+set}|%{NONE:+set}|%{A:?why}", "set||a"],
  ["%{CHAIN}", "a:1"],
  ["%{NONE}/%{LOOP}", "\0/\0"],
  ["%{A", "a"],
])("the variables in %j are filled in", (written, filled) => {
  const values = new Map(Object.entries({ A: "a", EMPTY: "", CHAIN: "$A:1", LOOP: "$LOOP" }));
  expect(new Variables(values).fill(written.replaceAll("%", "$")).value).toBe(filled);
});

test("variables that double at each step are cut, and say so", async () => {
  const doubling = lines(60, (at) => `V${at + 1}=$V${at}$V${at}`);
  const files = `
=== .env
V0=x
${doubling}
=== compose.yml
services:
  big: { image: $V60 }
=== a.py
pass`;
  const { entities, warnings } = await graphOf(files);
  expect(entities).toMatchObject([
    { id: "service:big", grounding: { evidence: { fallbacksApplied: ["unset-variable"] } } },
  ]);
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining("limit of 10,000")]);
});
