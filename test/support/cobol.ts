import { run } from "../store/memory.ts";
import { filesOf } from "./repository.ts";

export const graphOf = async (files) => (await run(typeof files === "string" ? filesOf(files) : files)).graph;

/** A program `P` in free format. */
export const program = (code, data = "", files = "") =>
  `program-id. p.\nenvironment division.\n${files}\ndata division.\nworking-storage section.\n${data}\nprocedure division.\n${code}\n`;

const ARROWS = { certain: "->", possible: "~>", unresolved: "?>" };

/** A symbol by its own name, and a file by its path. */
export const short = (id) => (id.includes("#") ? id.replace(/^.*[#.]/, "") : id);

/** The edges of one kind: `->` is certain, `~>` possible and `?>` unresolved; the system's programs are in brackets. */
export const arrows = ({ edges }, kind) =>
  edges
    .filter((edge) => edge.kind === kind)
    .map(
      ({ from, to, certainty, scope }) =>
        `${short(from)} ${ARROWS[certainty]} ${scope === "external" ? `[${to}]` : short(to)}`,
    );

/** What code does to tables and queues. `~` marks what rests on a fallback. */
export const touches = ({ relations, entities }) =>
  relations
    .filter(({ codeFile }) => codeFile)
    .map(({ from, kind, to, grounding, through }) => {
      const name = entities.find(({ id }) => id === to).name;
      const doubt = grounding.evidence.fallbacksApplied ? "~" : "";
      return `${short(from)} ${doubt}${kind} ${name}${through ? ` through ${through.map(short)}` : ""}`;
    });

/** An application whose programs, copybooks, jobs and definitions all rest on each other. */
export const LIBRARY = `
  === src/LEND.cbl
         IDENTIFICATION DIVISION.
         PROGRAM-ID. LEND.
        * Lends a book at the desk.
         DATA DIVISION.
         WORKING-STORAGE SECTION.
         COPY LOAN REPLACING ==:TAG:== BY ==WS==.
         01 WS-NEXT PIC X(8) VALUE 'FINES'.
         PROCEDURE DIVISION.
         MAIN-LINE.
             PERFORM RECORD-LOAN THRU RECORD-EXIT
             IF WS-OVERDUE CALL WS-NEXT USING WS-LOAN END-IF
             EXEC CICS RETURN TRANSID('LEND') END-EXEC.
         RECORD-LOAN.
             MOVE 21 TO WS-DAYS
             EXEC CICS WRITE FILE('LOANS') FROM(WS-LOAN) END-EXEC
             PERFORM LOG-IT.
         RECORD-EXIT.
             EXIT.
         COPY LOGGING.
         LOG-FAILED.
             EXEC CICS ABEND ABCODE('LOG1') END-EXEC.
  === src/REMIND.cbl
         IDENTIFICATION DIVISION.
         PROGRAM-ID. REMIND.
         ENVIRONMENT DIVISION.
         INPUT-OUTPUT SECTION.
         FILE-CONTROL.
             SELECT LOAN-FILE ASSIGN TO LOANIN.
         DATA DIVISION.
         FILE SECTION.
         FD LOAN-FILE.
         COPY LOAN REPLACING ==:TAG:== BY ==IN==.
         PROCEDURE DIVISION.
         START-UP.
             OPEN INPUT LOAN-FILE.
         NEXT-LOAN.
             READ LOAN-FILE AT END GOBACK END-READ
             IF IN-DAYS > 21 CALL 'FINES' USING IN-LOAN END-IF
             PERFORM LOG-IT
             GO TO NEXT-LOAN.
         COPY LOGGING.
         LOG-FAILED.
             STOP RUN.
  === src/FINES.cbl
         IDENTIFICATION DIVISION.
         PROGRAM-ID. FINES.
         DATA DIVISION.
         LINKAGE SECTION.
         COPY LOAN REPLACING ==:TAG:== BY ==LK==.
         PROCEDURE DIVISION USING LK-LOAN.
         CHARGE.
             EXEC SQL INSERT INTO FINES VALUES (:LK-READER) END-EXEC
             GOBACK.
  === copy/LOAN.cpy
         01 :TAG:-LOAN.
            05 :TAG:-READER PIC X(8).
            05 :TAG:-DAYS   PIC 999.
               88 :TAG:-OVERDUE VALUE 22 THRU 999.
  === copy/LOGGING.cpy
         LOG-IT.
             DISPLAY 'DONE' ON EXCEPTION PERFORM LOG-FAILED.
  === jobs/NIGHT.jcl
  //NIGHT  JOB (1)
  //SORT   EXEC PGM=SORT
  //SORTIN  DD DSN=LIB.LOANS,DISP=SHR
  //SORTOUT DD DSN=&&SORTED,DISP=(NEW,PASS)
  //REMIND EXEC MAILING,FROM=&&SORTED
  === jobs/MAILING.jcl
  //MAILING PROC FROM=NULLFILE
  //GO     EXEC PGM=REMIND
  //LOANIN DD DSN=&FROM,DISP=OLD
  === jobs/DEFINE.jcl
  //DEFINE JOB (1)
  //CSD    EXEC PGM=DFHCSDUP
  //SYSIN  DD *
   DEFINE TRANSACTION(LEND) GROUP(LIB) PROGRAM(LEND)
   DEFINE FILE(LOANS) GROUP(LIB)
          DSNAME(LIB.LOANS)
  `;
