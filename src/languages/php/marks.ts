import { hasField, hasToken, spelt, treeMarker, under } from "../shared/marks.ts";

export const markSyntax = treeMarker({
  functions: "function_definition method_declaration anonymous_function arrow_function",
  behaviour: {
    assigns: "assignment_expression augmented_assignment_expression reference_assignment_expression update_expression",
    raises: "throw_expression",
    branches: "if_statement conditional_expression switch_statement match_expression",
    loops: "for_statement foreach_statement while_statement do_statement",
    returns: "return_statement",
    catches: "catch_clause",
  },
  raised: ({ children: [error] }) =>
    /^(object_creation|scoped_call)_expression$/.test(error?.type ?? "") ? error?.children[0] : undefined,
  idioms: {
    trait: "trait_declaration use_declaration",
    attribute: "attribute_group",
    closure: "anonymous_function arrow_function",
    generator: "yield_expression",
    "magic-method": {
      method_declaration: spelt(
        "name",
        /^__(get|set|isset|unset|call|callStatic|invoke|toString|clone|destruct|sleep|wakeup|(un)?serialize|set_state|debugInfo)$/i,
      ),
    },
    "promoted-property": "property_promotion_parameter",
    "null-operators": {
      "nullsafe_member_call_expression nullsafe_member_access_expression": true,
      binary_expression: hasToken("??"),
      augmented_assignment_expression: hasToken("??="),
    },
    "late-static-binding": {
      relative_scope: hasToken("static"),
      name: (node, around) => under("object_creation_expression")(node, around) && around.text(node) === "static",
    },
    match: "match_expression",
    enum: "enum_declaration",
    "named-argument": { argument: hasField("name") },
    "strict-types": { declare_directive: (node, { text }) => /^strict_types\s*=\s*1$/.test(text(node)) },
  },
});
