import { hasChild, hasField, spelt, treeMarker, under } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

const GUARDS = /\b(lock_guard|unique_lock|scoped_lock|shared_lock)\b/;

export const markSyntax = treeMarker({
  functions: "function_definition lambda_expression",
  behaviour: {
    assigns: "assignment_expression update_expression init_declarator",
    raises: "throw_statement",
    branches: "if_statement conditional_expression switch_statement",
    loops: "for_statement for_range_loop while_statement do_statement",
    returns: "return_statement co_return_statement",
    catches: "catch_clause",
    scopesResource: { declaration: spelt("type", GUARDS) },
    async: "co_await_expression co_return_statement co_yield_statement",
  },
  raised: ({ children: [error] }) => child(error, "function") ?? child(error, "type"),
  idioms: {
    "function-pointer": {
      function_declarator: (node) =>
        child(node, "declarator")?.type === "parenthesized_declarator" &&
        child(node, "declarator")?.children[0]?.type.includes("pointer"),
    },
    "static-function": {
      storage_class_specifier: (node, { text, above }) =>
        text(node) === "static" &&
        above(1)?.type === "function_definition" &&
        above(2)?.type !== "field_declaration_list" &&
        above(3)?.type !== "field_declaration_list" &&
        child(above(1), "declarator"),
    },
    goto: "goto_statement",
    "designated-initializer": "initializer_pair",
    union: { union_specifier: hasField("body") },
    "bit-field": "bitfield_clause",
    "extern-c": { linkage_specification: (node) => child(node, "value") },
    template: { template_parameter_list: under("template_declaration") },
    virtual: {
      "field_declaration function_definition declaration": (node) =>
        node.tokens.includes("virtual") && child(node, "declarator"),
    },
    destructor: { destructor_name: (_, { above }) => above(1)?.type !== "field_expression" },
    "smart-pointer": { template_type: spelt("name", /^(unique|shared|weak)_ptr$/) },
    move: { call_expression: spelt("function", /^std::move$/) },
    lambda: "lambda_expression",
    "member-initializers": { field_initializer_list: hasChild("field_initializer") },
    "anonymous-namespace": {
      namespace_definition: (node) =>
        !child(node, "name") && { start: node.start, end: node.start + "namespace".length },
    },
    "operator-overloading": "operator_name operator_cast",
  },
});
