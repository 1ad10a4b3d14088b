import type { Expr, TypeExpr } from "../contract/facts.ts";

// For languages in which every variable has a declared type, and methods overload.

export const UNKNOWN_TYPE: TypeExpr = { is: "unknown" };

export const CONSTRUCTOR = "<init>";

/** A method and a field may share a name, so a method's is bound with brackets. */
export const methodName = (name: string): string => `${name}()`;

/** A type that comes with the language, such as `int`. It is looked up in no scope. */
export const builtinType = (name: string): TypeExpr => ({ is: "named", name: { is: "name", name, scope: -1 } });

export const declaredType = (declaration: number): TypeExpr => ({
  is: "named",
  name: { is: "declaration", declaration },
});

export const arrayOf = (element: TypeExpr): TypeExpr => ({
  is: "container",
  shape: "list",
  args: [element],
  name: "[]",
});

export const typed = (type: TypeExpr): Expr => ({ is: "typed", type });

export const builtin = (name: string): Expr => typed(builtinType(name));
