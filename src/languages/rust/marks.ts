import { hasField, hasToken, treeMarker } from "../shared/marks.ts";

export const markSyntax = treeMarker({
  functions: "function_item closure_expression async_block",
  behaviour: {
    A: { "assignment_expression compound_assignment_expr": true, let_declaration: hasField("value") },
    E: "try_expression",
    I: { "if_expression match_expression": true, let_declaration: hasField("alternative") },
    L: "for_expression while_expression loop_expression",
    R: { return_expression: true, function_item: hasField("return_type") },
    async: { function_modifiers: hasToken("async") },
  },
  raised: () => undefined,
  idioms: {},
});
