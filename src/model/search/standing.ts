import { by } from "../collections.ts";
import type { FileRecord, SymbolRecord } from "../graph.ts";
import type { EntityKind } from "../services.ts";
import { GRADES, type SpellingMatch } from "./spelling.ts";

// What is added to a match's score for the thing itself. Of equal matches, the more used comes first. A test falls
// behind all code that
// fits as well, and still comes first where its whole name is typed.

const MOST_FOR_USE = 6;
const TEST = -24;
const GENERATED = -14;
const MEMBER = -2;
const FIELD = -4;

/** Below this, a name is less likely to be meant than a line that holds the typed words in a row. */
export const STRONG_SCORE = GRADES.typo + FIELD;

export const SCREEN_STANDING = MOST_FOR_USE;

export const moduleStanding = ({ test, generated }: Pick<FileRecord, "test" | "generated">, uses: number): number =>
  (test ? TEST : generated ? GENERATED : 0) + Math.min(MOST_FOR_USE, Math.round(Math.log2(1 + uses)));

export const symbolStanding = ({ kind, parent, test }: SymbolRecord, file: FileRecord, uses: number): number =>
  moduleStanding({ test: test || file.test, generated: file.generated }, uses) +
  (kind === "field" ? FIELD : parent === undefined ? 0 : MEMBER);

/** Schemas, packages and settings mostly repeat the name of some code, which says more. */
export const entityStanding = (kind: EntityKind): number => (/^(schema|package|env)$/.test(kind) ? 0 : MOST_FOR_USE);

export const bestFirst = by<SpellingMatch>(({ score }) => -score);
