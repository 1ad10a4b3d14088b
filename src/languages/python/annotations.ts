import type { Expr, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { UNKNOWN_TYPE } from "../shared/static-types.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { lastName, plainString, type Walker } from "./walker.ts";

const unwrapped = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.type === "type" || node?.type === "parenthesized_expression" ? unwrapped(node.children[0]) : node;

/** An annotation may name what is only declared further down; a base class may not. */
function typeName(w: Walker, written: SyntaxNode | undefined, ordered: boolean): Expr {
  const node = unwrapped(written);
  const last = node?.type === "attribute" || node?.type === "member_type" ? node.children[1] : node;
  if (!node || last?.type !== "identifier") return node ? w.visit(node) : UNKNOWN;
  const name = w.text(last);
  const { scope, closure, inClass, body } = w.context;
  // In a class body, a method declared further down doesn't hide the type of its name.
  const seenInClass = inClass !== undefined && w.out.find(scope, name)?.scope === body;
  const plain: Expr =
    ordered || seenInClass ? w.name(node) : { is: "name", name, scope: inClass === undefined ? scope : closure };
  const target: Expr = last === node ? plain : { is: "member", of: typeName(w, node.children[0], ordered), name };
  w.out.mention("type", target, name, last.start, w.context.owner);
  return target;
}

function forwardReference(w: Walker, node: SyntaxNode): TypeExpr {
  const text = plainString(w, node);
  const start = node.children[0]?.end ?? 0;
  if (!text) return UNKNOWN_TYPE;
  if (/^\w+$/.test(text))
    return typeOf(w, { ...node, type: "identifier", start, end: start + text.length, children: [] });
  const { root, errors } = w.parse(`(${text})`, start - 1);
  return errors.length > 0 ? UNKNOWN_TYPE : typeOf(w, root.children[0]?.children[0]);
}

function subscripted(w: Walker, node: SyntaxNode, ordered: boolean): TypeExpr {
  const [head, ...rest] = node.children;
  const args = node.type === "generic_type" ? (rest[0]?.children ?? []) : rest;
  const name = typeName(w, head, ordered);
  switch (lastName(w, head)) {
    case "Literal":
      for (const each of args) w.visit(unwrapped(each));
      return { is: "builtin" };
    case "Annotated":
      for (const each of args.slice(1)) w.visit(unwrapped(each));
      return typeOf(w, args[0]);
    case "Callable": {
      const taken = unwrapped(args[0]);
      const parameters =
        taken?.type === "list" ? taken.children.map((each) => ({ name: "", type: typeOf(w, each) })) : undefined;
      return {
        is: "function",
        declaration: w.out.declare({ name: "", kind: "function", parameters, type: typeOf(w, args[1]) }),
      };
    }
    default:
      if (args.length === 2 && unwrapped(args[1])?.type === "ellipsis")
        return { is: "container", shape: "list", args: [typeOf(w, args[0])] };
      return { is: "named", name, args: args.map((each) => typeOf(w, each)) };
  }
}

export function typeOf(w: Walker, written: SyntaxNode | undefined, ordered = false): TypeExpr {
  const node = unwrapped(written);
  switch (node?.type) {
    case undefined:
      return UNKNOWN_TYPE;
    case "none":
      return { is: "nothing" };
    case "string":
      return forwardReference(w, node);
    case "generic_type":
    case "subscript":
      return subscripted(w, node, ordered);
    case "union_type":
    case "binary_operator":
    case "tuple":
      return { is: "union", of: node.children.map((each) => typeOf(w, each)) };
    default:
      return { is: "named", name: typeName(w, node, ordered) };
  }
}

/** Binds `[T, U: Bound]` in a scope of its own, and returns the names. */
export function bindTypeParameters(w: Walker, list: SyntaxNode): Expr[] {
  return list.children.flatMap((each): Expr[] => {
    const node = unwrapped(each);
    const [first, bound] = node?.type === "identifier" ? [node] : (node?.children ?? []);
    const name = w.text(unwrapped(first));
    w.out.bind(w.context.scope, { name, typeParameter: true, type: bound && typeOf(w, bound) });
    return [{ is: "name", name, scope: w.context.scope }];
  });
}
