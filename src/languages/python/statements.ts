import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { typeOf } from "./annotations.ts";
import { assignTo } from "./assignments.ts";
import { mapOf, narrowedBy } from "./expressions.ts";
import type { Context, Handlers, Walker } from "./walker.ts";

/** Visits a block that may not run. */
function branch(w: Walker, block: SyntaxNode | undefined, changes: Partial<Context> = {}): void {
  if (block) w.within({ until: block.end, ...changes }, () => w.visit(block));
}

/** True where a condition only holds for a type checker, false where it only fails for one. */
function typeCheckingOnly(w: Walker, node: SyntaxNode | undefined): boolean | undefined {
  if (node?.type === "parenthesized_expression") return typeCheckingOnly(w, node.children[0]);
  if (node?.type === "not_operator") return typeCheckingOnly(w, node.children[0]) === true ? false : undefined;
  if (node?.type === "boolean_operator")
    return (node.tokens[0] === "and" && node.children.some((each) => typeCheckingOnly(w, each))) || undefined;
  if (node?.type === "attribute") return w.text(node.children[1]) === "TYPE_CHECKING" || undefined;
  return (node?.type === "identifier" && w.typeCheckingNames.has(w.text(node))) || undefined;
}

const MAIN_GUARD = /^\(?\s*(__name__\s*==\s*(["'])__main__\2|(["'])__main__\3\s*==\s*__name__)/;

function ifStatement(w: Walker, node: SyntaxNode): void {
  let { timing } = w.context;
  for (const clause of [node, ...childrenAt(node, "alternative")]) {
    const condition = child(clause, "condition");
    w.visit(condition);
    const forTypes = typeCheckingOnly(w, condition);
    if (forTypes && clause === node && !child(node, "alternative")) w.declarative.add(node);
    const isMain = w.context.body === 0 && MAIN_GUARD.test(w.text(condition));
    if (isMain) w.out.facts.main = { line: w.out.lines.line(clause.start), reason: "has a main guard" };
    // What a main guard imports is not loaded when the module is imported.
    const own = forTypes ? "type" : isMain && timing === "load" ? "deferred" : timing;
    branch(w, child(clause, "consequence") ?? child(clause, "body"), {
      timing: own,
      narrowed: narrowedBy(w, condition),
      inMain: isMain || w.context.inMain,
    });
    if (forTypes === false) timing = "type";
  }
}

/** What a loop's variables are given. Over `table.items()`, they are the table's key and item. */
function turnOf(w: Walker, loop: SyntaxNode, target: SyntaxNode | undefined, subject: Expr): Expr {
  const of: Expr = { is: "element", of: subject };
  if (/^(name|member|list|tuple|map)$/.test(subject.is))
    return { is: "turn", loop: w.out.loop(subject, loop), part: "element", of };
  const callee = subject.is === "result" ? w.out.facts.uses[subject.use]?.target : undefined;
  if (callee?.is !== "member" || callee.name !== "items" || target?.type !== "pattern_list") return of;
  const index = w.out.loop(callee.of, loop);
  const items = (["key", "item"] as const).map(
    (part, value): Expr => ({ is: "turn", loop: index, part, of: { is: "index", of, key: { is: "literal", value } } }),
  );
  return { is: "tuple", items };
}

function loop(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  const subject = w.visit(child(node, "right"));
  w.within({ loop: w.context.loop ?? node.start }, () => {
    w.visit(child(node, "condition"));
    w.within({ until: body?.end }, () => {
      assignTo(w, child(node, "left"), turnOf(w, node, child(node, "left"), subject), (body ?? node).start);
      w.visit(body);
    });
  });
  branch(w, child(node, "alternative"));
}

function withStatement(w: Walker, node: SyntaxNode): void {
  const enter = node.tokens.includes("async") ? "__aenter__" : "__enter__";
  for (const item of node.children[0]?.children ?? []) {
    const written =
      item.children[0]?.type === "parenthesized_expression" ? item.children[0].children[0] : item.children[0];
    const [subject, target] = written?.type === "as_pattern" ? written.children : [written];
    const manager = w.visit(subject);
    if (target) assignTo(w, target, { is: "awaited", of: w.impliedCall(manager, enter, item.start) }, item.end);
  }
  w.visit(child(node, "body"));
}

function exceptClause(w: Walker, node: SyntaxNode): void {
  w.within({ until: node.end }, () => {
    for (const part of node.children) {
      if (part.type === "as_pattern")
        assignTo(w, part.children[1], { is: "typed", type: typeOf(w, part.children[0], true) }, part.end);
      else w.visit(part);
    }
  });
}

/** In a `case`, a plain name captures; a dotted one, or one before brackets, is read. */
function casePattern(w: Walker, node: SyntaxNode, isClass = false): void {
  const [first, ...rest] = node.children;
  if (node.type === "identifier") w.bind({ name: w.text(node), value: UNKNOWN }, node.end);
  else if (node.type === "dotted_name" && first && (isClass || rest.length > 0)) {
    w.visit(rest.reduce((object, name) => ({ ...node, type: "attribute", children: [object, name] }), first));
  } else if (node.type.includes("string")) w.visit(node);
  else {
    for (const each of node.type === "keyword_pattern" ? rest : node.children)
      casePattern(w, each, node.type === "class_pattern" && each === first);
  }
}

/** Its variables stay inside it. Only the first iterable is worked out in the scope around it. */
function comprehension(w: Walker, node: SyntaxNode): Expr {
  const [body, ...clauses] = node.children;
  const firstSubject = w.visit(child(clauses[0], "right"));
  const scope = w.out.scope("block", w.context.inClass === undefined ? w.context.scope : w.context.closure);
  return w.within({ scope, closure: scope, narrowed: undefined }, (): Expr => {
    for (const [position, clause] of clauses.entries()) {
      if (clause.type === "for_in_clause") {
        const subject = position === 0 ? firstSubject : w.visit(child(clause, "right"));
        assignTo(w, child(clause, "left"), turnOf(w, node, child(clause, "left"), subject), 0, (id, value) =>
          w.out.bind(scope, { name: w.text(id), value }),
        );
      } else {
        w.visit(clause);
        w.context.narrowed = narrowedBy(w, clause.children[0]);
      }
    }
    return body?.type === "pair" ? mapOf(w, [body]) : { is: "list", items: [w.visit(body)] };
  });
}

const declareOuter =
  (kind: "global" | "nonlocal") =>
  (w: Walker, node: SyntaxNode): void => {
    if (w.context.body !== 0) for (const id of node.children) w.context.outerNames.set(w.text(id), kind);
  };

export const statementHandlers: Handlers = {
  if_statement: ifStatement,
  for_statement: loop,
  while_statement: loop,
  with_statement: withStatement,
  try_statement: (w, node) => {
    for (const part of node.children) {
      if (part.type === "finally_clause" || part.type === "except_clause") w.visit(part);
      else branch(w, part, { guarded: part.field === "body" || w.context.guarded });
    }
  },
  except_clause: exceptClause,
  case_clause: (w, node) =>
    w.within({ until: node.end }, () => {
      for (const part of node.children) {
        if (part.type === "case_pattern") casePattern(w, part);
        else w.visit(part);
      }
    }),
  return_statement: (w, { children: [value] }) => {
    if (value) w.context.returned?.push(w.visit(value));
  },
  global_statement: declareOuter("global"),
  nonlocal_statement: declareOuter("nonlocal"),
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  dictionary_comprehension: comprehension,
  generator_expression: comprehension,
};
