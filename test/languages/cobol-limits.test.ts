import { expect, test } from "vitest";
import { arrows, graphOf, program } from "../support/cobol.ts";
import { lines, testLimits, times } from "../support/limits.ts";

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
