import { hasField, hasToken, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

export const markSyntax = treeMarker({
  functions: "function_definition lambda",
  behaviour: {
    A: { assignment: hasField("right"), "augmented_assignment named_expression": true },
    E: "raise_statement",
    I: "if_statement conditional_expression match_statement if_clause",
    L: "for_statement while_statement for_in_clause",
    R: "return_statement",
    T: "except_clause except_group_clause",
    W: "with_statement",
    async: { function_definition: hasToken("async") },
  },
  raised: ({ children: [error] }) => (error?.type === "call" ? child(error, "function") : error),
  idioms: {},
});
