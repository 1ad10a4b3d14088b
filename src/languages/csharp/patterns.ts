import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { builtin, typed, UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { valueIn } from "./code.ts";
import { bindVariable } from "./fields.ts";
import { mentionMember } from "./objects.ts";
import { typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

/** Walks the rest of a node as patterns for the value that it starts with. */
function matching(w: Walker, node: SyntaxNode): void {
  const isThis = node.tokens.includes("this");
  const matched = valueIn(w, node, isThis ? undefined : node.children[0]);
  w.within({ matched }, () => {
    for (const each of node.children.slice(isThis ? 0 : 1)) w.visit(each);
  });
}

/** A pattern's, a `catch`'s or an `out` argument's variable. */
function declaration(w: Walker, node: SyntaxNode): Expr {
  const type = typeOf(w, child(node, "type"));
  const given = node.type === "declaration_expression" ? w.context.expected : undefined;
  const matched = node.type.endsWith("pattern") && type.is === "unknown" ? w.context.matched : undefined;
  bindVariable(w, child(node, "name"), type, given ?? matched);
  w.within({ matched: matched ?? typed(type) }, () => {
    for (const each of node.children) if (!each.field) w.visit(each);
  });
  return typed(type);
}

/** The member that `A` or `A.B` names in a property pattern. */
export function memberAt(w: Walker, of: Expr, path: SyntaxNode): Expr {
  const [before, id] = [child(path, "expression"), child(path, "name")];
  return before && id ? mentionMember(w, memberAt(w, of, before), id) : mentionMember(w, of, path);
}

function subpattern(w: Walker, { children }: SyntaxNode): void {
  const [path, pattern] = [children.at(-2), children.at(-1)];
  w.within({ matched: path && memberAt(w, w.context.matched ?? UNKNOWN, path) }, () => w.visit(pattern));
}

const inParts = (w: Walker, node: SyntaxNode): void => w.within({ matched: undefined }, () => w.visitChildren(node));

export const patternHandlers: Handlers = {
  is_pattern_expression: (w, node) => {
    matching(w, node);
    return builtin("bool");
  },
  switch_expression: matching,
  switch_statement: matching,
  declaration_expression: declaration,
  declaration_pattern: declaration,
  recursive_pattern: declaration,
  catch_declaration: declaration,
  var_pattern: (w, node) =>
    bindVariable(
      w,
      child(node, "name") ?? childOfType(node, "parenthesized_variable_designation"),
      UNKNOWN_TYPE,
      w.context.matched,
    ),
  subpattern,
  positional_pattern_clause: inParts,
  list_pattern: inParts,
};
