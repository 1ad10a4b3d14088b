import { treeMarker } from "../shared/marks.ts";
import { child } from "../shared/syntax.ts";

export const markSyntax = treeMarker({
  functions: "method singleton_method lambda",
  behaviour: {
    A: "assignment operator_assignment",
    E: { call: (node, { text }) => !child(node, "receiver") && /^(raise|fail)$/.test(text(child(node, "method"))) },
    I: "if unless if_modifier unless_modifier conditional case case_match",
    L: "while until for while_modifier until_modifier",
    R: "return",
    T: "rescue rescue_modifier",
    W: "ensure",
  },
  raised: (node) => {
    const error = child(node, "arguments")?.children[0];
    return error?.type === "call" ? child(error, "receiver") : error;
  },
  idioms: {},
});
