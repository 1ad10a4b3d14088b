import { hasChild, hasField, hasToken, spelt, treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

/** Every class has a constructor, so it would drown the rest. */
const isSpecial = spelt("name", /^__(?!init__)[a-z_]+__$/);

export const markSyntax = treeMarker({
  functions: "function_definition lambda",
  behaviour: {
    assigns: { assignment: hasField("right"), "augmented_assignment named_expression": true },
    raises: "raise_statement",
    branches: "if_statement conditional_expression match_statement if_clause",
    loops: "for_statement while_statement for_in_clause",
    returns: "return_statement",
    catches: "except_clause",
    scopesResource: "with_statement",
    async: { function_definition: hasToken("async") },
  },
  raised: ({ children: [error] }) => (error?.type === "call" ? child(error, "function") : error),
  idioms: {
    decorator: {
      decorator: ({ start }, { above }) => {
        const name = child(child(above(1), "definition"), "name");
        return name && { start, end: name.end };
      },
    },
    generator: "yield",
    comprehension: "list_comprehension set_comprehension dictionary_comprehension",
    "generator-expression": "generator_expression",
    "context-manager": "with_statement",
    async: { "function_definition for_statement with_statement": hasToken("async"), await: true },
    "special-method": {
      function_definition: (node, around) =>
        isSpecial(node, around) &&
        around.above(around.above(1)?.type === "decorated_definition" ? 3 : 2)?.type === "class_definition",
    },
    unpacking: "list_splat dictionary_splat list_splat_pattern dictionary_splat_pattern",
    "f-string": { string: hasChild("interpolation") },
    "assignment-expression": "named_expression",
    "pattern-matching": "match_statement",
    "exception-chaining": { raise_statement: hasField("cause") },
    "loop-else": { "for_statement while_statement": (node) => child(node, "alternative") },
  },
});
