import type { Declaration, TypeExpr } from "../../contract/facts.ts";
import { methodName } from "../../shared/static-types.ts";
import type { SyntaxNode } from "../../shared/syntax.ts";
import { hasModifier, modifiersOf } from "../walker.ts";
import { accessorNames } from "./standard.ts";
import { NO_VALUE, type ReadParameter } from "./types.ts";
import type { Walker } from "./walker.ts";

// How Java sees Kotlin: a file's top level as a class, and a property as its accessors.

const nameIn = (list: string | undefined): string | undefined => /"([^"]+)"/.exec(list ?? "")?.[1];

export const jvmNameOf = (w: Walker, node: SyntaxNode): string | undefined =>
  nameIn(w.annotationOn(modifiersOf(node)?.children, "JvmName"));

/** Where Java finds a declaration, if it can. */
function tableFor(w: Walker, node: SyntaxNode): number | undefined {
  if (hasModifier(node, "private", "expect")) return undefined;
  return w.context.members ?? (w.context.isTopLevel ? w.facade : undefined);
}

export function offerFunction(w: Walker, node: SyntaxNode, declaration: number): void {
  const [table, renamed] = [tableFor(w, node), jvmNameOf(w, node)];
  const name = renamed ?? w.out.declarationAt(declaration).name;
  if (table !== undefined && (table === w.facade || renamed))
    w.out.bind(table, { name: methodName(name), declaration });
}

export function offerProperty(
  w: Walker,
  node: SyntaxNode,
  property: number,
  type: TypeExpr,
  receiver?: ReadParameter,
): void {
  const table = tableFor(w, node);
  if (table === undefined) return;
  const { name, sealed } = w.out.declarationAt(property);
  const isField = hasModifier(node, "const") || w.annotationOn(modifiersOf(node)?.children, "JvmField") !== undefined;
  if (isField) {
    if (table === w.facade) w.out.bind(table, { name, space: "value", declaration: property, type });
    return;
  }
  const first = receiver ? [receiver] : [];
  const add = (method: string, gives: TypeExpr, taken: Omit<ReadParameter, "tag">[]): void => {
    const accessor: Declaration = {
      name: method,
      kind: "method",
      traits: ["accessor"],
      sealed,
      standsFor: property,
      type: gives,
      parameters: taken.map(({ parameter }) => parameter),
      parameterKey: taken.map(({ key }) => key),
    };
    w.out.bind(table, { name: methodName(method), declaration: w.out.declare(accessor) });
  };
  const { getter, setter } = accessorNames(name);
  const renamed = modifiersOf(node)?.children.filter(({ tokens }) => tokens.includes("get:"));
  add(nameIn(w.annotationOn(renamed, "JvmName")) ?? getter, type, first);
  if (node.tokens.includes("var")) add(setter, NO_VALUE, [...first, { parameter: { name: "value", type }, key: "*" }]);
}

/** Declares the class that holds the file's top level. It has no name yet, unless an annotation gives one. */
export function declareFacade(w: Walker, annotations: readonly SyntaxNode[]): void {
  const { facts } = w.out;
  if (w.isScript || w.out.scopeAt(w.facade).bindings.length === 0) return;
  const name = nameIn(w.annotationOn(annotations, "JvmName")) ?? "";
  const isPart = name && w.annotationOn(annotations, "JvmMultifileClass") !== undefined;
  const mergeKey = isPart ? `${facts.packageName}.${name}` : undefined;
  const declaration = w.out.declare({
    name,
    kind: "class",
    traits: ["facade"],
    statics: w.facade,
    sealed: true,
    mergeKey,
  });
  if (name) w.out.bind(facts.exports, { name, declaration });
}
