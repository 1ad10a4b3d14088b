import { treeMarker } from "../shared/marks.ts";

export const markSyntax = treeMarker({
  functions: "function_definition method_declaration anonymous_function arrow_function",
  behaviour: {
    A: "assignment_expression augmented_assignment_expression reference_assignment_expression update_expression",
    E: "throw_expression",
    I: "if_statement conditional_expression switch_statement match_expression",
    L: "for_statement foreach_statement while_statement do_statement",
    R: "return_statement",
    T: "catch_clause",
  },
  raised: ({ children: [error] }) =>
    /^(object_creation|scoped_call)_expression$/.test(error?.type ?? "") ? error?.children[0] : undefined,
  idioms: {},
});
