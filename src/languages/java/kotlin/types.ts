import type { Expr, Parameter, TypeExpr } from "../../contract/facts.ts";
import { forTracing, UNKNOWN } from "../../shared/facts-builder.ts";
import { arrayOf, builtinType, UNKNOWN_TYPE } from "../../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../../shared/syntax.ts";
import { injectedInto } from "../types.ts";
import { hasModifier } from "../walker.ts";
import { jvmName } from "./standard.ts";
import type { Walker } from "./walker.ts";

export const NO_VALUE: TypeExpr = { is: "nothing" };

/** The type of a variable that takes it from its value. */
export const inferredFrom = (of: Expr): TypeExpr => ({ is: "type-of", value: { is: "widened", of } });

/** What a possibly qualified type name stands for. The names before its last are mentioned. */
export function typeName(w: Walker, node: SyntaxNode | undefined): { target: Expr; id?: SyntaxNode } {
  const [id, outer] = [child(node, "name"), child(node, "outer")];
  if (!id) return { target: UNKNOWN };
  if (outer) typeArguments(w, outer);
  return { id, target: outer ? { is: "member", of: mentionType(w, outer), name: w.text(id) } : w.name(id) };
}

function mentionType(w: Walker, node: SyntaxNode): Expr {
  const { target, id } = typeName(w, node);
  if (id) w.out.mention("type", target, w.text(id), id.start, w.context.owner);
  return target;
}

export const typeArguments = (w: Walker, node: SyntaxNode | undefined): TypeExpr[] | undefined =>
  childOfType(node, "type_arguments")?.children.map((each) => typeOf(w, each));

/** The name that Java has for one of Kotlin's own types, where the two differ. */
function standardName(w: Walker, node: SyntaxNode, isNullable: boolean): string | undefined {
  const name = child(node, "outer") ? "" : w.text(child(node, "name"));
  return w.ownNames.has(name) ? undefined : jvmName(name, isNullable);
}

function namedType(w: Walker, node: SyntaxNode, isNullable: boolean): TypeExpr {
  const standard = standardName(w, node, isNullable);
  if (standard === undefined) return { is: "named", name: mentionType(w, node), args: typeArguments(w, node) };
  const args = typeArguments(w, node);
  if (standard === "void") return NO_VALUE;
  if (standard.endsWith("[]"))
    return arrayOf(standard === "[]" ? (args?.[0] ?? UNKNOWN_TYPE) : builtinType(standard.slice(0, -2)));
  return { is: "named", name: { is: "name", name: standard, scope: -1 }, args };
}

function functionType(w: Walker, node: SyntaxNode): TypeExpr {
  const receiver = child(node, "receiver");
  const receiverType = receiver && typeOf(w, receiver);
  const parameters = child(node, "parameters")?.children.map((each) => ({
    name: "",
    type: typeOf(w, child(each, "type")),
  }));
  const type = typeOf(w, child(node, "type"));
  return { is: "function", declaration: w.out.declare({ name: "", kind: "function", parameters, receiverType, type }) };
}

export function typeOf(w: Walker, node: SyntaxNode | undefined, isNullable = false): TypeExpr {
  switch (node?.type) {
    case "named_type":
      return namedType(w, node, isNullable);
    case "nullable_type":
      return typeOf(w, node.children[0], true);
    case "function_type":
      return functionType(w, node);
    case "intersection_type":
      return node.children.map((each) => typeOf(w, each))[0] ?? UNKNOWN_TYPE;
    case "marked_type":
      for (const each of node.children.slice(0, -1)) w.visit(each);
      return typeOf(w, node.children.at(-1), isNullable);
    default:
      return UNKNOWN_TYPE;
  }
}

/** A type as the JVM tells methods apart, so that an override matches across the two languages. */
function erased(w: Walker, node: SyntaxNode | undefined, isNullable = false): string {
  if (node?.type === "function_type")
    return `Function${(child(node, "parameters")?.children.length ?? 0) + Number(child(node, "receiver") !== undefined)}`;
  if (node?.type !== "named_type") {
    const inner = node?.children.at(node.type === "marked_type" ? -1 : 0);
    return inner ? erased(w, inner, isNullable || node?.type === "nullable_type") : "Object";
  }
  const name = standardName(w, node, isNullable) ?? w.text(child(node, "name"));
  return name === "[]" ? `${erased(w, childOfType(node, "type_arguments")?.children[0], true)}[]` : name;
}

/** A type as an overload's id has it. */
function spelt(w: Walker, node: SyntaxNode | undefined): string {
  if (node?.type === "nullable_type") return `${spelt(w, node.children[0])}?`;
  if (node?.type === "marked_type") return spelt(w, node.children.at(-1));
  return node?.type === "named_type" ? w.text(child(node, "name")) : erased(w, node);
}

export function bindTypeParameters(w: Walker, node: SyntaxNode): Expr[] | undefined {
  const constraints = childOfType(node, "type_constraints")?.children ?? [];
  const nameOf = (each: SyntaxNode): string => w.text(child(each, "name"));
  return childOfType(node, "type_parameters")?.children.map((parameter): Expr => {
    const name = nameOf(parameter);
    const bounds = [parameter, ...constraints.filter((each) => nameOf(each) === name)]
      .flatMap((each) => child(each, "type") ?? [])
      .map((each) => typeOf(w, each));
    const type: TypeExpr | undefined = bounds.length > 0 ? { is: "intersection", of: bounds } : undefined;
    w.out.bind(w.context.scope, { name, space: "type", typeParameter: true, type });
    return { is: "name", name, scope: w.context.scope };
  });
}

export interface ReadParameter {
  parameter: Parameter;
  /** How overloads are compared, and how an id spells it. */
  key: string;
  tag: string;
}

export function typedParameter(
  w: Walker,
  name: string,
  written: SyntaxNode | undefined,
  isRest = false,
): ReadParameter {
  const brackets = isRest ? "[]" : "";
  return {
    parameter: { name, type: written && typeOf(w, written), rest: isRest ? "positional" : undefined },
    key: w.parameterKey(erased(w, written) + brackets),
    tag: spelt(w, written) + brackets,
  };
}

/** What a parameter holds inside its function. */
export function heldType(w: Walker, { type, rest, decorators }: Parameter): TypeExpr | undefined {
  const injected = injectedInto(w, type, decorators);
  if (injected) return { is: "type-of", value: forTracing(injected, type) };
  return rest && type ? arrayOf(type) : type;
}

/** Reads a function's parameters and binds them, each before the next one's default value. */
export function readParameters(
  w: Walker,
  list: SyntaxNode | undefined,
  ownerOf?: (node: SyntaxNode) => number | undefined,
): ReadParameter[] {
  let followsRest = false;
  return (list?.children ?? []).map((node) => {
    const read = w.within({ owner: ownerOf?.(node) ?? w.context.owner }, () => {
      const decorators = w.annotations(node);
      const found = typedParameter(w, w.text(child(node, "name")), child(node, "type"), hasModifier(node, "vararg"));
      return { ...found, parameter: { ...found.parameter, decorators } };
    });
    const { parameter } = read;
    const initial = child(node, "value");
    const expected: Expr | undefined = parameter.type && { is: "typed", type: parameter.type };
    const value = initial && forTracing(w.within({ expected }, () => w.visit(initial)));
    w.out.bind(w.context.scope, { name: parameter.name, space: "value", type: heldType(w, parameter), value });
    const keywordOnly = followsRest || undefined;
    followsRest ||= parameter.rest !== undefined;
    return { ...read, parameter: { ...parameter, optional: initial && true, keywordOnly } };
  });
}
