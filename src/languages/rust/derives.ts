import type { Binding, Expr, Passing } from "../contract/facts.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { CONSUMING_METHODS } from "./standard.ts";
import { inTypes, type Walker } from "./walker.ts";

/** The provided methods of a standard trait that take `self`. Rust tries them before a type's own methods that borrow it. */
export const consumingMethods = (trait: string, written: Binding[] = []): Binding[] =>
  (CONSUMING_METHODS.get(trait) ?? [])
    .filter((name) => !written.some((each) => each.name === name))
    .map((name) => ({ name, space: "value", receiver: "value" as Passing, type: { is: "builtin" } }));

/** Notes the methods of derived traits that could be mistaken for ones which are written out. */
export function noteDerived(w: Walker, node: SyntaxNode, declaration: number, derived: string[]): void {
  const type: Expr = { is: "declaration", declaration };
  const add = (name: string, members: Binding[]): void => {
    const trait = inTypes({ is: "name", name, scope: w.prelude });
    w.out.facts.implementations?.push({ type, trait, line: w.out.lines.line(node.start), members });
  };
  if (derived.includes("Ord")) add("Ord", consumingMethods("Ord"));
  if (derived.includes("From") || (derived.includes("Error") && w.text(node).includes("#[from]"))) {
    const from = w.out.declare({ name: "from", kind: "function", type: { is: "named", name: type } });
    add("From", [{ name: "from", space: "value", declaration: from }]);
  }
}
