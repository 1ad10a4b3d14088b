import type { Node } from "oxc-parser";
import type { FactsBuilder } from "../shared/facts-builder.ts";
import { marker, type NodeTest } from "../shared/marks.ts";

const FUNCTIONS = "FunctionDeclaration FunctionExpression ArrowFunctionExpression";

const fieldOf = (node: Node, key: string): unknown => (node as unknown as Record<string, unknown>)[key];

const has =
  (key: string, ...values: unknown[]): NodeTest<Node> =>
  (node) =>
    values.length > 0 ? values.includes(fieldOf(node, key)) : Boolean(fieldOf(node, key));

const mark = marker<Node>({
  functions: FUNCTIONS,
  behaviour: {
    assigns: { "AssignmentExpression UpdateExpression": true, VariableDeclarator: has("init") },
    raises: "ThrowStatement",
    branches: "IfStatement ConditionalExpression SwitchStatement",
    loops: "ForStatement ForInStatement ForOfStatement WhileStatement DoWhileStatement",
    returns: { ReturnStatement: true, ArrowFunctionExpression: has("expression") },
    catches: "CatchClause",
    scopesResource: { VariableDeclaration: has("kind", "using", "await using") },
    async: { [FUNCTIONS]: has("async") },
  },
  raised: (node) =>
    node.type === "ThrowStatement" && node.argument.type === "NewExpression" ? node.argument.callee : undefined,
  idioms: {
    async: { AwaitExpression: true, [FUNCTIONS]: has("async"), ForOfStatement: has("await") },
    "arrow-function": "ArrowFunctionExpression",
    destructuring: "ObjectPattern ArrayPattern",
    spread: "SpreadElement RestElement",
    "optional-chaining": "ChainExpression",
    "nullish-coalescing": { "LogicalExpression AssignmentExpression": has("operator", "??", "??=") },
    "template-literal": {
      TemplateLiteral: (node) => node.type === "TemplateLiteral" && node.expressions.length > 0,
    },
    generator: { [FUNCTIONS]: has("generator") },
    "dynamic-import": "ImportExpression",
    accessor: { "MethodDefinition Property": has("kind", "get", "set") },
    decorator: "Decorator",
    jsx: { "JSXElement JSXFragment": (_, { above }) => !/^JSX(Element|Fragment)$/.test(above(1)?.type ?? "") },
    generics: "TSTypeParameterDeclaration",
    "type-guard": "TSTypePredicate",
    "conditional-type": "TSConditionalType",
    "mapped-type": "TSMappedType",
  },
});

export function markSyntax(out: FactsBuilder, code: string, program: Node, childKeys: Record<string, string[]>): void {
  mark(out, code, (see) => {
    const [pending, depths] = [[program], [0]];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const depth = depths.pop() as number;
      see(node, depth);
      for (const key of childKeys[node.type] ?? []) {
        const value = fieldOf(node, key) as Node | (Node | null)[] | null;
        if (Array.isArray(value)) for (const each of value) each && pending.push(each);
        else if (value) pending.push(value);
      }
      while (depths.length < pending.length) depths.push(depth + 1);
    }
  });
}
