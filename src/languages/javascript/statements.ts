import type { ForInStatement, ForOfStatement, Node } from "oxc-parser";
import type { Expr } from "../contract/facts.ts";
import { LITERAL, UNKNOWN } from "../shared/facts-builder.ts";
import { visitGuarded } from "./expressions.ts";
import { bindPattern } from "./patterns.ts";
import { assignTo } from "./variables.ts";
import type { Handlers, Walker } from "./walker.ts";

const declaresInBlock = (node: Node): boolean =>
  node.type.endsWith("Declaration") && !(node.type === "VariableDeclaration" && node.kind === "var");

function loopOver(w: Walker, node: ForInStatement | ForOfStatement): void {
  const subject = w.visit(node.right);
  const value: Expr = node.type === "ForOfStatement" ? { is: "element", of: subject } : LITERAL;
  w.inBlock(() => {
    const { left } = node;
    if (left.type !== "VariableDeclaration") assignTo(w, left, value);
    else
      bindPattern(
        w,
        left.declarations[0]?.id ?? null,
        value,
        left.kind === "var" ? w.context.varScope : w.context.scope,
      );
    w.visit(node.body);
  });
}

const inOwnBlock = (w: Walker, node: Node): void => w.inBlock(() => w.visitChildren(node));

export const statementHandlers: Handlers = {
  BlockStatement: (w, { body }) =>
    body.some(declaresInBlock) ? w.inBlock(() => w.visitStatements(body)) : w.visitStatements(body),
  IfStatement: (w, node) => {
    w.visit(node.test);
    visitGuarded(w, node.test, node.consequent);
    w.visit(node.alternate);
  },
  ForStatement: inOwnBlock,
  SwitchStatement: inOwnBlock,
  ForInStatement: loopOver,
  ForOfStatement: loopOver,
  CatchClause: (w, node) =>
    w.inBlock(() => {
      bindPattern(w, node.param, UNKNOWN, w.context.scope);
      w.visit(node.body);
    }),
  // A label is no variable.
  LabeledStatement: (w, node) => w.visit(node.body),
  BreakStatement: () => UNKNOWN,
  ContinueStatement: () => UNKNOWN,
};
