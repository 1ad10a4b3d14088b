import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const HEADER = "#define FEE 1\nint rate(int amount);\nstruct Tax { int due(int year = 1); };\n";
const SOURCE = '#include "tax.h"\nint rate(int amount) { return amount; }\nint Tax::due(int year) { return year; }\n';
const BASE = {
  "tax.h": HEADER,
  "tax.cc": SOURCE,
  "cart.cc": '#include "tax.h"\nint total() { return rate(1); }\nint owed(Tax t) { return t.due() + FEE; }\n',
};

const edited = (from: string | RegExp, to: string, ...files: string[]) =>
  diffOf(BASE, Object.fromEntries(files.map((file) => [file, BASE[file].replace(from, to)])));

const findingsIn = ({ findings }) => findings.map(({ level, rule, file }) => `${level} ${rule} ${file}`);

test.each([
  ["tax.h", "year = 1", "year = 2", "signature tax.cc#Tax.due", "cart.cc#owed"],
  ["tax.cc", "return amount", "return -amount", "modified tax.cc#rate", "cart.cc#total"],
  ["tax.h", "FEE 1", "FEE 2", "modified tax.h#FEE", "cart.cc#owed"],
])("a change to %s reaches the callers (%#)", async (file, from, to, change, reached) => {
  const report = await edited(from, to, file);
  expect(report.changes.map((each) => `${each.change} ${each.id}`)).toEqual([change]);
  expect(report.impact.map(({ id }) => id)).toEqual([reached]);
  expect(findingsIn(report)).toEqual([]);
});

test("layout, comments and the names in a prototype change nothing", async () => {
  expect((await edited("int rate(int amount)", "/* A */ extern int\nrate( int n )", "tax.h")).changes).toEqual([]);
});

test.each([
  ["a lost definition", /int Tax.*/, "", ["tax.cc"], "error dangling-reference cart.cc"],
  ["a definition that no longer fits", "due(int year)", "due()", ["tax.cc"], "error dangling-reference cart.cc"],
  [
    "a definition that a macro may make",
    /int rate.*/,
    "DEFINE(rate)",
    ["tax.cc"],
    "warning dangling-reference cart.cc",
  ],
  ["a renamed function", "rate", "ratio", ["tax.h", "tax.cc"], "error dangling-reference cart.cc"],
  ["a renamed method", "due", "owing", ["tax.h", "tax.cc"], "error dangling-reference cart.cc"],
  ["a removed macro", "#define FEE 1", "", ["tax.h"], "error dangling-reference cart.cc"],
  ["a new parameter", "int amount", "int amount, int zone", ["tax.h", "tax.cc"], "stale-caller cart.cc"],
])("%s is a finding", async (_, from, to, files, finding) => {
  expect(findingsIn(await edited(from, to, ...files))).toEqual([expect.stringContaining(finding)]);
});

test("a definition may move to another file, or into its header", async () => {
  const [include, rate] = SOURCE.split("\n");
  const report = await diffOf(BASE, {
    "tax.h": HEADER.replace("year = 1);", "year = 1) { return year; }"),
    "tax.cc": "DELETE",
    "rate.cc": `${include}\n${rate}\n`,
  });
  expect(findingsIn(report)).toEqual([]);
});

test("one platform's definition is missed though another stands", async () => {
  const defined = '#include "a.h"\nint now(void) { return 1; }\n';
  const before = {
    "a.h": "int now(void);",
    "unix.c": defined,
    "win.c": defined,
    "use.c": '#include "a.h"\nint f(void) { return now(); }',
  };
  expect(findingsIn(await diffOf(before, { "win.c": "int other;" }))).toEqual(["warning dangling-reference a.h"]);
});

test("a Makefile is a manifest only beside C", async () => {
  const [before, after] = [{ Makefile: "A = 1" }, { Makefile: "A = 2" }];
  expect((await diffOf({ ...before, "a.c": "" }, after)).changes).toMatchObject([{ kind: "manifest" }]);
  expect((await diffOf({ ...before, "a.py": "" }, after)).otherFiles).toEqual(["Makefile"]);
});
