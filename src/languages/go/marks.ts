import { hasField, hasToken, spelt, treeMarker, under } from "../shared/marks.ts";
import { child, childOfType } from "../shared/syntax.ts";

const isErrorTest = spelt("condition", /^\w*[eE]rr\s*!=\s*nil$/);

export const markSyntax = treeMarker({
  functions: "function_declaration method_declaration func_literal",
  behaviour: {
    assigns: {
      "assignment_statement short_var_declaration inc_statement dec_statement": true,
      var_spec: hasField("value"),
    },
    raises: { call_expression: spelt("function", /^panic$/) },
    branches: "if_statement expression_switch_statement type_switch_statement select_statement",
    loops: "for_statement",
    returns: "return_statement",
    catches: { call_expression: spelt("function", /^recover$/) },
    scopesResource: "defer_statement",
  },
  raised: (node) => {
    const error = child(node, "arguments")?.children[0];
    return error?.type === "composite_literal" ? child(error, "type") : error;
  },
  idioms: {
    goroutine: "go_statement",
    channel: { "channel_type send_statement": true, unary_expression: hasToken("<-") },
    select: "select_statement",
    defer: "defer_statement",
    "error-check": { if_statement: isErrorTest },
    interface: { interface_type: (node) => childOfType(node, "method_elem") !== undefined },
    embedding: { field_declaration: (node) => !child(node, "name") },
    "type-assertion": "type_assertion_expression type_switch_statement",
    "struct-tag": { field_declaration: hasField("tag") },
    "pointer-receiver": {
      method_declaration: (node) => child(child(node, "receiver")?.children[0], "type")?.type === "pointer_type",
    },
    iota: "iota",
    generics: "type_parameter_list",
    "interface-check": {
      var_spec: (node, around) =>
        spelt("name", /^_$/)(node, around) &&
        child(node, "type") !== undefined &&
        child(node, "value") !== undefined &&
        !under("statement_list", 2)(node, around),
    },
  },
});
