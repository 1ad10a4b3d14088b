import type { Expr, Parameter, TypeExpr } from "../contract/facts.ts";
import { forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { arrayOf, builtinType, UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import type { Walker } from "./walker.ts";

export const isAnnotation = (node: SyntaxNode): boolean => node.type.endsWith("annotation");

/** What a possibly qualified type name stands for, with its last identifier. Those before it are mentioned. */
export function typeName(w: Walker, node: SyntaxNode | undefined): { target: Expr; id?: SyntaxNode } {
  const parts = node?.children.filter((each) => !isAnnotation(each)) ?? [];
  if (node?.type === "generic_type" || node?.type === "annotated_type") return typeName(w, parts[0]);
  const id = parts.at(-1);
  if (!node || !id) return { target: node ? w.name(node) : UNKNOWN, id: node };
  return { target: { is: "member", of: mentionType(w, parts[0]), name: w.text(id) }, id };
}

export function mentionType(w: Walker, node: SyntaxNode | undefined): Expr {
  const { target, id } = typeName(w, node);
  if (id) w.out.mention("type", target, w.text(id), id.start, w.context.owner);
  return target;
}

export const typeArguments = (w: Walker, node: SyntaxNode | undefined): TypeExpr[] | undefined =>
  childOfType(node, "type_arguments")?.children.map((each) => typeOf(w, each));

export const withDimensions = (w: Walker, element: TypeExpr, dimensions: SyntaxNode | undefined): TypeExpr =>
  [...w.text(dimensions).matchAll(/\[/g)].reduce((inner) => arrayOf(inner), element);

export function typeOf(w: Walker, node: SyntaxNode | undefined): TypeExpr {
  if (!node || w.text(node) === "var") return UNKNOWN_TYPE;
  for (const each of node.children) if (isAnnotation(each)) w.visit(each);
  switch (node.type) {
    case "void_type":
      return { is: "nothing" };
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
      return builtinType(w.text(node));
    case "array_type":
      return withDimensions(w, typeOf(w, child(node, "element")), child(node, "dimensions"));
    case "annotated_type":
    case "wildcard": {
      const last = node.children.at(-1);
      return last && !isAnnotation(last) ? typeOf(w, last) : UNKNOWN_TYPE;
    }
    case "catch_type":
      return { is: "union", of: node.children.map((each) => typeOf(w, each)) };
    default:
      return { is: "named", name: mentionType(w, node), args: typeArguments(w, node) };
  }
}

export function bindTypeParameters(w: Walker, list: SyntaxNode | undefined): Expr[] | undefined {
  return list?.children.map((node): Expr => {
    const name = w.text(childOfType(node, "type_identifier"));
    const bounds = childOfType(node, "type_bound")?.children.map((each) => typeOf(w, each));
    w.out.bind(w.context.scope, {
      name,
      space: "type",
      typeParameter: true,
      type: bounds && { is: "intersection", of: bounds },
    });
    return { is: "name", name, scope: w.context.scope };
  });
}

export interface ReadParameter extends Parameter {
  /** Its type's simple name. */
  written: string;
}

export function readParameter(w: Walker, node: SyntaxNode): ReadParameter {
  const modifiers = childOfType(node, "modifiers");
  const decorators = w.annotations(modifiers);
  const typeNode = node.children.find((each) => each !== modifiers && !isAnnotation(each));
  const rest = node.type === "spread_parameter" ? "positional" : undefined;
  const brackets = rest || child(node, "dimensions") ? "[]" : "";
  const written =
    w
      .text(typeNode)
      .replace(/<.*>|@\w+|\s/gs, "")
      .replace(/^.*\./, "") + brackets;
  return {
    name: w.text(child(rest ? node.children.at(-1) : node, "name")),
    type: withDimensions(w, typeOf(w, typeNode), child(node, "dimensions")),
    rest,
    decorators,
    written,
  };
}

export const readParameters = (w: Walker, list: SyntaxNode | undefined): ReadParameter[] =>
  (list?.children ?? []).flatMap((node) => (node.type === "receiver_parameter" ? [] : readParameter(w, node)));

export const plainParameter = ({ written: _, ...parameter }: ReadParameter): Parameter => parameter;

/** An annotation with arguments may be what gives a string its value, as `@Value("…")` does. */
export function injectedInto(
  w: Pick<Walker, "out">,
  type: TypeExpr | undefined,
  decorators: number[] = [],
): Expr | undefined {
  if (type?.is !== "named" || type.name.is !== "name" || type.name.name !== "String") return undefined;
  const use = decorators.find((index) => w.out.facts.uses[index]?.args?.length);
  return use === undefined ? undefined : { is: "result", use };
}

export function bindParameters(w: Walker, parameters: Parameter[]): void {
  for (const { name, type, rest, decorators } of parameters) {
    const injected = injectedInto(w, type, decorators);
    const held: TypeExpr | undefined = injected ? { is: "type-of", value: forTracing(injected, type) } : type;
    w.out.bind(w.context.scope, { name, space: "value", type: rest && type ? arrayOf(type) : held });
  }
}
