import { hasField, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

export const markSyntax = treeMarker({
  functions: "function_declaration method_declaration func_literal",
  behaviour: {
    A: { "assignment_statement short_var_declaration inc_statement dec_statement": true, var_spec: hasField("value") },
    E: { call_expression: (node, { text }) => text(child(node, "function")) === "panic" },
    I: "if_statement expression_switch_statement type_switch_statement select_statement",
    L: "for_statement",
    R: "return_statement",
    T: { call_expression: (node, { text }) => text(child(node, "function")) === "recover" },
    W: "defer_statement",
  },
  raised: (node) => child(node, "arguments")?.children[0],
  idioms: {},
});
