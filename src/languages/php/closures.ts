import type { Expr, Use } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { Self, Walker } from "./walker.ts";

// A closure's `$this` is the object that it was written in, until `bind`, `bindTo` or `call` gives it another.

function selvesOf(w: Walker, closure: Expr | undefined): Self[] | undefined {
  const made = closure?.is === "typed" ? closure.of : undefined;
  return made?.is === "declaration" ? w.closures.get(made.declaration) : undefined;
}

/** A closure that is bound where it is written never runs on its own object; one in a variable still may. */
function bind(w: Walker, closure: Expr, host: Expr, isSure: boolean): void {
  const inPlace = selvesOf(w, closure);
  const held = closure.is === "name" ? (w.out.find(closure.scope, closure.name)?.bindings ?? []) : [];
  const inVariable = held.flatMap(({ value }) => selvesOf(w, value) ?? []);
  for (const { expr, isClass } of inPlace ?? inVariable)
    expr.of = isClass ? [...expr.of, UNKNOWN] : inPlace ? [host] : [...expr.of, host, UNKNOWN];
  if (inPlace || inVariable.length > 0) return;
  if (closure.is === "name") w.context.rebinds?.push(host);
  w.rebindsKeptClosure ||= isSure && closure.is !== "name";
}

/** Notes what a call does to the closures that it is given, or is made on. `scope` is what stands before its `::`. */
export function noteBinding(w: Walker, index: number, scope: string): void {
  const { target, name, args = [] } = w.out.facts.uses[index] as Use;
  const [first = UNKNOWN, second = UNKNOWN] = args.map(({ value }) => value);
  const method = target.is === "member" ? name.toLowerCase() : "";
  if (method === "bind" && /^\\?closure$/i.test(scope)) bind(w, first, second, true);
  else if (target.is === "member" && !scope && /^(bindto|call)$/.test(method))
    bind(w, target.of, first, method !== "call");
  // Laravel and Carbon run a macro on the object that it is called on.
  else if (method === "macro" && selvesOf(w, second)) bind(w, second, UNKNOWN, true);
  for (const { expr, isClass } of args.flatMap(({ value }) => selvesOf(w, value) ?? []))
    if (!isClass)
      expr.of = expr.of.map((of) => (of.is === "self" || of.is === "rebound" ? { is: "rebound", use: index, of } : of));
}

/** In a file that binds some kept closure, that may be one that any of its functions was given. */
export function settleRebinding(w: Walker): void {
  for (const declaration of w.rebindsKeptClosure ? w.out.facts.declarations : [])
    if (declaration.parameters?.length) declaration.rebinds = [...(declaration.rebinds ?? []), UNKNOWN];
}
