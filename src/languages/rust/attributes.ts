import { groupBy } from "../../model/collections.ts";
import type { Argument, Declaration, Expr } from "../contract/facts.ts";
import { childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { stringOf } from "./strings.ts";
import { inTypes, type Walker } from "./walker.ts";

/** The compiler's own attributes that take a text. They name no macro. */
const BUILT_IN = /^(cfg|cfg_attr|doc|path|deprecated|allow|expect|warn|deny|should_panic|target_feature|unsafe)$/;
const TEST = /^((\w+::)*test|(rstest::)?rstest|(test_case::)?test_case|wasm_bindgen_test)$/;

/** The texts in `("/a", method = "GET")`. A keyword that is repeated has a list. */
function argumentsOf(w: Walker, tokens: SyntaxNode | undefined): Argument[] {
  const all = (tokens?.children ?? []).flatMap((each, at): Argument[] => {
    if (!each.type.endsWith("string_literal")) return [];
    const before = w.text({ start: tokens?.children[at - 1]?.start ?? each.start, end: each.start });
    return [{ keyword: /^(\w+)\s*=\s*$/.exec(before)?.[1], value: stringOf(w.text(each)) }];
  });
  return [...groupBy(all, ({ keyword }) => keyword)].flatMap(([keyword, given]): Argument[] =>
    keyword && given.length > 1 ? [{ keyword, value: { is: "list", items: given.map(({ value }) => value) } }] : given,
  );
}

/** Notes what the attributes of a function or a module say of it. Their uses have no name, and so make no edges. */
export function noteAttributes(w: Walker, declaration: Declaration): void {
  const { attributes, scope, owner } = w.context;
  for (const attribute of attributes.flatMap((each) => each.children[0] ?? [])) {
    const path = w.text(attribute.children[0]);
    if (TEST.test(path)) declaration.traits = ["test"];
    const args = BUILT_IN.test(path) ? [] : argumentsOf(w, childOfType(attribute, "token_tree"));
    if (args.length === 0) continue;
    const [head = "", ...rest] = path.split("::").filter(Boolean);
    const start: Expr = { is: "name", name: head, scope };
    const of = rest.reduce((holder: Expr, name): Expr => ({ is: "member", of: inTypes(holder), name }), start);
    // Among values, the function itself may hide an imported attribute of the same name.
    const target = inTypes(of);
    const { index } = w.out.call({ kind: "call", target, name: "", owner, args }, attribute.start);
    declaration.decorators = [...(declaration.decorators ?? []), index];
  }
}
