import type { Binding, Expr } from "../contract/facts.ts";
import { either } from "../shared/facts-builder.ts";
import { conditionOf } from "./conditions.ts";
import { macroKey, STANDARD_MACROS } from "./standard.ts";
import type { Walker } from "./walker.ts";

// A `macro_rules!` macro is in scope by its place in the text, and not by a path: from its definition to the end of its
// block or module, in the modules that are declared meanwhile too.

/** The macros that are in scope so far, the latest first. */
export interface MacroScope {
  name: string;
  declaration: number;
  isConditional: boolean;
  earlier?: MacroScope;
}

/** Brings a macro into scope for all that follows. */
export function defineMacro(w: Walker, binding: Binding & { declaration: number }): void {
  const { name, declaration } = binding;
  const isConditional = conditionOf(w) !== undefined;
  w.macros = { name, declaration, isConditional, earlier: w.macros };
  w.macroNames.add(name);
  if (w.context.items === w.context.module.scope && w.context.module.exposesMacros)
    w.out.bind(0, { ...binding, name: macroKey(name), private: true, until: isConditional ? 0 : undefined });
}

/** The file's own macros that a name may stand for here. Nothing if there are none. */
export function writtenMacro(w: Walker, name: string): Expr | undefined {
  const found: Expr[] = [];
  for (let each = w.macroNames.has(name) ? w.macros : undefined; each; each = each.earlier) {
    if (each.name !== name) continue;
    found.push({ is: "declaration", declaration: each.declaration });
    if (!each.isConditional) return either(found);
  }
  if (found.length === 0) return undefined;
  // A lone conditional macro stands in for a standard one, or for one that other builds import.
  const hasOther = STANDARD_MACROS.has(name) || w.out.find(w.context.scope, name)?.bindings.some((each) => each.alias);
  return either(hasOther ? [...found, importedMacro(w, name)] : found);
}

/** One that `use` brings in, or else one of another file, which only the workspace can find. */
function importedMacro(w: Walker, name: string): Expr {
  if (!w.out.find(w.prelude, name)?.bindings.some(({ space }) => space === "macro"))
    w.out.bind(w.prelude, { name, space: "macro", alias: true, value: w.outer("macro", name) });
  return { is: "name", name, scope: w.context.scope };
}

/** What `name!` stands for here. */
export const macroNamed = (w: Walker, name: string): Expr => ({
  is: "in",
  space: "macro",
  of: writtenMacro(w, name) ?? importedMacro(w, name),
});

/** Walks a block or a module whose macros end with it. */
export function withOwnMacros<T>(w: Walker, walk: () => T): T {
  const outer = w.macros;
  const result = walk();
  w.macros = outer;
  return result;
}
