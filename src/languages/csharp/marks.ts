import { hasToken, type NodeTest, treeMarker } from "../shared/marks.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";

const modifier =
  (word: string): NodeTest<SyntaxNode> =>
  (node, { text }) =>
    text(node) === word;

const steps: NodeTest<SyntaxNode> = ({ tokens }) => tokens.includes("++") || tokens.includes("--");

/** `=> value` returns, unless the member gives nothing back. */
const givesValue: NodeTest<SyntaxNode> = (_, { above, text }) => {
  const member = above(1);
  if (member?.type === "accessor_declaration") return member.tokens.includes("get");
  return !/structor_/.test(member?.type ?? "") && text(child(member, "returns") ?? child(member, "type")) !== "void";
};

const RESOURCES = { using_statement: true, local_declaration_statement: hasToken("using") } as const;

export const markSyntax = treeMarker({
  functions: `method_declaration constructor_declaration destructor_declaration operator_declaration
    conversion_operator_declaration accessor_declaration local_function_statement lambda_expression
    anonymous_method_expression`,
  behaviour: {
    assigns: {
      assignment_expression: true,
      variable_declarator: hasToken("="),
      "prefix_unary_expression postfix_unary_expression": steps,
    },
    raises: "throw_statement throw_expression",
    branches: "if_statement conditional_expression switch_statement switch_expression",
    loops: "for_statement foreach_statement while_statement do_statement",
    returns: { return_statement: true, arrow_expression_clause: givesValue },
    catches: "catch_clause",
    scopesResource: { ...RESOURCES, "lock_statement fixed_statement": true },
    async: { modifier: modifier("async") },
  },
  raised: ({ children: [error] }) => (error?.type === "object_creation_expression" ? child(error, "type") : undefined),
  idioms: {
    linq: "query_expression",
    async: { await_expression: true, modifier: modifier("async") },
    property: "property_declaration",
    attribute: {
      attribute_list: (node, { above }) => ({
        start: node.start,
        end: Math.max(node.end, child(above(1), "name")?.end ?? 0),
      }),
    },
    "extension-method": { modifier: modifier("this") },
    using: RESOURCES,
    iterator: "yield_statement",
    "pattern-matching": "is_pattern_expression switch_expression",
    "null-operators": {
      conditional_access_expression: true,
      binary_expression: hasToken("??"),
      assignment_expression: hasToken("??="),
    },
    lambda: "lambda_expression",
    event: "event_declaration event_field_declaration",
    record: "record_declaration",
    partial: { modifier: modifier("partial") },
  },
});
