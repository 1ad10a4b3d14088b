import fc from "fast-check";
import { expect, test } from "vitest";
import { edgeSchema, symbolSchema } from "../../src/model/graph.ts";
import { RULES } from "../../src/model/rules.ts";
import { CASES } from "../support/cases.ts";
import { graphOf, LIBRARY, program } from "../support/cobol.ts";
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

test("any run of words gives a sound graph", { timeout: NO_TIMEOUT }, async () => {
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

test("real code with pieces cut out, repeated or moved to another file gives a sound graph", {
  timeout: NO_TIMEOUT,
}, async () => {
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
