import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";

import { inTypes, type LocalModule, type Walker } from "./walker.ts";

export interface ValuePath {
  target: Expr;
  /** The last identifier. */
  id?: SyntaxNode;
}

/** `a::b::<T>::c` as its three segments. A leading `::` is a segment with no text. */
export function segmentsOf(w: Walker, node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  if (node.type.startsWith("generic_type")) {
    w.visit(child(node, "type_arguments"));
    return segmentsOf(w, child(node, "type"));
  }
  if (!node.type.startsWith("scoped_")) return [node];
  const [path, name] = [child(node, "path"), child(node, "name")];
  const before = path ? segmentsOf(w, path) : [{ ...node, type: "::", end: node.start }];
  return name ? [...before, name] : before;
}

/** The module that `self` and any `super`s at the start of a path lead to. */
function relativeModule(w: Walker, keywords: readonly SyntaxNode[]): Expr {
  let module: LocalModule = w.context.module;
  let above = 0;
  for (const keyword of keywords) {
    if (w.text(keyword) !== "super") continue;
    if (module.parent) module = module.parent;
    else above++;
  }
  return above > 0 ? w.outer("super", "super::".repeat(above).slice(0, -2)) : { is: "object", scope: module.scope };
}

/** `<T>::f` is the type's. `<T as Trait>::f` names the trait's, which an implementation may override. */
function bracketed(w: Walker, node: SyntaxNode): Expr {
  const [inner] = node.children;
  const types = inner?.type === "qualified_type" ? [child(inner, "type"), child(inner, "alias")] : [inner];
  const named = types.map((each) => {
    if (/identifier$|^generic_type$/.test(each?.type ?? "")) return mentionPath(w, each, "type");
    w.visit(each);
    return UNKNOWN;
  });
  return named.at(-1) ?? UNKNOWN;
}

function startOf(w: Walker, segments: readonly SyntaxNode[], imported: boolean): { target: Expr; taken: number } {
  const [first, second] = segments as [SyntaxNode, SyntaxNode?];
  const text = w.identifier(first);
  if (first.type === "bracketed_type") return { target: bracketed(w, first), taken: 1 };
  if (text === "crate") return { target: w.outer("root", text), taken: 1 };
  if (text === "super" || (text === "self" && (second || imported))) {
    const other = segments.findIndex((each) => !/^(self|super)$/.test(w.text(each)));
    const taken = other < 0 ? segments.length : other;
    return { target: relativeModule(w, segments.slice(0, taken)), taken };
  }
  const rooted = first.type === "::" && second;
  const [head, scope] = rooted ? [second, w.prelude] : [first, w.context.scope];
  const name = w.identifier(head);
  if (second || imported) w.heads.push({ name, scope, at: head.start, imported });
  const target: Expr = { is: "name", name, scope };
  return { target: name === "Self" ? inTypes(target) : target, taken: rooted ? 2 : 1 };
}

/** What a path names. The types on the way are recorded; its last segment is left to the caller. */
export function pathOf(w: Walker, segments: readonly SyntaxNode[], imported = false): ValuePath {
  if (segments.length === 0) return { target: UNKNOWN };
  let { target, taken } = startOf(w, segments, imported);
  for (; taken < segments.length; taken++) {
    const before = segments[taken - 1] as SyntaxNode;
    const name = w.identifier(before);
    // A module on the way is only passed through, but a type is used.
    if (/^\p{Lu}/u.test(name) && name !== "Self")
      w.out.mention(imported ? "link" : "type", inTypes(target), name, before.start, w.context.owner);
    target = { is: "member", of: inTypes(target), name: w.identifier(segments[taken]) };
    if (!imported && taken === segments.length - 1) target.scope = w.context.scope;
  }
  return { target, id: segments.at(-1) };
}

export function mentionPath(w: Walker, node: SyntaxNode | undefined, kind: "type" | "reference"): Expr {
  const { target, id } = pathOf(w, segmentsOf(w, node));
  const name = w.identifier(id);
  if (id && name !== "Self") w.out.mention(kind, target, name, id.start, w.context.owner);
  return target;
}
