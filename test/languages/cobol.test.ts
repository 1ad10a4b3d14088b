import { describe, expect, test } from "vitest";
import { adapterFor, textWithoutValues } from "../../src/languages/registry.ts";
import { arrows, graphOf, LIBRARY, program, short, touches } from "../support/cobol.ts";
import { filesOf } from "../support/repository.ts";

const inOne = (...parts) => graphOf({ "p.cob": program(...parts) });
const extract = (text) => adapterFor("p.cob").dialect.extract(text, ".cob");
const others = (...names) => ({
  "others.cob": names.map((name) => `program-id. ${name}.\nend program ${name}.`).join("\n"),
});

describe("symbols", () => {
  test("fields nest in their groups, and paragraphs in their sections", async () => {
    const { symbols } = await inOne(
      "first-one. exit.\nwork section.\n100. display 'x'.",
      "01 rec.\n 05 filler.\n  10 code pic x(2) value 'AB'.\n   88 is-ab value 'AB'.\n 05 pic x.\n77 count-1 pic s9(4)v99 comp-3.",
    );
    expect(symbols.map(({ kind, id, signature }) => `${kind} ${id} ${signature}`)).toEqual([
      "program p.cob#P PROGRAM-ID. p",
      "field p.cob#P.REC 01 rec",
      "field p.cob#P.REC.CODE 10 code pic x(2) value 'AB'",
      "field p.cob#P.REC.CODE.IS-AB 88 is-ab value 'AB'",
      "field p.cob#P.COUNT-1 77 count-1 pic s9(4)v99 comp-3",
      "paragraph p.cob#P.FIRST-ONE first-one. EXIT.",
      "section p.cob#P.WORK work SECTION",
      "paragraph p.cob#P.WORK.100 100",
    ]);
  });

  test("a heading gives the purpose, without its box, its licence or old code", async () => {
    const rule = `      ${"*".repeat(60)}`;
    const { files, symbols } = await graphOf({
      "A.cbl": [
        ...[rule, "      * Program  : A", "      * Function : Counts the sheep.  *", rule],
        ...["      * Copyright 1984", "      *", "      * Licensed under some terms.", rule],
        ...["       PROGRAM-ID. A.", "       PROCEDURE DIVISION."],
        ...["      *---- ONE ----", "      * Opens the gate.", "       ONE. EXIT."],
        ...["      *    MOVE 1 TO X", "       TWO. EXIT."],
      ].join("\n"),
    });
    expect([files[0].doc, ...symbols.map(({ doc }) => doc)]).toEqual([
      "Counts the sheep.",
      "Counts the sheep.",
      "Opens the gate.",
      undefined,
    ]);
  });

  test("a paragraph's behaviour counts its assignments, branches, loops and errors", async () => {
    const { symbols } = await inOne(
      `a. move 1 to x. add 1 to x.
       b. perform a until x > 1. if x = 1 goback.
       c. exec cics abend abcode('E1') end-exec.
       d. compute x = 1 on size error continue.`,
      "01 x pic 9.",
    );
    expect(symbols.slice(2).map(({ behaviour }) => behaviour)).toEqual([
      { flags: "A", assignments: 2 },
      { flags: "ILR", assignments: 0 },
      { flags: "E", assignments: 0, raises: [{ name: "E1", line: 10 }] },
      { flags: "AT", assignments: 1 },
    ]);
  });

  test("values can be left out of signatures and of the text", async () => {
    const text = program("a. move 'secret' to x *> remark\n   add 42 to x.", "01 x pic x(6) value 'hidden'.");
    const job = "//J JOB (1),PASSWORD=SECRET\n//S EXEC PGM=P,PARM='SECRET'\n//I DD *\nSECRET\n";
    const { symbols, files } = await graphOf({ "j.jcl": job, "p.cob": text });
    expect(symbols.map((each) => each.bareSignature ?? each.signature)).toContain("01 x pic x(6) value …");
    expect(await textWithoutValues(files[1], text)).toMatch(
      /value ….\nprocedure division.\na. move … to x\n {3}add … to x.\n$/,
    );
    expect(await textWithoutValues(files[0], job)).toBe("//J JOB …\n//S EXEC PGM=P\n//I DD …\n\n");
  });

  test.each([
    ["a. display 'x.", "A quote is never closed."],
    ["a. exec sql commit.", "EXEC has no END-EXEC."],
    ["a. exit. what is this.", "This starts no statement."],
    ["<<<<<<< HEAD", "It has conflict markers."],
  ])("%s is read in part, and what follows is still read", async (code, message) => {
    const graph = await inOne(`${code}\n.\nb. perform c.\nc. exit.`);
    expect(graph.files).toMatchObject([{ status: "partial", problems: [{ line: 8, message }] }]);
    expect(arrows(graph, "call")).toEqual(["B -> C"]);
  });
});

test("a verb that only some compilers have may be a name", async () => {
  const graph = await inOne(
    "a. perform reset perform commit move 1 to free.\nrollback.\nreset. exit.\ncommit. exit.",
    "01 free pic 9.",
  );
  expect([...arrows(graph, "call"), ...arrows(graph, "reference")]).toEqual(["A -> RESET", "A -> COMMIT", "A -> FREE"]);
  expect(graph.symbols.map(({ name }) => name)).not.toContain("ROLLBACK");
});

describe("formats", () => {
  const far = `${" ".repeat(11)}DISPLAY 'A TEXT THAT IS LONG ENOUGH TO REACH THE MARGIN OF A CARD' PERFORM B.`;
  test.each([
    ["lines that run past the margin", far, ["A -> B"]],
    ["a remark beyond the margin", `${"           DISPLAY 'A'.".padEnd(73)}PERFORM B SOME DAY.`, []],
    ["a doubled quote on two lines", `           DISPLAY "A"\n      -    ""B" PERFORM B.`, ["A -> B"]],
    ["a debugging line", "      D    PERFORM B.", []],
    [
      "a conditional directive",
      "       >>IF X DEFINED\n           PERFORM B\n       >>END-IF\n           .",
      ["A ~> B"],
    ],
  ])("%s", async (_, line, calls) => {
    const text = `       PROGRAM-ID. P.\n       PROCEDURE DIVISION.\n       A.\n${line}\n       B.\n`;
    const graph = await graphOf({ "P.cbl": text });
    expect([graph.files[0].status, arrows(graph, "call")]).toEqual(["parsed", calls]);
  });

  test("debugging lines count in debugging mode", async () => {
    const lines = ["PROGRAM-ID. P.", "SOURCE-COMPUTER. X WITH DEBUGGING MODE.", "PROCEDURE DIVISION.", "A."];
    const text = `${lines.map((line) => `000000 ${line}\n`).join("")}000000D    PERFORM A.`;
    expect(arrows(await graphOf({ "P.cbl": text }), "call")).toEqual(["A -> A"]);
  });

  test("the config names members with no extension, and other extensions need COBOL beside them", async () => {
    const graph = await graphOf({
      "archatlas.yml": "languages: { cobol: [src, '**/*.ws'], jcl: [jobs, lost] }",
      "src/PAY": "       PROGRAM-ID. PAY.\n       COPY RATES.",
      "src/README.md": "",
      "lib/RATES.ws": "       01 RATE PIC 9.",
      "jobs/RUN": "//RUN JOB\n//S EXEC PGM=PAY",
      "other/LICENSE": "",
      "song.csd": "<CsoundSynthesizer>",
    });
    expect(graph.files.map(({ path, language }) => `${path} ${language}`)).toEqual([
      "jobs/RUN jcl",
      "lib/RATES.ws cobol",
      "src/PAY cobol",
    ]);
    expect([...arrows(graph, "import"), ...arrows(graph, "call")]).toEqual([
      "src/PAY -> lib/RATES.ws",
      "jobs/RUN -> PAY",
    ]);
    expect(graph.warnings.map(({ message }) => message)).toEqual(['The jcl pattern "lost" matches no file.']);
  });
});

describe("replacing", () => {
  test.each([
    ["01 :t:-a pic x.", "==:t:== by ==ws==", "ws-a"],
    ["01 a-(t)-b pic x.", "==(t)== by ==ws==", "a-ws-b"],
    ["01 :t:a pic x.", "==:t:== by ====", "a"],
    ["01 old pic x.", "old by new", "new"],
    ["01 x-a pic x.", "leading ==x-== by ==y-==", "y-a"],
    ["01 a-in pic x.", "trailing ==-in== by ==-out==", "a-out"],
    ["01 old-a pic x.", "old by new", "old-a"],
    ["01 a pic x.", "a by b b by c", "b"],
    ["01 old pic x.", "==01 old== by ==01 new==", "new"],
  ])("%s with %s declares %s", async (entry, phrase, name) => {
    const { edges, symbols } = await graphOf({
      "c.cpy": entry,
      "p.cob": program(`display ${name}.`, `copy c replacing ${phrase}.`),
    });
    expect(edges.filter(({ access }) => access).map(({ to }) => to)).toEqual([symbols[0].id]);
  });

  test("REPLACING reaches nested copybooks, and REPLACE holds until it is turned off", async () => {
    const graph = await graphOf({
      "outer.cpy": "copy inner.",
      "inner.cpy": "perform x.",
      "p.cob": program(`a. copy outer replacing x by b.
        replace ==x== by ==c==. perform x. replace off. perform x.
        b. exit. c. exit. x. exit.`),
    });
    expect(arrows(graph, "call")).toEqual(["A -> B", "A -> C", "A -> X"]);
  });

  test("what an inner REPLACING has put in stays as it is", async () => {
    const files = { "outer.cpy": "copy inner replacing x by a.", "inner.cpy": "perform x." };
    const graph = await graphOf({ ...files, "p.cob": program("a. copy outer replacing a by b.\nb. exit.") });
    expect(arrows(graph, "call")).toEqual(["A -> A"]);
  });

  test("a name in a shared paragraph that means another thing in each program is only possible", async () => {
    expect(arrows(await graphOf(LIBRARY), "call").filter((each) => each.startsWith("LOG-IT"))).toEqual([
      "LOG-IT ~> LOG-FAILED",
      "LOG-IT ~> LOG-FAILED",
    ]);
  });
});

describe("data items", () => {
  const DATA = "01 a pic 9.\n01 b pic 9.\n01 c pic 9.\n 88 ok value 1.\n01 g.\n 05 n pic 9.\n01 h.\n 05 n pic 9.";
  test.each([
    ["move a to b c", "reads A, sets B, sets C"],
    ["move 1 to b (a)", "sets B, reads A"],
    ["add a to b", "reads A, reads B, sets B"],
    ["add a to b giving c", "reads A, reads B, sets C"],
    ["divide a by 2 giving b remainder c", "reads A, sets B, sets C"],
    ["compute a rounded = (b + 1) * function mod(c, 2)", "sets A, reads B, reads C"],
    ["if (a > 1) and b (c) = 2 continue", "branches A, branches B, reads C"],
    ["if ok continue", "branches OK, branches C"],
    ["set ok to true", "sets OK, sets C"],
    ["evaluate a when b continue", "branches A, branches B"],
    ["perform varying a from b by 1 until c > 1 continue end-perform", "sets A, reads B, branches C"],
    ["string a delimited by size into b", "reads A, sets B"],
    ["inspect a tallying b for all c", "reads A, reads B, sets B, reads C"],
    ["call 'x' using a by content b returning c", "passes A, reads B, sets C"],
    ["initialize n of h", "sets H.N"],
    ["display 'a' length of b", "reads B"],
    ["exec sql select a into :b:c from t where c = :g.n end-exec", "sets B, sets C, reads G.N"],
    ["exec cics read file('f') into(a) ridfld(b) resp(c) end-exec", "sets A, reads B, sets C"],
  ])("%s", async (statement, expected) => {
    const { edges, files } = await inOne(`${statement}.`, DATA);
    expect(files[0].status).toBe("parsed");
    const accesses = edges
      .filter(({ access }) => access)
      .map(({ access, to }) => `${access} ${to.slice(8).replace("C.OK", "OK")}`);
    expect(accesses.join(", ")).toBe(expected);
  });

  test("an ambiguous name is possible, and a nested program sees only GLOBAL items", async () => {
    const nested = "program-id. q.\nprocedure division.\ndisplay a shared.\nend program q.\nend program p.";
    const graph = await inOne(`display n.\n${nested}`, `${DATA}\n01 shared pic 9 global.`);
    expect(arrows(graph, "reference")).toEqual(["P ~> N", "P ~> N", "Q -> SHARED"]);
  });
});

describe("falling through", () => {
  test.each([
    ["from the top", "a. display 1. b. display 2.", "A -> B"],
    ["not out of a performed paragraph", "a. perform b. goback. b. display 1. c. display 2.", ""],
    ["within a range", "a. perform b thru c. goback. b. display 1. c. exit. d. exit.", "B -> C"],
    ["within a section", "a. perform s. goback. s section. b. display 1. c. exit. t section.", "S -> B, B -> C"],
    ["not past GO TO", "a. go to c. b. exit. c. exit. d. exit.", "C -> D"],
    ["past one that depends", "a. go to c depending on x. b. stop run. c. stop run.", "A -> B"],
    ["past a conditional end", "a. if x goback. b. exit.", "A -> B"],
    ["not if both branches end", "a. if x goback else stop run end-if. b. exit.", ""],
    ["not if every case ends", "a. evaluate x when 1 when 2 goback when other goback. b. exit.", ""],
    ["if a case is missing", "a. evaluate x when 1 goback when 2 goback. b. exit.", "A -> B"],
    ["past AT END", "a. read f at end goback. b. exit.", "A -> B"],
    ["not after END-READ", "a. read f at end continue end-read goback. b. exit.", ""],
    ["by NEXT SENTENCE", "a. if x next sentence else goback. b. exit.", "A -> B"],
    ["by EXIT PARAGRAPH", "a. if x exit paragraph end-if goback. b. exit.", "A -> B"],
    ["not after performing what never returns", "a. perform b. b. exec cics return end-exec. c. exit.", ""],
    [
      "not after a jump to an outer range's end",
      "a. perform b thru c. goback. b. perform e. c. exit. d. exit. e. go to c.",
      "",
    ],
  ])("%s", async (_, code, expected) => {
    const graph = await inOne(code, "01 x pic 9.");
    expect(graph.files[0].status).toBe("parsed");
    expect(arrows(graph, "flow").join(", ")).toBe(["P -> A", expected].filter(Boolean).join(", "));
  });

  test("is only possible past a copybook that is missing", async () => {
    expect(arrows(await inOne("a. copy gone.\nb. exit."), "flow")).toEqual(["P -> A", "A ~> B"]);
  });

  test("handlers, declaratives and ALTER are possible transfers of control", async () => {
    const graph = await inOne(`declaratives. d section. use after error procedure on input. end declaratives.
      m section. a. exec cics handle condition notfnd(c) end-exec alter b to proceed to e.
      b. go to c. c. goback. e. goback.`);
    expect(arrows(graph, "call")).toEqual(["A ~> C", "A ~> E", "B -> C"]);
    expect(arrows(graph, "flow").sort()).toEqual(["A -> B", "B ~> E", "M -> A", "P -> M", "P ~> D"]);
  });
});

describe("calls through data items", () => {
  const MENU = `01 menu.\n 05 pic 99 value 1.\n 05 pic x(4) value 'one'.\n 05 pic 99 value 2.\n 05 pic x(4) value 'two'.
01 redefines menu.\n 05 choice occurs 2.\n  10 num pic 99.\n  10 target pic x(4).`;
  test.each([
    ["its value", "call x", "ONE"],
    ["each MOVE", "call x. b. move 'two' to y. move y to x", "ONE TWO"],
    ["the MOVE just before", "move 'two' to x if y = 1 call x", "TWO"],
    ["not a MOVE in another branch alone", "if y = 1 move 'two' to x end-if call x", "ONE TWO"],
    ["a condition's value", "set is-two to true call x", "TWO"],
    ["a table of names", "call target (1)", "ONE TWO"],
    ["and says that it may be any other", "call x. b. accept x", "ONE ?"],
  ])("lead to %s", async (_, code, expected) => {
    const data = `01 x pic x(4) value 'one'.\n 88 is-two value 'two'.\n01 y pic x(4).\n${MENU}`;
    const graph = await graphOf({ "p.cob": program(`a. ${code}.`, data), ...others("one", "two", "x") });
    expect(arrows(graph, "call")).toEqual(expected.split(" ").map((to) => (to === "?" ? "A ?> x" : `A ~> ${to}`)));
  });
});

test("programs of one name are each possible, a test's stand-in does not count, and system programs are external", async () => {
  const [twin, real] = [others("twin")["others.cob"], others("real")["others.cob"]];
  const graph = await graphOf({
    "p.cob": program("call 'twin' call 'real' call 'CEEDAYS' call 'lost' display function half(1) function trim(1)."),
    "a/twin.cob": twin,
    "b/twin.cob": twin,
    "real.cob": real,
    "tests/real.cob": real,
    "half.cob": "function-id. half.\nend function half.",
  });
  expect(arrows(graph, "call")).toEqual([
    "P ~> TWIN",
    "P ~> TWIN",
    "P -> REAL",
    "P -> [CEEDAYS]",
    "P ?> LOST",
    "P -> HALF",
  ]);
});

test("a program whose address is taken is referred to, and may be called through the pointer", async () => {
  const graph = await graphOf({
    "p.cob": program("set f to entry 'one' call f.", "01 f usage program-pointer."),
    ...others("one"),
  });
  expect([arrows(graph, "reference")[0], ...arrows(graph, "call")]).toEqual(["P -> ONE", "P ~> ONE"]);
  expect(graph.entrySignals.map(({ file }) => file)).toEqual(["p.cob"]);
});

describe("files and tables", () => {
  const FILES = `select a assign to ut-s-apples. select b assign to "pears.dat" file status is st.
    select c assign to path. select w assign to sortwk.`;
  const DATA =
    "fd a.\n01 a-rec pic x.\nfd b.\n01 b-rec pic x.\nsd w.\n01 w-rec pic x.\nlinkage section.\n01 path pic x.\n01 st pic xx.";
  test.each([
    ["open input a output b read a write b-rec", ["P reads APPLES", "P writes pears.dat"]],
    ["open i-o a close a", []],
    ["open output a", ["P writes APPLES"]],
    ["rewrite a-rec start b", ["P reads pears.dat", "P writes APPLES"]],
    ["sort w on ascending key w-rec using a giving b", ["P reads APPLES", "P writes pears.dat"]],
    ["exec sql delete from s.t -- it's from u\n where k = :st-from-x end-exec", ["P writes S.T"]],
    ["exec sql select 1 into :st from sysibm.sysdummy1 end-exec", []],
    [
      "exec cics writeq ts queue('q') end-exec exec cics readq td queue('r') end-exec",
      ["P listens r", "P publishes q"],
    ],
  ])("%s", async (code, expected) => {
    expect(touches(await inOne(`${code}.`, DATA, FILES))).toEqual(expected);
  });

  test("what only the running program knows is an unmatched use", async () => {
    const code = "read c exec sql prepare s from :path end-exec exec cics read file(path) end-exec.";
    expect((await inOne(code, DATA, FILES)).looseEnds.map(({ text }) => text)).toEqual(["PREPARE", "c", "path"]);
  });

  test("READ sets the record and the status", async () => {
    const { edges } = await inOne("read b.", DATA, FILES);
    expect(edges.map(({ access, to }) => `${access} ${short(to)}`)).toEqual(["sets B-REC", "sets ST"]);
  });

  test("a declared table has its columns, and a copied cursor is read where it is fetched", async () => {
    const graph = await graphOf({
      "t.dcl":
        "exec sql declare shop.pots table (id integer not null, size decimal(4, 1)) end-exec.\nexec sql declare all-pots cursor with hold for select id from shop.pots end-exec.",
      "p.cob": program(
        "a. exec sql fetch next from all-pots into :x end-exec.\nb. exec sql close all-pots end-exec.",
        "exec sql include t end-exec.",
      ),
    });
    expect(touches(graph)).toEqual(["A reads SHOP.POTS"]);
    expect(graph.entities.find(({ kind }) => kind === "table").columns).toMatchObject([
      { name: "ID", nullable: false, file: "t.dcl" },
      { name: "SIZE" },
    ]);
  });
});

test("an application has its entry points, and the data that joins its parts", async () => {
  const graph = await graphOf(LIBRARY);
  expect(graph.roles.map(({ label = "job", target }) => `${label}: ${short(target)}`)).toEqual([
    "job: jobs/DEFINE.jcl",
    "transaction LEND: LEND",
    "job: jobs/NIGHT.jcl",
    "job NIGHT.REMIND.GO: REMIND",
  ]);
  expect(touches(graph)).toEqual([
    "SORT reads LIB.LOANS",
    "SORT writes NIGHT.&&SORTED",
    "REMIND reads NIGHT.&&SORTED through NEXT-LOAN",
    "CHARGE writes FINES",
    "RECORD-LOAN writes LIB.LOANS",
    "RECORD-LOAN writes LOANS",
    "NEXT-LOAN reads LOANIN",
  ]);
  expect(graph.entities.filter(({ kind }) => kind === "service")).toHaveLength(1);
});

test("layout, comments, case and sequence numbers change no hash", async () => {
  const text = filesOf(LIBRARY)["src/REMIND.cbl"];
  const hashesOf = async (each) => {
    const { declarations, codeHash, importsHash } = await extract(each);
    return [codeHash, importsHash, ...declarations.map(({ listing }) => listing.signatureHash + listing.bodyHash)];
  };
  const numbered = text.replace(
    /^ {6}(.*)$/gm,
    (_, code) => `000100${code.replace("READ", "read ").padEnd(66)}REMIND01\n      * A remark`,
  );
  expect(await hashesOf(numbered)).toEqual(await hashesOf(text));
  expect(await hashesOf(text.replace("21", "28"))).not.toEqual(await hashesOf(text));
});

test("the parameters that the CICS translator adds do not count as extra arguments", async () => {
  const { edges } = await graphOf({
    "p.cob": program("call 'sub' using dfheiblk dfhcommarea a.\ncall 'sub' using a a a.", "01 a pic x."),
    "sub.cob": "program-id. sub.\ndata division.\nlinkage section.\n01 b pic x.\nprocedure division using b.\ngoback.",
  });
  expect(edges.filter(({ kind }) => kind === "call").map(({ misfit }) => misfit)).toEqual([undefined, true]);
});

test("a program with AS is called by that name", async () => {
  const graph = await graphOf({
    "p.cob": program("call 'fees-v2'.\ncall 'fees'."),
    "fees.cob": 'program-id. fees as "fees-v2" is initial.\nprocedure division.\ngoback.',
  });
  expect(arrows(graph, "call")).toEqual(["P -> FEES", "P ?> FEES"]);
});
