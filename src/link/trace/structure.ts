import type { Expr, Inline, Use } from "../../languages/contract/facts.ts";
import { append, memoize } from "../../model/collections.ts";
import type { Key } from "../../model/linked.ts";
import { contains } from "../program/inline-functions.ts";
import { type CompilationUnit, codeOwner, type Decl } from "../program/unit.ts";
import { asWritten, isCall } from "./callers.ts";

/**
 * How the uses of one file relate to each other and to its declarations: what decorates what, and what is whose
 * argument.
 */
export class UseStructure {
  readonly decorated = new Map<Use, Decl>();
  readonly argumentOf = new Map<Use, Use>();
  private readonly indexes = new Map<Use, number>();
  /** Each inline function that a call is given, outermost first. */
  private readonly callbacks: { span: Inline; call: Use }[] = [];
  private readonly calls = new Map<number | undefined, Use[]>();

  constructor(private readonly unit: CompilationUnit) {
    const { uses } = unit.facts;
    for (const decl of unit.decls)
      for (const index of decl.declaration.decorators ?? []) this.decorated.set(uses[index] as Use, decl);
    for (const [index, use] of uses.entries()) {
      this.indexes.set(use, index);
      if (isCall(use)) append(this.calls, codeOwner(unit, use.owner), use);
      for (const { value } of [...(use.args ?? []), ...(use.fields ?? [])]) this.noteArgument(value, use);
      if (use.block !== undefined) this.noteArgument({ is: "declaration", declaration: use.block }, use);
    }
    this.callbacks.sort((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
  }

  indexOf(use: Use): number {
    return this.indexes.get(asWritten(use)) ?? -1;
  }

  /** What stands for a call, and for what it hands its callbacks. */
  readonly keysAt = memoize(
    (index: number): Record<"call" | "inside", Key> => ({
      call: { address: `call ${index} ${this.unit.path}` },
      inside: { address: `inside ${index} ${this.unit.path}` },
    }),
  );

  private noteArgument(expr: Expr, call: Use): void {
    const { uses, declarations, scopes } = this.unit.facts;
    if (expr.is === "result") this.argumentOf.set(uses[expr.use] as Use, call);
    else if (expr.is === "declaration") {
      const span = declarations[expr.declaration]?.inline;
      if (span) this.callbacks.push({ span, call });
    } else if ("items" in expr) for (const item of expr.items) this.noteArgument(item, call);
    else if (expr.is === "typed" && expr.of) this.noteArgument(expr.of, call);
    else if (expr.is === "object")
      for (const { value } of scopes[expr.scope]?.bindings ?? []) if (value) this.noteArgument(value, call);
  }

  /** The call whose inline function a use stands in. */
  around(use: Use): Use | undefined {
    return this.callbacks.findLast(({ span, call }) => call !== use && contains(span, use))?.call;
  }

  callsOwnedBy(owner: number | undefined): Use[] {
    return this.calls.get(owner) ?? [];
  }
}
