import type { BehaviourKind } from "../../../model/behaviour.ts";
import type { Access, Problem } from "../../../model/graph.ts";
import type { Token } from "../text/tokens.ts";

/** A name, with what follows `OF` or `IN`, innermost first. */
export interface Name {
  token: Token;
  qualifiers: string[];
  /** Only some of its characters are meant. */
  isPart?: boolean;
}

/** A literal, or the data item that holds a value. */
export type DataOperand = Name;

/** Positions among the parsed tokens. `end` is past the last. */
export interface TokenRange {
  start: number;
  end: number;
}

export interface DataItem extends TokenRange {
  /** Absent for a `FILLER`. */
  name?: Token;
  level: number;
  parent?: DataItem;
  children: DataItem[];
  /** Past the period of its own entry. */
  entryEnd: number;
  valueClause?: TokenRange;
  values: Token[];
  picture?: string;
  usage?: string;
  occurs?: number;
  redefines?: DataItem;
  /** The items that its clauses name. */
  mentions: Name[];
  /** The file whose record it is. */
  file?: string;
  /** Other programs can fill it. */
  isShared: boolean;
  isGlobal: boolean;
}

export interface FileControl {
  name: Token;
  assigned?: Token;
  /** Set where the source states whether `assigned` is a data item. */
  isDynamic?: boolean;
  status?: Name;
}

export type AccessMode = "reads" | "writes";

/** Nesting is flattened into `open`, `branch` and `close`. */
export type Control =
  | { is: "open"; loops?: boolean }
  /** With `exhaustive`, one of its branches always runs. */
  | { is: "close"; exhaustive: boolean }
  | { is: "branch" | "period" | "next sentence" | "exit paragraph" | "exit section" | "stop" | "entry" };

/** What statements do, in their order. */
export type StatementAction =
  | { is: "data"; name: Name; access: Access; from?: DataOperand | "constant" }
  | { is: "perform"; first: Name; last?: Name }
  | { is: "jump"; to: Name; isHandler?: boolean }
  | { is: "alter"; paragraph: Name; to: Name }
  | { is: "call"; of: "program" | "function" | "transaction" | "address"; operand: DataOperand; argumentCount?: number }
  | { is: "file"; name: Name; mode?: AccessMode; byRecord?: boolean; fills?: boolean; empties?: boolean }
  | { is: "resource"; kind: "cics file" | "queue"; mode: AccessMode; operand: DataOperand }
  | { is: "sql"; tokens: Token[] }
  | Control;

/** A paragraph; or the statements that stand directly under a section's or the division's header. */
export interface CobolProcedure extends TokenRange {
  kind: "program" | "section" | "paragraph";
  name?: Token;
  section?: CobolProcedure;
  actions: StatementAction[];
  /** It stands among the declaratives, which run only when their event occurs. */
  isDeclarative: boolean;
  /** Some of its text is in a copybook that is not at hand. */
  hasGap?: boolean;
  effects: Set<BehaviourKind>;
  assignments: number;
  abends: Token[];
}

export interface ProgramParameter {
  name: Token;
  optional: boolean;
}

export interface CobolProgram extends TokenRange {
  /** Absent for the text of a copybook. */
  name?: Token;
  /** The name after `AS`, by which other programs call it. */
  externalName?: Token;
  parent?: CobolProgram;
  isCommon: boolean;
  isFunction: boolean;
  parameters: ProgramParameter[];
  /** The names that `ENTRY` gives it besides. */
  entries: { name: Token; parameters: ProgramParameter[] }[];
  items: DataItem[];
  files: FileControl[];
  /** The files that only sorting uses. */
  sortFiles: Set<string>;
  /** The first stands for the program itself. */
  procedures: [CobolProcedure, ...CobolProcedure[]];
  /** Where it hands the terminal back to CICS, for a transaction to go on with. */
  returnsToTransaction?: Token;
}

export interface ParsedPrograms {
  programs: CobolProgram[];
  problems: Problem[];
  idioms: [idiom: string, line: number][];
}
