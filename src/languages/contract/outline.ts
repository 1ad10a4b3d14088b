import type { Expr, Import } from "./facts.ts";

export interface OutlinedBinding {
  name: string;
  /** Only where it is an import, an object or nothing. */
  value?: Extract<Expr, { is: "import" | "object" | "nothing" }>;
  /** It holds from some place on. */
  ordered?: boolean;
  /** It stands in a block that may not run. */
  conditional?: boolean;
  /** It declares a part of a class. */
  merges?: boolean;
}

export interface OutlinedScope {
  bindings: OutlinedBinding[];
  hasWildcards?: boolean;
}

/**
 * All that a workspace sees of a file. Every import is resolved again when any outline changes, so it holds no place in
 * the text, and of the optional parts only those that its language asks for.
 */
export interface Outline {
  /** Each has line 0. */
  imports: Import[];
  packageName?: string;
  buildCondition?: string;
  runnable?: boolean;
  isWhole?: boolean;
  importedAs?: string;
  /** The scope that importers see. */
  exported?: OutlinedScope;
  /** Every scope, by its index. */
  scopes?: OutlinedScope[];
  mergeKeys?: string[];
  /** The terms of each of its `conditions`. */
  conditions?: string[][];
  /** It declares nothing for other projects to use. */
  isInternal?: boolean;
  /** How many public static methods it declares. */
  staticMethods?: number;
}
