import type { Expr, Use } from "../contract/facts.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import type { Walker } from "./walker.ts";

export function call(w: Walker, kind: Use["kind"], target: Expr, id: SyntaxNode, list: SyntaxNode | undefined): Expr {
  const { index, use } = w.out.call({ kind, target, name: w.text(id), owner: w.context.owner }, id.start);
  use.args = (list?.children ?? []).map((each, argument) => ({
    value: w.within({ expected: { is: "expected", use: index, argument } }, () => w.visit(each)),
  }));
  return { is: "result", use: index };
}
