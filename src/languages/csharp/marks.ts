import { hasToken, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

const FUNCTIONS = `method_declaration constructor_declaration destructor_declaration operator_declaration
  conversion_operator_declaration accessor_declaration local_function_statement lambda_expression anonymous_method_expression`;

export const markSyntax = treeMarker({
  functions: FUNCTIONS,
  behaviour: {
    A: { assignment_expression: true, variable_declarator: hasToken("=") },
    E: "throw_statement throw_expression",
    I: "if_statement conditional_expression switch_statement switch_expression",
    L: "for_statement foreach_statement while_statement do_statement",
    R: "return_statement",
    T: "catch_clause",
    W: { "using_statement lock_statement fixed_statement": true, local_declaration_statement: hasToken("using") },
    async: { modifier: (node, { text }) => text(node) === "async" },
  },
  raised: ({ children: [error] }) => (error?.type === "object_creation_expression" ? child(error, "type") : undefined),
  idioms: {},
});
