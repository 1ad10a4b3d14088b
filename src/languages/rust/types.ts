import type { Binding, Expr, Implementation, Passing, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { mentionPath } from "./paths.ts";
import type { Walker } from "./walker.ts";

/** Bounds that bring no methods. */
const MARKERS = /^(Send|Sync|Sized|Unpin|Copy)$/;

export function boundsOf(w: Walker, nodes: readonly SyntaxNode[]): TypeExpr[] {
  return nodes
    .filter((each) => !/lifetime|removed_trait_bound|use_bounds/.test(each.type) && !MARKERS.test(w.text(each)))
    .map((each) => typeOf(w, each));
}

const allOf = (of: TypeExpr[]): TypeExpr | undefined => (of.length > 1 ? { is: "intersection", of } : of[0]);

function functionType(w: Walker, node: SyntaxNode): TypeExpr {
  const parameters = (child(node, "parameters")?.children ?? []).map((each) => ({
    name: "_",
    type: typeOf(w, each.type === "parameter" ? child(each, "type") : each),
  }));
  const type = typeOf(w, child(node, "return_type"));
  return { is: "function", declaration: w.out.declare({ name: "", kind: "function", parameters, type }) };
}

export function typeArguments(w: Walker, node: SyntaxNode | undefined): TypeExpr[] | undefined {
  return node?.children.filter((each) => each.type !== "lifetime").map((each) => typeOf(w, each));
}

/** How a reference, as a type, an expression or `&self`, borrows. Nothing for anything else. */
export function borrowOf(node: SyntaxNode | undefined): Implementation["borrowed"] {
  if (!node?.type.startsWith("reference_") && !(node?.type === "self_parameter" && node.tokens.includes("&")))
    return undefined;
  return childOfType(node, "mutable_specifier") ? "mutable" : "shared";
}

/** How a value of a written type is held. Nothing where a smart pointer or an alias could stand in between. */
export function passingOf(w: Walker, type: SyntaxNode | undefined): Passing | undefined {
  const borrowed = borrowOf(type);
  const plain = borrowed ? child(type, "type") : type;
  const hasTypeArguments = child(plain, "type_arguments")?.children.some((each) => each.type !== "lifetime");
  const isNamed = /type_identifier$|^generic_type$/.test(plain?.type ?? "") && w.text(plain) !== "_";
  return isNamed && !hasTypeArguments ? (borrowed ?? "value") : undefined;
}

/** A reference is read as what it refers to, since method calls see through it. */
export function typeOf(w: Walker, node: SyntaxNode | undefined): TypeExpr {
  switch (node?.type) {
    case undefined:
      return UNKNOWN_TYPE;
    case "type_identifier":
    case "scoped_type_identifier":
    case "scoped_identifier": {
      if (w.text(node) === "_") return UNKNOWN_TYPE;
      const name = mentionPath(w, node, "type");
      return { is: "named", name: name.is === "in" ? name.of : name };
    }
    case "generic_type": {
      const type = typeOf(w, child(node, "type"));
      const args = typeArguments(w, child(node, "type_arguments"));
      return type.is === "named" ? { ...type, args } : type;
    }
    case "reference_type":
    case "type_binding":
    case "higher_ranked_trait_bound":
      return typeOf(w, child(node, "type"));
    case "abstract_type":
    case "dynamic_type":
      return typeOf(w, child(node, "trait"));
    case "bounded_type":
      return allOf(boundsOf(w, node.children)) ?? UNKNOWN_TYPE;
    case "array_type":
      w.visit(child(node, "length"));
      return { is: "container", shape: "list", args: [typeOf(w, child(node, "element"))] };
    case "tuple_type": {
      const args = node.children.map((each) => typeOf(w, each));
      const bracketsOnly = args.length === 1 && !/,\s*\)$/.test(w.text(node));
      return bracketsOnly ? (args[0] as TypeExpr) : { is: "container", shape: "tuple", args };
    }
    case "function_type":
      return functionType(w, node);
    case "pointer_type":
      typeOf(w, child(node, "type"));
      return UNKNOWN_TYPE;
    case "primitive_type":
    case "unit_type":
      return { is: "builtin" };
    case "macro_invocation":
      return { is: "type-of", value: w.visit(node) };
    case "never_type":
      return { is: "nothing" };
    default:
      if (node) w.visitChildren(node);
      return UNKNOWN_TYPE;
  }
}

/** Binds an item's type parameters, each with its bounds from the list and from the `where` clause. */
export function bindTypeParameters(w: Walker, item: SyntaxNode): Expr[] {
  const { scope } = w.context;
  const predicates = childOfType(item, "where_clause")?.children ?? [];
  const parameters = (child(item, "type_parameters")?.children ?? []).filter((each) =>
    /^(type|const)_parameter$/.test(each.type),
  );
  const names = parameters.map((each) => w.identifier(child(each, "name")));
  const bounds = (node: SyntaxNode): TypeExpr[] => boundsOf(w, child(node, "bounds")?.children ?? []);
  const bindings = names.map((name): Binding => ({ name, typeParameter: true }));
  for (const binding of bindings) w.out.bind(scope, binding);
  const clauses = predicates.map((each) => ({ name: w.text(child(each, "left")), types: bounds(each) }));
  for (const [index, binding] of bindings.entries()) {
    const parameter = parameters[index] as SyntaxNode;
    typeOf(w, child(parameter, "default_type"));
    binding.type = allOf([
      ...bounds(parameter),
      ...clauses.flatMap(({ name, types }) => (name === binding.name ? types : [])),
    ]);
  }
  return names.map((name) => ({ is: "name", name, scope }));
}
