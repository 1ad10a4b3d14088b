import { expect, test } from "vitest";
import { LIBRARY, program, short } from "../support/cobol.ts";
import { diffOf, filesOf } from "../support/repository.ts";

const BASE = {
  ...filesOf(LIBRARY),
  "tests/CHECK.cob": "program-id. check.\nprocedure division.\ncall 'FINES' using x.",
};
const edited = (path, from, to) => diffOf(BASE, { [path]: BASE[path].replaceAll(from, to) });
const findingsIn = ({ findings }) => findings.map(({ level, rule, file }) => `${level} ${rule} ${file}`);

test("a wider field reaches those that name it, those that move its record, their programs and their jobs", async () => {
  const report = await edited("copy/LOAN.cpy", "PIC X(8)", "PIC X(9)");
  expect(report.changes.map(({ id, change }) => `${short(id)} ${change}`)).toEqual([":TAG:-READER signature"]);
  const impact = report.impact.map(({ id, certain }) => `${certain ? "" : "~"}${short(id)}`);
  expect(impact).toEqual(expect.arrayContaining(["CHARGE", "FINES", "~RECORD-LOAN", "~LEND", "~jobs/NIGHT.jcl"]));
  expect([report.tests, findingsIn(report)]).toEqual([["tests/CHECK.cob"], []]);
});

test.each([
  ["a field", "copy/LOAN.cpy", "-DAYS", "-WEEKS", ["src/LEND.cbl", "src/REMIND.cbl"]],
  ["a copied paragraph", "copy/LOGGING.cpy", "LOG-IT", "NOTE-IT", ["src/LEND.cbl", "src/REMIND.cbl"]],
  ["a paragraph that a copybook performs", "src/LEND.cbl", "LOG-FAILED", "GIVE-UP", ["copy/LOGGING.cpy"]],
  ["a program", "src/FINES.cbl", "ID. FINES", "ID. FEES", ["src/LEND.cbl", "src/REMIND.cbl", "tests/CHECK.cob"]],
  ["a job's program", "src/REMIND.cbl", "ID. REMIND", "ID. NAG", ["jobs/MAILING.jcl", "jobs/NIGHT.jcl"]],
  ["a transaction's program", "src/LEND.cbl", "ID. LEND", "ID. LOAN", ["jobs/DEFINE.jcl"]],
])("renaming %s is a finding wherever it is still named", async (_, path, from, to, files) => {
  const { findings } = await edited(path, from, to);
  expect(findings.map(({ rule, file }) => `${rule} ${file}`).sort()).toEqual(
    files.map((file) => `dangling-reference ${file}`),
  );
});

test("renaming what is only implied breaks nothing, and a missing copybook leaves a doubt", async () => {
  const before = program(
    "a. perform b thru d.\nif is-on display 1.\ndisplay total.\nb. exit.\nin_between. exit.\nd. exit.",
    "01 flag pic 9.\n 88 is-on value 1.\n01 total pic 9.\ncopy gone.",
  );
  const findingsAfter = async (from, to) =>
    findingsIn(await diffOf({ "p.cob": before }, { "p.cob": before.replace(from, to) }));
  expect(await findingsAfter(/flag|in_between/g, "$&-2")).toEqual([]);
  expect(await findingsAfter("01 total", "01 sum-1")).toEqual(["warning dangling-reference p.cob"]);
});

test("a lost copybook and a new parameter are findings", async () => {
  expect(findingsIn(await diffOf(BASE, { "copy/LOGGING.cpy": "DELETE" }))).toContain(
    "error dangling-reference src/LEND.cbl",
  );
  expect(findingsIn(await edited("src/FINES.cbl", "USING LK-LOAN", "USING LK-LOAN LK-DAYS"))).toEqual([
    "warning stale-caller src/REMIND.cbl",
    "warning stale-caller tests/CHECK.cob",
  ]);
});

test("a step's data set is a change of that step, and a comment is none", async () => {
  const { changes } = await edited("jobs/NIGHT.jcl", "LIB.LOANS,DISP=SHR", "LIB.OLD,DISP=SHR  A REMARK\n//* ANOTHER");
  expect(changes.map(({ id }) => id)).toEqual(["jobs/NIGHT.jcl#SORT"]);
});
