import type { Expr } from "../contract/facts.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { type Definee, selfOf, type Walker } from "./walker.ts";

/** A class variable belongs to the class statement around it, whatever `self` is. */
function classAround(w: Walker): Definee | undefined {
  const declaration = w.context.nesting.at(-1)?.declaration;
  return declaration === undefined ? undefined : { of: { is: "declaration", declaration }, declaration, static: true };
}

/** The class whose instances, or itself, `self` is. */
function homeOfSelf(w: Walker): Definee | undefined {
  const { method, definee } = w.context;
  let { self } = w.context;
  while (self.is === "rebound") self = self.of;
  const home = method ? method.in : typeof definee === "object" ? definee : undefined;
  return home && self.is === "self" ? { ...home, static: self.static ?? false } : undefined;
}

/** Notes a use of `@name` or `@@name`. */
export function readVariable(w: Walker, id: SyntaxNode): Expr {
  const name = w.text(id);
  const around = id.type === "class_variable" ? classAround(w) : undefined;
  const target: Expr = { is: "member", of: around ? selfOf(around) : w.context.self, name };
  w.out.mention("reference", target, name, id.start, w.context.owner);
  return target;
}

export function addVariable(w: Walker, home: Definee, id: SyntaxNode, name: string, value: Expr): void {
  const binding = { name, value };
  w.addMember(home, binding);
  const [key, isImplied] = [`${w.tableOf(home)} ${name}`, !id.type.endsWith("_variable")];
  const first = w.variables.get(key);
  if (!first || (first.isImplied && !isImplied)) w.variables.set(key, { binding, id, home, isImplied });
}

export function assignVariable(w: Walker, id: SyntaxNode, value: Expr): void {
  const home = id.type === "class_variable" ? classAround(w) : homeOfSelf(w);
  if (home) addVariable(w, home, id, w.text(id), value);
  else w.out.writeMember(w.text(id));
}

/** Lists each variable where its class first assigns it. The value belongs to the method that gives it. */
export function declareVariables(w: Walker): void {
  for (const { binding, id, home } of w.variables.values()) {
    if (!w.out.facts.declarations[home.declaration ?? -1]?.listing) continue;
    const { name } = binding;
    const listing = {
      ...w.listing(id, id, { signature: name }, []),
      parent: home.declaration,
      doc: undefined,
      exported: false,
      tag: home.static ? "static" : undefined,
    };
    binding.declaration = w.out.declare({ name, kind: "field", assigned: true, listing });
  }
}
