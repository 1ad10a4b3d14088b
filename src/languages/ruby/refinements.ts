import type { Expr } from "../contract/facts.ts";
import { either, NOTHING } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { declareClass, defineeOf, inClassBody } from "./constants.ts";
import { type Definee, selfOf, type Walker } from "./walker.ts";

// A refinement replaces methods only below a `using` of its module. For each such method, the module gets a hidden
// constant that holds an object with the method. A call looks that constant up in the modules that are in use.

const offerOf = (method: string): string => `refined ${method}`;

/** Reads `refine(String) do … end` in a module's body. */
export function readRefinement(w: Walker, home: Definee, block: SyntaxNode): void {
  const [declaration, body] = [declareClass(w, { name: "", kind: "namespace" }), child(block, "body")];
  inClassBody(w, defineeOf(declaration), body, w.context.locals);
  const value = selfOf(defineeOf(declaration));
  for (const method of body?.children.filter(({ type }) => type === "method") ?? [])
    w.addMember({ ...home, static: true }, { name: offerOf(w.text(child(method, "name"))), value });
}

/** Brings a module's refinements in for the rest of the file or class. */
export function openRefinements(w: Walker, module: Expr): void {
  const { refinements } = w.context;
  const base = refinements?.base ?? w.out.scope("block");
  const scope = w.out.scope("block", refinements?.scope ?? base);
  w.out.scopeAt(scope).opens = module;
  w.context = { ...w.context, refinements: { base, scope } };
}

/** What a call's receiver may be, counting a refinement that is in use and has its method. */
export function refined(w: Walker, receiver: Expr, method: string): Expr {
  const [{ refinements }, name] = [w.context, offerOf(method)];
  if (!refinements) return receiver;
  if (!w.out.find(refinements.base, name)) w.out.bind(refinements.base, { name, value: NOTHING });
  return either([receiver, { is: "name", name, scope: refinements.scope }]);
}
