import type { Expr, Passing, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { invokeAsPattern } from "./macros.ts";
import { mentionPath } from "./paths.ts";
import { fieldOf, inTypes, type Walker } from "./walker.ts";

/** Binds parts by position. Past a `..` the positions are not known. */
function bindPositions(w: Walker, holder: SyntaxNode, at: (position: number) => Expr): void {
  let counted = true;
  let from = child(holder, "type")?.end ?? holder.start;
  let position = 0;
  for (const part of holder.children) {
    if (part.field === "type") continue;
    // A `_` is no node, so the commas tell the position.
    position += w.text({ start: from, end: part.start }).split(",").length - 1;
    from = part.end;
    if (part.type === "remaining_field_pattern") counted = false;
    else bindPattern(w, part, counted ? at(position) : UNKNOWN);
  }
}

/** Binds the variables of a pattern, in the current scope, to the parts of a value. */
export function bindPattern(w: Walker, node: SyntaxNode | undefined, value: Expr, type?: TypeExpr): void {
  if (!node) return;
  const whole: Expr = type ? { is: "typed", type } : value;
  switch (node.type) {
    case "self":
    case "identifier":
    case "shorthand_field_identifier": {
      const name = w.identifier(node);
      // By convention a capital starts a constant or a variant, and never a variable.
      if (/^\p{Lu}/u.test(name)) mentionPath(w, node, "reference");
      else w.out.bind(w.context.scope, { name, space: "value", value: whole });
      return;
    }
    case "scoped_identifier":
      mentionPath(w, node, "reference");
      return;
    case "tuple_pattern":
      if (w.text(node).includes(",")) bindPositions(w, node, (position) => fieldOf(whole, `${position}`));
      else bindPattern(w, node.children[0], whole);
      return;
    case "tuple_struct_pattern": {
      const path = child(node, "type");
      const variant = mentionPath(w, path, "reference");
      const unwraps = /^(Some|Ok)$/.test(w.text(path));
      if (w.text(path) === "Err") bindPositions(w, node, () => UNKNOWN);
      else
        bindPositions(w, node, (at) => (unwraps ? { is: "element", of: whole, unwraps } : fieldOf(variant, `${at}`)));
      return;
    }
    case "struct_pattern": {
      const holder = inTypes(mentionPath(w, child(node, "type"), "type"));
      for (const field of node.children.filter((each) => each.type === "field_pattern")) {
        const name = child(field, "name");
        const target = w.field(holder, name);
        bindPattern(w, child(field, "pattern") ?? name, target);
      }
      return;
    }
    case "slice_pattern":
      for (const part of node.children)
        bindPattern(w, part, w.text(part).endsWith("..") ? whole : { is: "element", of: whole });
      return;
    case "macro_invocation":
      invokeAsPattern(w, node);
      return;
    default:
      for (const part of node.children) if (part.field !== "condition") bindPattern(w, part, whole);
  }
}

/** Notes how a variable that was just bound holds its value. */
export function notePassing(w: Walker, pattern: SyntaxNode | undefined, passing: Passing | undefined): void {
  const isVariable = pattern?.type === "identifier" || pattern?.type === "self";
  const binding = w.out.scopeAt(w.context.scope).bindings.at(-1);
  if (passing && isVariable && binding?.name === w.identifier(pattern)) w.passings.set(binding, passing);
}

export function bindTyped(
  w: Walker,
  pattern: SyntaxNode | undefined,
  type: TypeExpr,
  passing: Passing | undefined,
): void {
  bindPattern(w, pattern, UNKNOWN, type);
  notePassing(w, pattern, passing);
}
