import { groupBy } from "../../model/collections.ts";
import type { Argument, Declaration, Expr } from "../contract/facts.ts";
import { stringLiteral } from "../shared/facts-builder.ts";
import { childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { macroNamed } from "./macro-scope.ts";
import { stringOf } from "./strings.ts";
import { inTypes, type Walker } from "./walker.ts";

/** The compiler's own attributes that take a text. They name no macro. */
const BUILT_IN = /^(cfg|cfg_attr|doc|path|deprecated|allow|expect|warn|deny|should_panic|target_feature|unsafe)$/;
const TEST = /^((\w+::)*test|(rstest::)?rstest|(test_case::)?test_case|wasm_bindgen_test)$/;

const COMMON = /^(derive|inline|test|repr|must_use|non_exhaustive|Debug|Clone|Copy|Default|Hash|(Partial)?(Eq|Ord))$/;
const isStandardAttribute = (name: string): boolean => BUILT_IN.test(name) || COMMON.test(name);

function macroAt(w: Walker, head: string, rest: string[]): Expr {
  if (rest.length === 0) return macroNamed(w, head);
  const start: Expr = { is: "name", name: head, scope: w.context.scope };
  const of = rest.reduce((holder: Expr, name): Expr => ({ is: "member", of: inTypes(holder), name }), start);
  return { is: "in", space: "macro", of };
}

/** The texts in `("/a", method = "GET")`, where `GET` may stand bare. A keyword that is repeated has a list. */
function argumentsOf(w: Walker, tokens: SyntaxNode | undefined): Argument[] {
  const all = (tokens?.children ?? []).flatMap((each, at): Argument[] => {
    const isWord = each.type === "identifier" && /^[A-Z]{3,}$/.test(w.text(each));
    if (!isWord && !each.type.endsWith("string_literal")) return [];
    const before = w.text({ start: tokens?.children[at - 1]?.start ?? each.start, end: each.start });
    return [
      {
        keyword: /^(\w+)\s*=\s*$/.exec(before)?.[1],
        value: isWord ? stringLiteral(w.text(each)) : stringOf(w.text(each)),
      },
    ];
  });
  return [...groupBy(all, ({ keyword }) => keyword)].flatMap(([keyword, given]): Argument[] =>
    keyword && given.length > 1 ? [{ keyword, value: { is: "list", items: given.map(({ value }) => value) } }] : given,
  );
}

/** Notes what the attributes of a function or a module say of it. Their uses have no name, and so make no edges. */
export function noteAttributes(w: Walker, declaration: Declaration): void {
  const { attributes, owner } = w.context;
  for (const attribute of attributes.flatMap((each) => each.children[0] ?? [])) {
    const path = w.text(attribute.children[0]);
    if (TEST.test(path)) declaration.traits = ["test"];
    const args = BUILT_IN.test(path) ? [] : argumentsOf(w, childOfType(attribute, "token_tree"));
    if (args.length === 0) continue;
    const [head = "", ...rest] = path.split("::").filter(Boolean);
    const target = macroAt(w, head, rest);
    const { index } = w.out.call({ kind: "call", target, name: "", owner, args }, attribute.start);
    declaration.decorators = [...(declaration.decorators ?? []), index];
  }
}

/** The name by which a function is used as a macro, if it is one. */
export function proceduralMacroName(w: Walker, own: string): string | undefined {
  for (const attribute of w.context.attributes) {
    const found = /^proc_macro(?:_attribute)?$|^proc_macro_derive\s*\(\s*(\w+)/.exec(w.text(attribute.children[0]));
    if (found) return found[1] ?? own;
  }
  return undefined;
}

/** Notes the attribute and derive macros that an item uses, and gives the names of the latter. */
export function noteMacroAttributes(w: Walker): string[] {
  const { attributes, scope, owner } = w.context;
  const mention = (path: string, start: number): string => {
    const [head = "", ...rest] = path.split("::");
    const name = rest.at(-1) ?? head;
    if (rest.length > 0) w.heads.push({ name: head, scope, at: start, imported: false, silent: true });
    if (rest.length > 0 || !isStandardAttribute(name))
      w.out.mention("reference", macroAt(w, head, rest), name, start + path.length - name.length, owner);
    return name;
  };
  return attributes.flatMap(({ children: [attribute] }) => {
    const [path] = attribute?.children ?? [];
    if (!attribute || !path) return [];
    mention(w.text(path), path.start);
    const [start = 0, end = 0] =
      /^(?:cfg_attr\b[\s\S]*\b)?derive\s*\(([^()]*)\)/d.exec(w.text(attribute))?.indices?.[1] ?? [];
    const list = w.text({ start: attribute.start + start, end: attribute.start + end });
    return [...list.matchAll(/\w+(::\w+)*/g)].map((each) => mention(each[0], attribute.start + start + each.index));
  });
}
