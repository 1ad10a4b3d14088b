import type { Span } from "../../shared/facts-builder.ts";

/** A piece of script that stands in markup. */
export interface EmbeddedCode extends Span {
  /** The markup that stands in it in turn, as Astro allows. */
  nested?: (Span & { nodes: MarkupNode[] })[];
}

export interface Attribute {
  /** Empty for one that is only code, such as `{...rest}`. */
  name: string;
  at: number;
  /** Without its quotes. */
  value?: Span;
  /** What stands between braces in its value. */
  codes: EmbeddedCode[];
}

export interface Element {
  is: "element";
  name: string;
  at: number;
  attributes: Attribute[];
  children: MarkupNode[];
}

/** One branch of a Svelte block. Its code starts with the `#` or `:`. */
export interface MarkupBranch {
  is: "branch";
  code: EmbeddedCode;
  children: MarkupNode[];
}

export type MarkupNode = Element | MarkupBranch | { is: "code"; code: EmbeddedCode } | ({ is: "text" } & Span);

export type Flavour = "vue" | "svelte" | "astro";

export interface MarkupProblem {
  offset: number;
  message: string;
}
