import { child, type SyntaxNode } from "../shared/syntax.ts";
import { lastName, type Walker } from "./walker.ts";

function statementsIn(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "return_statement" || node.type === "assignment") return [node];
  return node.type.endsWith("_definition") ? [] : node.children.flatMap(statementsIn);
}

/** Whether a `__new__` may return anything but what `….__new__(cls)` makes, at once or through a variable. */
export function mayMakeAnother(w: Walker, definition: SyntaxNode): boolean {
  const own = w.text(child(definition, "parameters")?.children[0]).replace(/\W[\s\S]*/, "");
  const statements = child(definition, "body")?.children.flatMap(statementsIn) ?? [];
  const givenTo = (variable: string): (SyntaxNode | undefined)[] =>
    statements.flatMap((each) => (w.text(child(each, "left")) === variable ? [child(each, "right")] : []));
  const isAllocation = (node: SyntaxNode | undefined): boolean =>
    node?.type === "call" && lastName(w, node) === "__new__" && w.text(node.children[1]?.children[0]) === own;
  const isOwn = (node: SyntaxNode | undefined): boolean => {
    const given = node ? givenTo(w.text(node)) : [];
    return isAllocation(node) || (given.length > 0 && given.every(isAllocation));
  };
  return (
    givenTo(own).length > 0 || statements.some((each) => each.type === "return_statement" && !isOwn(each.children[0]))
  );
}
