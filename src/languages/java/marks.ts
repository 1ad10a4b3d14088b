import { hasChild, hasField, hasToken, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

export const markSyntax = treeMarker({
  functions: "method_declaration constructor_declaration compact_constructor_declaration lambda_expression",
  behaviour: {
    assigns: { "assignment_expression update_expression": true, variable_declarator: hasField("value") },
    raises: "throw_statement",
    branches: "if_statement ternary_expression switch_expression",
    loops: "for_statement enhanced_for_statement while_statement do_statement",
    returns: "return_statement",
    catches: "catch_clause",
    scopesResource: "try_with_resources_statement synchronized_statement",
  },
  raised: ({ children: [error] }) => (error?.type === "object_creation_expression" ? child(error, "type") : undefined),
  idioms: {
    annotation: {
      "annotation marker_annotation": (node, { above }) => ({
        start: node.start,
        end: Math.max(node.end, child(above(2), "name")?.end ?? 0),
      }),
    },
    lambda: "lambda_expression",
    "method-reference": "method_reference",
    generics: "type_parameters",
    wildcard: "wildcard",
    "try-with-resources": "try_with_resources_statement",
    "checked-exception": "throws",
    "anonymous-class": { object_creation_expression: hasChild("class_body") },
    "default-method": { modifiers: (node, { above }) => node.tokens.includes("default") && above(1) },
    record: "record_declaration",
    sealed: { modifiers: (node, { above }) => node.tokens.includes("sealed") && above(1) },
    "pattern-matching": { instanceof_expression: hasField("name"), "type_pattern record_pattern": true },
    synchronized: { synchronized_statement: true, modifiers: hasToken("synchronized") },
  },
});
