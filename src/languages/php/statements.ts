import type { Expr } from "../contract/facts.ts";
import { either, LITERAL, UNKNOWN } from "../shared/facts-builder.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { docType } from "./doc-types.ts";
import { typeOf } from "./functions.ts";
import { textOf } from "./literals.ts";
import { unsettle, whereHolds } from "./variables.ts";
import type { Handlers, Walker } from "./walker.ts";

function assignProperty(w: Walker, target: SyntaxNode, value: Expr): void {
  const member = w.visit(target);
  if (member.is !== "member") return;
  const { type } = w.context;
  const isOwn = /^(\$this|self|static)$/.test(w.text(target.children[0])) && type?.untyped.has(member.name);
  if (type && isOwn) w.out.bind(type.members, { name: member.name, value });
  else w.out.writeMember(member.name);
}

/** Gives a target its value from `at` on. Past `until` the assignment may never have run. */
function assign(w: Walker, target: SyntaxNode | undefined, value: Expr, at: number, until: number | undefined): void {
  if (target?.type === "variable_name")
    w.out.bind(w.context.scope, { name: w.text(target), value, at, until, loop: w.context.loop });
  else if (target?.type === "dynamic_variable_name") {
    w.visitChildren(target);
    unsettle(w, at);
  } else if (target?.type === "by_ref") assign(w, target.children[0], value, at, until);
  else if (target?.type === "list_literal") for (const each of target.children) assign(w, each, UNKNOWN, at, until);
  else if (target?.type.endsWith("access_expression")) assignProperty(w, target, value);
  else if (target?.type === "subscript_expression") w.visitChildren(target);
  else w.visit(target);
}

/** What an inline `@var` says that a variable holds. */
function documented(w: Walker, statement: SyntaxNode, target: SyntaxNode | undefined): Expr | undefined {
  const type = target?.type === "variable_name" ? docType(w, statement.start, "var", w.text(target)) : undefined;
  return type && { is: "typed", type };
}

function assignment(w: Walker, node: SyntaxNode, until: number | undefined): Expr {
  const [left, right] = [child(node, "left"), child(node, "right")];
  const value = w.visit(right);
  const said = right?.type === "object_creation_expression" ? undefined : documented(w, node, left);
  assign(w, left, said ?? value, node.end, until);
  return value;
}

/** A variable that is shared with other code may hold anything at any time. */
function share(w: Walker, node: SyntaxNode | undefined): void {
  if (node?.type === "variable_name") w.out.bind(w.context.scope, { name: w.text(node), value: UNKNOWN });
  else assign(w, node, UNKNOWN, node?.end ?? 0, node?.end);
}

function block(w: Walker, node: SyntaxNode): void {
  w.within({ until: node.end }, () => w.visitChildren(node));
}

/** Each part is a block of its own, with or without braces. */
function branches(w: Walker, node: SyntaxNode): void {
  const condition = /^(if_statement|else_if_clause)$/.test(node.type) ? child(node, "condition") : undefined;
  for (const each of node.children)
    w.within({ until: each.end, conditional: true }, () =>
      whereHolds(w, each.field === "body" ? condition : undefined, each, () => w.visit(each)),
    );
}

function loop(w: Walker, node: SyntaxNode): void {
  w.within({ loop: w.context.loop ?? node.start }, () => branches(w, node));
}

function foreach(w: Walker, node: SyntaxNode): void {
  const [subject, item, ...body] = node.children;
  const over = w.visit(subject);
  if (!item) return;
  const index = w.out.loop(over, node);
  const element: Expr = { is: "turn", loop: index, part: "item", of: { is: "element", of: over } };
  const [key, target] = item.type === "pair" ? item.children : [undefined, item];
  w.within({ loop: w.context.loop ?? node.start, until: node.end }, () => {
    assign(w, key, { is: "turn", loop: index, part: "key", of: UNKNOWN }, item.end, node.end);
    assign(w, target, documented(w, node, target) ?? element, item.end, node.end);
    for (const each of body) w.visit(each);
  });
}

export const statementHandlers: Handlers = {
  // Only an assignment that is a statement of its own is sure to have run by the next.
  expression_statement: (w, { children: [only] }) =>
    only?.type === "assignment_expression" ? assignment(w, only, w.context.until) : w.visit(only),
  assignment_expression: (w, node) => assignment(w, node, node.end),
  augmented_assignment_expression: (w, node) => {
    const [left, value] = [child(node, "left"), w.visit(child(node, "right"))];
    if (!node.tokens.includes("??=")) {
      const before = w.visit(left);
      // What is only added under a condition would multiply the texts that a variable may hold.
      if (node.tokens.includes(".=") && before.is === "name" && w.context.until === w.context.bodyEnd)
        assign(w, left, textOf([before, value]), node.end, w.context.until);
      return LITERAL;
    }
    assign(w, left, value, node.end, node.end);
    return either([value, UNKNOWN]);
  },
  reference_assignment_expression: (w, node) => {
    for (const each of node.children) share(w, each);
  },
  global_declaration: (w, node) => {
    for (const each of node.children) share(w, each);
  },
  static_variable_declaration: (w, node) => {
    share(w, child(node, "name"));
    w.visit(child(node, "value"));
  },
  catch_clause: (w, node) => {
    const [type, body] = [typeOf(w, childOfType(node, "type_list")), child(node, "body")];
    assign(w, child(node, "name"), type ? { is: "typed", type } : UNKNOWN, body?.start ?? node.end, node.end);
    w.visit(body);
  },
  compound_statement: block,
  colon_block: block,
  case_statement: block,
  default_statement: block,
  if_statement: branches,
  else_if_clause: branches,
  switch_statement: branches,
  try_statement: branches,
  while_statement: loop,
  do_statement: loop,
  for_statement: loop,
  foreach_statement: foreach,
  // A label is no constant.
  goto_statement: () => UNKNOWN,
  named_label_statement: () => UNKNOWN,
};
