import type { Access, EntryKind, Mismatch } from "../../model/graph.ts";
import type { Statement } from "../../model/linked.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Resolution } from "./adapter.ts";
import type { Facts, Offer } from "./facts.ts";

// In some languages a name means something only once other files' text has been copied in and edited. No expression of
// one file's facts can say that, so their family binds each whole file itself, and the linker keeps the answers.

/** A symbol of a file, or that file. */
export interface SymbolAddress {
  id: string;
  file: string;
}

export interface BoundUse {
  kind: "call" | "reference" | "flow";
  /** `line` counts in its file. */
  from: SymbolAddress;
  line: number;
  /** Where `name` is written, if it is on that line. */
  column?: number;
  name?: string;
  /** An `absent` name is declared nowhere, though all that could declare it was read. Only a call of it is an edge. */
  to: SymbolAddress | { outside: string } | { unresolved: string; absent?: boolean };
  rule: EdgeRule;
  access?: Access;
  mismatch?: Mismatch;
}

export interface BoundEntry {
  target: SymbolAddress;
  kind: EntryKind;
  reason: string;
  seenAt: { file: string; line: number };
  /** It counts only if no other file leads there. */
  unlessCalled?: boolean;
}

/** One file with all that it copies in. */
export interface Bound {
  /** They may stand in any of those files. */
  uses: BoundUse[];
  copied: string[];
  statements: Statement<SymbolAddress>[];
  entries: BoundEntry[];
}

/** What a file does beyond itself. It changes far less often than the file. */
export interface Effects {
  statements: Statement<SymbolAddress>[];
  /** The other files that it calls into. */
  called: string[];
}

export interface BindingSource {
  path: string;
  dialect: string;
  test: boolean;
  facts: Facts;
  text(): string;
  /** By a declaration's index. */
  ids: (string | undefined)[];
  /** One for each import. */
  resolutions: Resolution[];
}

export type Offered = SymbolAddress & Pick<Offer, "detail"> & { test: boolean };

/** A binder's only way to the repository. All that is read through it is noted. */
export interface BindingContext {
  source(path: string): BindingSource | undefined;
  offered(name: string): Offered[];
  /** Only of a file whose own binding asks for no effects. */
  effectsOf(path: string): Effects;
  /** Runs a function once for a file, however many others copy it. */
  perFile<T>(compute: (source: BindingSource) => T, source: BindingSource): T;
}

export type Binder = (source: BindingSource, context: BindingContext) => Bound;
