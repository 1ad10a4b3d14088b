import { hasChild, hasField, hasToken, type NodeTest, spelt, treeMarker } from "../shared/marks.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";

const bareCall =
  (names: RegExp): NodeTest<SyntaxNode> =>
  (node, { text }) =>
    !child(node, "receiver") && names.test(text(child(node, "method")));

const blockCall =
  (names: RegExp): NodeTest<SyntaxNode> =>
  (node, { text }) =>
    child(node, "block") !== undefined && names.test(text(child(node, "method")));

/** Only in the body of a class or module is `self` sure to have these methods of `Module`. */
const classMacro = (names: RegExp): NodeTest<SyntaxNode> => {
  const isCall = bareCall(names);
  return (node, around) => /^(class|module|singleton_class)$/.test(around.above(2)?.type ?? "") && isCall(node, around);
};

/** The parser takes a call with no arguments for a variable. */
const isBareRaise: NodeTest<SyntaxNode> = (node, { text, above }) =>
  /^(body_statement|block_body|then|else|(if|unless)_modifier)$/.test(above(1)?.type ?? "") && text(node) === "raise";

export const markSyntax = treeMarker({
  functions: "method singleton_method lambda",
  behaviour: {
    assigns: "assignment operator_assignment",
    raises: { call: bareCall(/^(raise|fail)$/), identifier: isBareRaise },
    branches: "if unless if_modifier unless_modifier conditional case case_match",
    loops: {
      "while until for while_modifier until_modifier": true,
      call: blockCall(/^(loop|times|upto|downto|(reverse_)?each(_\w+)?|(flat_|filter_)?map|collect|inject|reduce)$/),
    },
    returns: "return",
    catches: "rescue rescue_modifier",
    scopesResource: { call: blockCall(/^(open|synchronize|transaction)$/) },
  },
  raised: (node) => {
    const error = child(node, "arguments")?.children[0];
    return error?.type === "call" ? child(error, "receiver") : error;
  },
  idioms: {
    block: { call: hasField("block") },
    yield: "yield",
    mixin: { call: classMacro(/^(include|extend|prepend)$/) },
    attribute: { call: classMacro(/^attr_(reader|writer|accessor)$/) },
    "or-assignment": { operator_assignment: hasToken("||=") },
    "symbol-to-proc": { block_argument: hasChild("simple_symbol") },
    "safe-navigation": { call: hasToken("&.") },
    "statement-modifier": "if_modifier unless_modifier",
    "singleton-class": "singleton_class",
    "method-missing": { "method singleton_method": spelt("name", /^method_missing$/) },
    lambda: "lambda",
    "keyword-parameter": "keyword_parameter",
    "pattern-matching": "case_match",
  },
});
