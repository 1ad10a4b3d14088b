import type { Node } from "oxc-parser";
import type { FactsBuilder } from "../shared/facts-builder.ts";
import { marker } from "../shared/marks.ts";

const FUNCTIONS = "FunctionDeclaration FunctionExpression ArrowFunctionExpression";

const mark = marker<Node>({
  functions: FUNCTIONS,
  behaviour: {
    A: {
      "AssignmentExpression UpdateExpression": true,
      VariableDeclarator: (node) => "init" in node && node.init !== null,
    },
    E: "ThrowStatement",
    I: "IfStatement ConditionalExpression SwitchStatement",
    L: "ForStatement ForInStatement ForOfStatement WhileStatement DoWhileStatement",
    R: { ReturnStatement: true, ArrowFunctionExpression: (node) => "expression" in node && node.expression === true },
    T: "CatchClause",
    W: { VariableDeclaration: (node) => "kind" in node && node.kind.endsWith("using") },
    async: { [FUNCTIONS]: (node) => "async" in node && node.async },
  },
  raised: (node) => (node.type === "ThrowStatement" && "callee" in node.argument ? node.argument.callee : undefined),
  idioms: {},
});

export function markSyntax(out: FactsBuilder, code: string, program: Node, childKeys: Record<string, string[]>): void {
  mark(out, code, program, (node) => {
    const children: Node[] = [];
    for (const key of childKeys[node.type] ?? []) {
      const value = (node as unknown as Record<string, Node | (Node | null)[] | null>)[key];
      if (!Array.isArray(value)) value && children.push(value);
      else for (const each of value) if (each) children.push(each);
    }
    return children;
  });
}
