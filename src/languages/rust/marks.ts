import { hasField, hasToken, spelt, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

export const markSyntax = treeMarker({
  functions: "function_item closure_expression async_block",
  behaviour: {
    assigns: { "assignment_expression compound_assignment_expr": true, let_declaration: hasField("value") },
    raises: {
      try_expression: true,
      call_expression: spelt("function", /^Err$/),
      macro_invocation: spelt("macro", /^(\w+::)?(panic|bail|unreachable|todo|unimplemented)$/),
    },
    branches: { "if_expression match_expression": true, let_declaration: hasField("alternative") },
    loops: "for_expression while_expression loop_expression",
    // A function's last expression is what it returns.
    returns: { return_expression: true, function_item: hasField("return_type") },
    async: { function_modifiers: hasToken("async") },
  },
  raised: (node) => {
    const error = child(node, "arguments")?.children[0];
    const path = child(error, "function") ?? child(error, "name") ?? error;
    if (error?.type === "scoped_identifier") return child(error, "path");
    return path?.type.startsWith("scoped_") ? child(path, "path") : path;
  },
  idioms: {
    lifetime: { lifetime: (node, { text }) => text(node) !== "'_" },
    "question-mark": "try_expression",
    match: "match_expression",
    "if-let": { let_condition: (_, { above }) => above(1), let_declaration: hasField("alternative") },
    "trait-impl": { impl_item: hasField("trait") },
    derive: { attribute: (node, { text }) => text(node.children[0]) === "derive" },
    "trait-bound": "trait_bounds abstract_type",
    "trait-object": "dynamic_type",
    closure: "closure_expression",
    "mutable-borrow": {
      "reference_type reference_expression": (node) => node.children.some(({ type }) => type === "mutable_specifier"),
    },
    macro: "macro_definition",
    async: { "await_expression async_block": true, function_modifiers: hasToken("async") },
    unsafe: { unsafe_block: true, "function_modifiers impl_item trait_item": hasToken("unsafe") },
  },
});
