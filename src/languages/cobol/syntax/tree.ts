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
export type Operand = Name;

/** Positions among the parsed tokens. `end` is past the last. */
export interface Extent {
  start: number;
  end: number;
}

export interface Item extends Extent {
  /** Absent for a `FILLER`. */
  name?: Token;
  level: number;
  parent?: Item;
  children: Item[];
  /** Past the period of its own entry. */
  entryEnd: number;
  valueClause?: Extent;
  values: Token[];
  picture?: string;
  usage?: string;
  occurs?: number;
  redefines?: Item;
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
  /** `assigned` is said to be a data item, or said not to be one. */
  isDynamic?: boolean;
  status?: Name;
}

export type Mode = "reads" | "writes";

/** Nesting is flattened into `open`, `branch` and `close`. */
export type Control =
  | { is: "open"; loops?: boolean }
  /** With `exhaustive`, one of its branches always runs. */
  | { is: "close"; exhaustive: boolean }
  | { is: "branch" | "period" | "next sentence" | "exit paragraph" | "exit section" | "stop" | "entry" };

/** What statements do, in their order. */
export type Action =
  | { is: "data"; name: Name; access: Access; from?: Operand | "constant" }
  | { is: "perform"; first: Name; last?: Name }
  | { is: "jump"; to: Name; isHandler?: boolean }
  | { is: "alter"; paragraph: Name; to: Name }
  | { is: "call"; of: "program" | "function" | "transaction" | "address"; operand: Operand; argumentCount?: number }
  | { is: "file"; name: Name; mode?: Mode; byRecord?: boolean; fills?: boolean; empties?: boolean }
  | { is: "resource"; kind: "cics file" | "queue"; mode: Mode; operand: Operand }
  | { is: "sql"; tokens: Token[] }
  | Control;

/** A paragraph; or the statements that stand directly under a section's or the division's header. */
export interface Procedure extends Extent {
  kind: "program" | "section" | "paragraph";
  name?: Token;
  section?: Procedure;
  actions: Action[];
  /** It stands among the declaratives, which run only when their event occurs. */
  isDeclarative: boolean;
  /** Some of its text is in a copybook that is not at hand. */
  hasGap?: boolean;
  effects: Set<BehaviourKind>;
  assignments: number;
  abends: Token[];
}

export interface Parameter {
  name: Token;
  optional: boolean;
}

export interface Program extends Extent {
  /** Absent for the text of a copybook. */
  name?: Token;
  /** The name after `AS`, by which other programs call it. */
  externalName?: Token;
  parent?: Program;
  isCommon: boolean;
  isFunction: boolean;
  parameters: Parameter[];
  /** The names that `ENTRY` gives it besides. */
  entries: { name: Token; parameters: Parameter[] }[];
  items: Item[];
  files: FileControl[];
  /** The files that only sorting uses. */
  sortFiles: Set<string>;
  /** The first stands for the program itself. */
  procedures: [Procedure, ...Procedure[]];
  /** Where it hands the terminal back to CICS, for a transaction to go on with. */
  converses?: Token;
}

export interface Parsed {
  programs: Program[];
  problems: Problem[];
  idioms: [idiom: string, line: number][];
}
