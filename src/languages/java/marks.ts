import { hasField, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

export const markSyntax = treeMarker({
  functions: "method_declaration constructor_declaration compact_constructor_declaration lambda_expression",
  behaviour: {
    A: { "assignment_expression update_expression": true, variable_declarator: hasField("value") },
    E: "throw_statement",
    I: "if_statement ternary_expression switch_expression",
    L: "for_statement enhanced_for_statement while_statement do_statement",
    R: "return_statement",
    T: "catch_clause",
    W: "try_with_resources_statement synchronized_statement",
  },
  raised: ({ children: [error] }) => (error?.type === "object_creation_expression" ? child(error, "type") : undefined),
  idioms: {},
});
