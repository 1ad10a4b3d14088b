import fc from "fast-check";
import { expect, test } from "vitest";
import { edgeSchema, symbolSchema } from "../../src/model/graph.ts";
import { RULES } from "../../src/model/rules.ts";
import { CASES } from "../support/cases.ts";
import { arrows, graphOf, LIBRARY, program } from "../support/cobol.ts";
import { lines, testLimits, times } from "../support/limits.ts";
import { filesOf } from "../support/repository.ts";

// COBOL and JCL are read by parsers of our own. FUZZ_RUNS and FUZZ_SEED make a longer search.
const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 21), numRuns: Number(process.env.FUZZ_RUNS ?? 150) };
const NO_TIMEOUT = process.env.FUZZ_RUNS ? 0 : undefined;

const COBOL = `. . . . a b c a b c 01 05 88 66 77 1 0 -1 99999999999 ( ) : == == ' " 'a' 'p' *> program-id. p. end program function-id.
  identification data procedure division. section. section linkage using copy c d of replacing by leading replace off also
  pic x(9) value occurs redefines depending on perform thru until times go to alter proceed if else end-if evaluate when
  other end-evaluate search at not invalid next sentence exit paragraph goback call entry move set true read write open output
  sort select assign fd exec sql cics end-exec declare cursor for table fetch prepare whenever include link file handle
  declaratives. use author. >>if >>source free \n \n \n\t \n000000- \n000000D \n000000* é 😀`;
const JCL = `\n//A \n//B \n// \n//A.B \n//* \n/* \n JOB EXEC EXEC DD DD PROC PEND SET INCLUDE IF THEN PGM=P PGM=IDCAMS PGM=IKJEFT01 A B
  MEMBER=A MEMBER=B DSN=&A DSN=*.A.B A=&A&A * DATA DLM= , , ' ( ) = && \n//SYSIN \n//SYSTSIN RUN PROGRAM(P) DEFINE TRANSACTION(T) - é`;

const soupOf = (words) =>
  fc
    .array(fc.tuple(fc.noBias(fc.constantFrom(...words.split(/ +/))), fc.constantFrom(" ", " ", " ", "")), {
      maxLength: 120,
      size: "max",
    })
    .map((pieces) => pieces.flat().join(""));

async function expectSound(files) {
  const graph = await graphOf(files);
  expect(graph.files.filter(({ status }) => status === "skipped")).toEqual([]);
  expect(graph.warnings.filter(({ message }) => !message.startsWith("The limit"))).toEqual([]);
  const ids = [...graph.files.map(({ path }) => path), ...graph.symbols.map((each) => symbolSchema.parse(each).id)];
  const known = new Set(ids);
  expect(known.size).toBe(ids.length);
  const isSound = (edge) =>
    edgeSchema.parse(edge).rule in RULES &&
    known.has(edge.from) &&
    edge.from.startsWith(edge.file) &&
    edge.line <= files[edge.file].split("\n").length &&
    (edge.scope !== "project" || known.has(edge.to));
  expect(graph.edges.filter((edge) => !isSound(edge))).toEqual([]);
}

test("any words give a sound graph", { timeout: NO_TIMEOUT }, async () => {
  const [cobol, jcl] = [soupOf(COBOL), soupOf(JCL)];
  const files = fc.record({
    "p.cob": fc.tuple(cobol, cobol, cobol).map((parts) => program(...parts)),
    "q.cbl": fc.oneof(cobol, fc.string({ unit: "grapheme" })),
    "c.cpy": cobol,
    "d.cpy": cobol,
    "j.jcl": jcl.map((text) => `//J JOB${text}`),
    "a.jcl": jcl,
    "b.jcl": jcl,
    "r.csd": jcl,
  });
  await fc.assert(fc.asyncProperty(files, expectSound), RUNS);
});

test("so does real code with pieces cut out, repeated or moved to another file", { timeout: NO_TIMEOUT }, async () => {
  const repositories = [
    filesOf(LIBRARY),
    ...CASES.filter(({ name }) => name.startsWith("cobol")).map(({ files }) => files),
  ];
  const number = fc.noBias(fc.nat(9999));
  const splices = fc.array(fc.tuple(number, number, fc.nat(40), number, number, fc.nat(80)), {
    minLength: 1,
    maxLength: 6,
  });
  const spliced = (files, [into, at, cut, from, start, length]) => {
    const paths = Object.keys(files);
    const path = paths[into % paths.length];
    const [text, other] = [files[path], files[paths[from % paths.length]]];
    const [place, piece] = [at % (text.length + 1), other.slice(start % (other.length + 1)).slice(0, length)];
    return { ...files, [path]: text.slice(0, place) + piece + text.slice(place + cut) };
  };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...repositories), splices, (files, edits) =>
      expectSound(edits.reduce(spliced, files)),
    ),
    RUNS,
  );
});

test("loops of copybooks, procedures, moves and performs end, and what is beside them resolves", async () => {
  const graph = await graphOf({
    "a.cpy": "copy b. copy a.",
    "b.cpy": "copy a. perform z.",
    "p.cob": program(
      "m. move x to y move y to x copy a. perform m. call x. z. go to z.",
      "01 x pic x value 'p'.\n01 y pic x.",
    ),
    "j.jcl": "//J JOB\n//S EXEC K",
    "k.jcl": "//K PROC\n//S EXEC L\n//T EXEC PGM=P",
    "l.jcl": "//L PROC\n//S EXEC K",
  });
  expect(arrows(graph, "call")).toEqual(expect.arrayContaining(["M -> Z", "M ~> P", "j.jcl -> P"]));
});

const chain = (size, extension, text) =>
  Object.fromEntries(times(size, (n) => [`c${n}.${extension}`, text(`c${n + 1}`)]));
const one = (...parts) => ({ "p.cob": program(...parts) });

testLimits("warnings", [
  [
    "50 copybooks that each copy the next",
    49,
    52,
    (size) => ({ ...one("copy c0."), ...chain(size, "cpy", (next) => `copy ${next}.`) }),
  ],
  [
    "2,000,000 words in a program with its copybooks",
    3,
    40,
    (size) => ({
      ...one("copy c0."),
      ...chain(size, "cpy", (next) => `copy ${next} replacing ==${"a ".repeat(99)}== by b. `.repeat(2)),
    }),
  ],
  [
    "200 paragraphs in a PERFORM's range",
    100,
    210,
    (size) => one(`perform a0 thru a${size - 1}.\n${lines(size, (n) => `a${n}. exit.`)}`),
  ],
  [
    "8 declarations that fit one name in a program",
    8,
    9,
    (size) =>
      one(
        "display x.",
        lines(size, () => "01 x pic x."),
      ),
  ],
  [
    "500 values that may reach one data item",
    100,
    501,
    (size) => one(`call x.\n${lines(size, (n) => `move 'q${n}' to x.`)}`, "01 x pic x(8)."),
  ],
  [
    "5,000,000 steps in following a program's control flow",
    5,
    400,
    (size) =>
      one(
        `${lines(size, (n) => `if x perform a thru a${n}.`)}a. ${"if x exit. ".repeat(5000)}\n${lines(size, (n) => `a${n}. exit.`)}`,
      ),
  ],
  [
    "15 JCL members that each bring in the next",
    14,
    16,
    (size) => ({ "j.jcl": "//J JOB\n//S EXEC c0", ...chain(size, "jcl", (next) => `//S EXEC ${next}`) }),
  ],
  [
    "200,000 statements in a job with its procedures",
    2,
    12,
    (size) => ({ "j.jcl": "//J JOB\n//S EXEC c0", ...chain(size, "jcl", (next) => `//S EXEC ${next}\n`.repeat(4)) }),
  ],
  [
    "200 programs that one job step calls",
    3,
    202,
    (size) => ({
      "j.jcl": "//J JOB\n//S EXEC PGM=P",
      ...one("call 'c0'."),
      ...Object.fromEntries(
        times(size, (n) => [`c${n}.cob`, `program-id. c${n}.\nprocedure division.\ncall 'c${n + 1}'.`]),
      ),
    }),
  ],
]);
