import { expect, test } from "vitest";
import { arrows, graphOf, program, touches } from "../support/cobol.ts";

const COPIER = {
  "p.cob": program("a. read i call 'q'.", "", "select i assign to indd."),
  "q.cob": program("b. write o-rec.", "fd o.\n01 o-rec pic x.", "select o assign to outdd.").replace(
    "id. p.",
    "id. q.",
  ),
};

const jobOf = (lines, more = {}) => graphOf({ "j.jcl": `//J JOB\n${lines.replace(/^ +\/\//gm, "//")}\n`, ...more });
const ofSteps = (graph) => touches({ ...graph, relations: graph.relations.filter(({ file }) => file === "j.jcl") });

test.each([
  [
    "the program and those that it calls say which way the data goes, whatever the disposition",
    `//S EXEC PGM=P
     //STEPLIB DD DSN=LOAD,DISP=SHR
     //INDD DD DSN=A(0),DISP=OLD
     //     DD DSN=B,DISP=SHR
     //OUTDD DD DISP=SHR,   A REMARK, DSN=NO
     //   DSN=C(+1)`,
    ["S reads A through A", "S reads B through A", "S writes C through B"],
  ],
  [
    "an unknown program goes by the disposition",
    "//S EXEC PGM=X\n//I DD DSN=A,DISP=SHR\n//O DD DSN=B,DISP=(,CATLG)\n//N DD DUMMY,DSN=C\n//L DD SYSOUT=*",
    ["S ~reads A", "S writes B"],
  ],
  ["a compiler's are left out", "//S EXEC PGM=IGYCRCTL\n//SYSADATA DD DSN=LISTS(P),DISP=SHR", []],
  [
    "symbols and backward references",
    "// SET Q=PROD\n//S EXEC PGM=SORT\n//SORTOUT DD DSN=&Q..A\n//T EXEC PGM=IEBGENER\n//SYSUT1 DD DSN=*.S.SORTOUT\n//SYSUT2 DD DSN=&SYSUID..B",
    ["S writes PROD.A", "T reads PROD.A", "T ~writes &SYSUID..B"],
  ],
  [
    "commands to IDCAMS",
    "//S EXEC PGM=IDCAMS\n//I DD DSN=A,DISP=OLD\n//SYSIN DD *\n DELETE B\n DEFINE CLUSTER( -\n  NAME(C)) DATA(NAME(C.D))\n REPRO INFILE(I) ODS(E)",
    ["S writes B", "S writes C", "S writes E", "S reads A"],
  ],
  [
    "a procedure in the job, with a default, a value and an override",
    `//TWO PROC A=NO,B=DEFAULT
     //ONE EXEC PGM=SORT
     //SORTIN DD DSN=&A
     //SORTOUT DD DSN=&B
     //LAST EXEC PGM=SORT
     //SORTIN DD DSN=*.ONE.SORTOUT
     //SORTOUT DD DSN=NO
     // PEND
     // IF (RC = 0 AND
     //     RC < 4) THEN
     //S EXEC TWO,A=GIVEN
     //LAST.SORTOUT DD DSN=OTHER
     // ENDIF`,
    ["S reads GIVEN", "S writes DEFAULT", "S reads DEFAULT", "S writes OTHER"],
  ],
  [
    "SQL for Db2's own programs",
    "//S EXEC PGM=IKJEFT01\n//SYSTSIN DD *\n RUN PROGRAM(DSNTIAD)\n//SYSIN DD *\n CREATE TABLE T (A INT);\n INSERT INTO T VALUES (1);",
    ["S writes T"],
  ],
])("data sets: %s", async (_, lines, expected) => {
  const graph = await jobOf(lines, COPIER);
  expect(graph.files.map(({ status }) => status)).toEqual(["parsed", "parsed", "parsed"]);
  expect(ofSteps(graph)).toEqual(expected);
});

test("members are included and run, and one that is missing says so", async () => {
  const graph = await jobOf(
    "// INCLUDE MEMBER=NAMES\n//S EXEC PROC=RUN\n//T EXEC GONE\n//U EXEC IGYWCL\n//V EXEC PGM=&WHAT",
    {
      ...COPIER,
      "names.jcl": "// SET IN=FOUND",
      "run.proc": "//RUN PROC\n//GO EXEC PGM=P\n//INDD DD DSN=&IN",
    },
  );
  expect(arrows(graph, "import")).toEqual([
    "j.jcl -> names.jcl",
    "j.jcl -> run.proc",
    "j.jcl ?> GONE",
    "j.jcl -> [IGYWCL]",
  ]);
  expect(arrows(graph, "call")).toEqual(["j.jcl -> P", "j.jcl ?> &WHAT", "A -> Q", "run.proc -> P"]);
  expect(ofSteps(graph)).toEqual(["S reads FOUND through A"]);
});

test("steps with no job statement are an entry point, unless a job includes them", async () => {
  const steps = "//S EXEC PGM=SORT";
  const { entrySignals } = await jobOf("// INCLUDE MEMBER=USED", { "used.jcl": steps, "alone.jcl": steps });
  expect(entrySignals.map(({ reason }) => reason)).toEqual(["is the job ALONE", "is the job J"]);
});

test("a transaction leads to its program, and one that nothing defines is unresolved", async () => {
  const graph = await graphOf({
    ...COPIER,
    "r.csd":
      "* DEFINE TRANSACTION(OLD) PROGRAM(P)\n DEFINE TRANSACTION(GO) GROUP(G)\n DESCRIPTION(PROGRAM P)\n  PROGRAM(Q)\n DEFINE PROGRAM(P)",
    "s.cob":
      "program-id. s.\nprocedure division.\nexec cics start transid('go') end-exec\nexec cics start transid('old') end-exec.",
  });
  expect(arrows(graph, "call")).toEqual(["A -> Q", "S -> Q", "S ?> transaction OLD"]);
  expect(graph.entrySignals.map(({ file, reason }) => `${file} ${reason}`)).toEqual([
    "p.cob is a program that nothing here calls",
    "q.cob runs the CICS transaction GO",
    "s.cob is a program that nothing here calls",
  ]);
});

test.each([
  ["//S EXEC PGM=P,", "The statement is not continued."],
  ["//S EXEC PGM=P,PARM='A", "A quote is never closed."],
  ["//S RUN P", "This is no JCL statement."],
])("%s is read in part, and the next step is still read", async (line, message) => {
  const graph = await jobOf(`${line}\n//T EXEC PGM=Q`, COPIER);
  expect(graph.files[0]).toMatchObject({ status: "partial", problems: [{ line: 2, message }] });
  expect(arrows(graph, "call")).toContain("j.jcl -> Q");
});
