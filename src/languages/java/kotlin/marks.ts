import { hasField, hasToken, type NodeTest, treeMarker } from "../../shared/marks.ts";
import { child, type SyntaxNode } from "../../shared/syntax.ts";
import { hasModifier } from "../walker.ts";

const modified =
  (...modifiers: string[]): NodeTest<SyntaxNode> =>
  (node) =>
    hasModifier(node, ...modifiers);

/** Matches a call that is given a lambda, by its last name. */
const handsLambdaTo =
  (names: RegExp): NodeTest<SyntaxNode> =>
  (node, { text }) => {
    const callee = child(node, "callee");
    return child(node, "lambda") !== undefined && names.test(text(child(callee, "name") ?? callee));
  };

export const markSyntax = treeMarker({
  functions: "function anonymous_function secondary_constructor getter setter",
  behaviour: {
    assigns: { "assignment postfix": true, property: hasField("value") },
    raises: "throw",
    branches: "if when",
    loops: "for while do",
    returns: { return: (node) => !child(node, "label"), "function getter": hasField("value") },
    catches: "catch",
    scopesResource: { call: handsLambdaTo(/^(use|synchronized|withLock)$/) },
    async: { function: modified("suspend") },
  },
  raised: (node) => child(child(node, "value"), "callee"),
  idioms: {
    "extension-function": { function: hasField("receiver") },
    "data-class": { class: modified("data") },
    "companion-object": { class: modified("companion") },
    "object-declaration": { class: (node) => node.tokens.includes("object") && !hasModifier(node, "companion") },
    "safe-call": { navigation: hasToken("?.") },
    elvis: { binary: hasToken("?:") },
    "not-null-assertion": "not_null",
    "scope-function": { call: handsLambdaTo(/^(let|also|apply|run|with)$/) },
    "when-expression": "when",
    "suspend-function": { function: modified("suspend") },
    delegation: { "property supertype": hasField("delegate") },
    "lambda-with-receiver": { function_type: hasField("receiver") },
    "sealed-hierarchy": { class: modified("sealed") },
    "expect-actual": { "class function property type_alias": modified("expect", "actual") },
  },
});
