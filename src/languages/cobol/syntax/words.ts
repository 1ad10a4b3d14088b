import { words } from "../../shared/tables.ts";
import type { Token } from "../text/tokens.ts";

export const VERBS = new Set(
  words(`ACCEPT ADD ALLOCATE ALTER CALL CANCEL CLOSE COMPUTE CONTINUE DELETE DISPLAY DIVIDE ENTRY EVALUATE EXEC EXHIBIT
    EXIT FREE GENERATE GO GOBACK IF INITIALIZE INITIALISE INITIATE INSPECT INVOKE JSON MERGE MOVE MULTIPLY OPEN PERFORM
    READ READY RELEASE RESET RETURN REWRITE SEARCH SET SORT START STOP STRING SUBTRACT SUPPRESS TERMINATE TRANSFORM UNLOCK
    UNSTRING USE WRITE XML`),
);

/** Verbs of some compilers, which others allow as names. */
export const RARE_VERBS = new Set(words("COMMIT ROLLBACK RAISE EXAMINE SERVICE SEND RECEIVE ENABLE DISABLE PURGE"));

const OF_SOME_COMPILERS =
  /^(ALLOCATE|EXHIBIT|FREE|GENERATE|INITIALISE|INITIATE|INVOKE|JSON|READY|RESET|TERMINATE|TRANSFORM|UNLOCK|XML)$/;

/** The verbs that a text uses as names, as it may with a compiler that lacks them. */
export function verbsUsedAsNames(tokens: Token[]): Set<string> {
  const names = new Set<string>();
  for (const [at, { kind, word }] of tokens.entries()) {
    if (kind !== "word" || !(VERBS.has(word) || RARE_VERBS.has(word))) continue;
    const [before, after] = [tokens[at - 1], tokens[at + 1]?.word];
    const isDeclared =
      before?.kind === "period"
        ? after === "." || after === "SECTION"
        : before?.kind === "number" && tokens[at - 2]?.kind === "period";
    // These are whole statements, so only a `PERFORM` shows them to be paragraphs.
    if (
      /^(COMMIT|ROLLBACK)$/.test(word)
        ? before?.word === "PERFORM"
        : isDeclared && (RARE_VERBS.has(word) || OF_SOME_COMPILERS.test(word))
    )
      names.add(word);
  }
  return names;
}

/** `END-IF` closes an `IF`, but `END-OF-FILE` is a name. */
export const closedBy = (word: string): string | undefined =>
  word.startsWith("END-") && VERBS.has(word.slice(4)) ? word.slice(4) : undefined;

/** The reserved words that stand among operands. Any other word is looked up as a name. */
export const KEYWORDS = new Set(
  words(`ADDRESS ADVANCING AFTER ALL ALPHABETIC ALPHABETIC-LOWER ALPHABETIC-UPPER ALPHANUMERIC ALSO AND ANY ARE ASCENDING
    AT BEFORE BY CHARACTER CHARACTERS CONTENT CONVERTING CORR CORRESPONDING COUNT DATA DATE DAY DELIMITED DELIMITER
    DEPENDING DESCENDING DOWN DUPLICATES END EQUAL ERROR EXTEND FALSE FIRST FOR FROM FUNCTION GIVING GREATER HIGH-VALUE
    HIGH-VALUES I-O IN INITIAL INPUT INTO IS KEY LEADING LENGTH LESS LINE LINES LOCK LOW-VALUE LOW-VALUES NEGATIVE NEXT NO
    NOT NULL NULLS NUMERIC OF OFF OMITTED ON OR ORDER OTHER OUTPUT PAGE POINTER POSITIVE PROCEDURE PROGRAM QUOTE QUOTES
    RECORD REFERENCE REMAINDER REPLACING RETURN-CODE RETURNING ROUNDED RUN SIZE SPACE SPACES TALLYING TEST THAN THEN
    THROUGH THRU TIME TIMES TO TRAILING TRUE UNTIL UP UPON USING VALUE VARYING WITH ZERO ZEROES ZEROS
    ENTRY EXIT PERFORM REEL REMOVAL REVERSED REWIND SHARING MODE UNIT`),
);

export const isFigurative = (word: string): boolean => /^(SPACES?|ZERO(E?S)?|(LOW|HIGH)-VALUES?|NULLS?)$/.test(word);
