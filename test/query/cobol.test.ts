import { expect, test } from "vitest";
import { moduleGraphOf } from "../../src/analysis/module-graph.ts";
import { reachOf } from "../../src/analysis/reach.ts";
import { mineClaims } from "../../src/review/claims/mine.ts";
import { graphOf, LIBRARY, program } from "../support/cobol.ts";
import { asker } from "./support.ts";

const linesOf = async (files, query, input) => (await asker(files).text(query, input)).map((line) => line.trim());

test("callers says who sets a field, and who branches on it", async () => {
  expect(await linesOf(LIBRARY, "callers", { target: "copy/LOAN.cpy:3" })).toMatchInlineSnapshot(`
    [
      "FLD :TAG:-LOAN.:TAG:-DAYS copy/LOAN.cpy:3",
      "set by (1):",
      "PAR LEND.RECORD-LOAN src/LEND.cbl:14",
      "branched on by (2):",
      "PAR LEND.MAIN-LINE src/LEND.cbl:11",
      "PAR REMIND.NEXT-LOAN src/REMIND.cbl:16",
    ]
  `);
});

test("a copybook's field reaches those that move the program's own group around it", async () => {
  const files = {
    "c.cpy": "05 total pic 9.",
    "p.cob": program("a. display area-1. goback.\nb. display other-1.", "01 area-1.\ncopy c.\n01 other-1 pic 9."),
  };
  const { dependants } = await asker(files).json("impact", { target: "TOTAL" });
  expect(dependants.map(({ id }) => id)).toEqual(["p.cob#P.AREA-1", "p.cob#P.A", "p.cob#P"]);
});

test("a journey runs on from one paragraph into the next", async () => {
  expect(await linesOf(LIBRARY, "journey", { from: "jobs/NIGHT.jcl", target: "CHARGE" })).toMatchInlineSnapshot(`
    [
      "From jobs/NIGHT.jcl, 5 proven steps lead to FINES.CHARGE.",
      "",
      "It starts in jobs/NIGHT.jcl.",
      "1. Top-level code in jobs/NIGHT.jcl calls REMIND.",
      "jobs/NIGHT.jcl:5",
      "│ //REMIND EXEC MAILING,FROM=&&SORTED",
      "2. REMIND runs on into REMIND.START-UP.",
      "src/REMIND.cbl:12",
      "│ START-UP.",
      "3. REMIND.START-UP runs on into REMIND.NEXT-LOAN.",
      "src/REMIND.cbl:14",
      "│ NEXT-LOAN.",
      "4. REMIND.NEXT-LOAN calls FINES.",
      "src/REMIND.cbl:16",
      "│ IF IN-DAYS > 21 CALL 'FINES' USING IN-LOAN END-IF",
      "5. FINES runs on into FINES.CHARGE.",
      "src/FINES.cbl:7",
      "│ CHARGE.",
      "",
      "No test comes within three steps of this code.",
    ]
  `);
});

test("a paragraph is unused if nothing performs it and nothing runs into it", async () => {
  const files = {
    "p.cob": program("a. perform c.\nb. goback.\nc. display 1.\nc-exit. exit.\nold-one. display 2."),
    "q.cob": program("a. copy gone. goback.\nmaybe. display 1.").replace("id. p", "id. q"),
  };
  const { unused } = await asker(files).json("unused", { confidence: "low" });
  expect(unused.map(({ id, confidence }) => `${id} ${confidence}`)).toEqual([
    "p.cob#P.OLD-ONE high",
    "q.cob#Q.MAYBE medium",
  ]);
});

test("a program that is only possibly called is reached", async () => {
  const graph = await graphOf(LIBRARY);
  const reached = reachOf(graph)(["src/LEND.cbl"]).map((node) => moduleGraphOf(graph).files[node].path);
  expect(reached).toContain("src/FINES.cbl");
});

test("claims tell a paragraph's input and output, its updates and its branching", async () => {
  const claims = mineClaims(await graphOf(LIBRARY)).filter(({ subject }) => subject.endsWith("NEXT-LOAN"));
  expect(claims.map(({ kind, text }) => `${kind}: ${text}`)).toMatchInlineSnapshot(`
    [
      "data: Reads the table \`LOANIN\`.",
      "updates: Sets \`IN-LOAN\`.",
      "branching: Branches on \`IN-DAYS\`.",
    ]
  `);
});
