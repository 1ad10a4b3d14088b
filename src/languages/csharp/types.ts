import type { Expr, Parameter, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { arrayOf, builtinType, UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { withArity } from "./names.ts";
import { nullable } from "./standard.ts";
import type { Walker } from "./walker.ts";

export interface SimpleName {
  id: SyntaxNode;
  /** As a type is bound: with the number of its type arguments. */
  bound: string;
  args?: TypeExpr[];
}

export function simpleName(w: Walker, node: SyntaxNode): SimpleName {
  const [id = node, list] = node.type === "generic_name" ? node.children : [];
  // `typeof(Map<,>)` has its arity only in its commas.
  const count = list && (list.children.length || w.text(list).split(",").length);
  return { id, bound: withArity(w.text(id), count), args: list?.children.map((each) => typeOf(w, each)) };
}

export const namespaceValue = (w: Walker, specifier: string, form = "own"): Expr => ({
  is: "import",
  import: w.out.import({ specifier, timing: "load", silent: true, form }, 0),
});

/** What a possibly qualified name stands for. The parts before the last are mentioned. */
export function typeName(w: Walker, node: SyntaxNode, suffix = ""): SimpleName & { target: Expr } {
  const isQualified = node.type.endsWith("qualified_name");
  const last = simpleName(w, isQualified ? (node.children.at(-1) as SyntaxNode) : node);
  const name = last.bound.endsWith(suffix) ? last.bound : last.bound + suffix;
  if (!isQualified) return { ...last, target: { is: "name", name, scope: w.context.scope } };
  const [qualifier] = node.children;
  const of = node.type.startsWith("alias")
    ? namespaceValue(w, "")
    : qualifier
      ? mentionType(w, qualifier).target
      : UNKNOWN;
  return { ...last, target: { is: "member", of, name } };
}

export function mentionType(w: Walker, node: SyntaxNode, suffix = ""): ReturnType<typeof typeName> {
  const named = typeName(w, node, suffix);
  w.out.mention("type", named.target, w.text(named.id), named.id.start, w.context.owner);
  return named;
}

export function typeOf(w: Walker, node: SyntaxNode | undefined): TypeExpr {
  switch (node?.type) {
    case "predefined_type":
      return w.text(node) === "void" ? { is: "nothing" } : builtinType(w.text(node));
    case "array_type":
      w.visit(child(node, "rank"));
      return arrayOf(typeOf(w, child(node, "type")));
    case "nullable_type": {
      const inner = node.children[0];
      const isValue = inner?.type === "predefined_type" && !/^(string|object)$/.test(w.text(inner));
      return isValue ? builtinType(nullable(w.text(inner))) : typeOf(w, inner);
    }
    case "pointer_type":
    case "ref_type":
    case "scoped_type":
      return typeOf(w, node.children[0]);
    case "tuple_type":
      return { is: "container", shape: "tuple", args: node.children.map((each) => typeOf(w, child(each, "type"))) };
    case "identifier":
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name": {
      const { target, args } = mentionType(w, node);
      return { is: "named", name: target, args };
    }
    default:
      return UNKNOWN_TYPE;
  }
}

export function bindTypeParameters(w: Walker, node: SyntaxNode): Expr[] | undefined {
  const clauses = node.children.filter((each) => each.type === "type_parameter_constraints_clause");
  return childOfType(node, "type_parameter_list")?.children.map((parameter): Expr => {
    const name = w.text(child(parameter, "name"));
    const constraints = clauses.find((clause) => w.text(clause.children[0]) === name)?.children.slice(1) ?? [];
    const bounds = constraints.flatMap((each) => child(each, "type") ?? []).map((each) => typeOf(w, each));
    w.out.bind(w.context.scope, {
      name,
      space: "type",
      typeParameter: true,
      type: bounds.length > 0 ? { is: "intersection", of: bounds } : undefined,
    });
    return { is: "name", name, scope: w.context.scope };
  });
}

export interface ReadParameter extends Parameter {
  /** Its type as written, without namespaces. */
  written: string;
  /** It is an extension method's `this`. */
  receiver?: boolean;
  node: SyntaxNode;
  /** What the variable is, which for `params` is the whole array. */
  whole?: TypeExpr;
}

export function readParameters(w: Walker, list: SyntaxNode | undefined): ReadParameter[] {
  // The grammar puts a `params` parameter's type and name directly in the list.
  const nodes = [
    ...(list?.children.filter((each) => each.type === "parameter") ?? []),
    ...(list && child(list, "name") ? [list] : []),
  ];
  // Each branch of an `#if` may spell the same parameter.
  const names = nodes.map((node) => w.text(child(node, "name")));
  return nodes
    .filter((_, at) => names[at] === "_" || names.indexOf(names[at] ?? "") === at)
    .map((node) => {
      const [written, id] = [child(node, "type"), child(node, "name")];
      const whole = written && typeOf(w, written);
      const optional = node !== list && node.tokens.includes("=");
      const decorators = node === list ? undefined : w.attributes(node);
      if (optional) w.visit(node.children.at(-1));
      const rest =
        node === list || /^params\b/.test(w.code.slice(w.headOf(node, undefined).start, node.end).trimStart())
          ? "positional"
          : undefined;
      const type = rest && (whole?.is === "container" || whole?.is === "named") ? whole.args?.[0] : whole;
      return {
        node,
        name: w.text(id),
        type,
        whole,
        rest,
        decorators,
        optional: optional || undefined,
        byReference: (w.hasModifier(node, "ref", "out") && !w.hasModifier(node, "readonly")) || undefined,
        receiver: w.hasModifier(node, "this"),
        written: w.text(written).replace(/\w+\.|\s/g, ""),
      };
    });
}

export const plainParameter = ({ name, type, rest, optional, byReference, decorators }: ReadParameter): Parameter => ({
  name,
  type,
  rest,
  optional,
  byReference,
  decorators,
});

export function bindParameters(w: Walker, parameters: ReadParameter[]): void {
  for (const { name, whole } of parameters) w.out.bind(w.context.scope, { name, space: "value", type: whole });
}
