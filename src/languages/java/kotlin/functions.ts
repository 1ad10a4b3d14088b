import type { Declaration, Expr, SymbolListing } from "../../contract/facts.ts";
import { extensionName } from "../../contract/overloading.ts";
import { addReturned } from "../../shared/held-values.ts";
import { methodName, typed } from "../../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../../shared/syntax.ts";
import { hasModifier, modifiersOf } from "../walker.ts";
import { offerFunction } from "./interop.ts";
import {
  bindTypeParameters,
  inferredFrom,
  NO_VALUE,
  type ReadParameter,
  readParameters,
  typedParameter,
  typeOf,
} from "./types.ts";
import { contextOf, type Walker } from "./walker.ts";

export const signatureFrom = (read: ReadParameter[]): Pick<Declaration, "parameters" | "parameterKey"> => ({
  parameters: read.map(({ parameter }) => parameter),
  parameterKey: read.map(({ key }) => key),
});

export const overloadTagOf = (read: ReadParameter[]): string => `(${read.map(({ tag }) => tag).join(",")})`;

/** Binds a declaration's implicit parameters: its context, and an extension's receiver. It changes the walker's context. */
export function bindReceivers(w: Walker, node: SyntaxNode, callable?: Declaration): ReadParameter | undefined {
  for (const each of contextOf(node)?.children ?? []) {
    const [id, type] = [child(each, "name"), typeOf(w, child(each, "type"))];
    if (id) w.out.bind(w.context.scope, { name: w.text(id), space: "value", type });
    else w.out.scopeAt(w.context.scope).receiver ??= typed(type);
  }
  const written = child(node, "receiver");
  const read = written && typedParameter(w, "this", written);
  const { scope, self, labels } = w.context;
  const receiver: Expr | undefined = read && { is: "name", name: "this", scope };
  if (read) {
    w.out.bind(scope, { name: "this", space: "value", type: read.parameter.type });
    w.out.scopeAt(scope).receiver = receiver;
  }
  const name = w.text(child(node, "name"));
  w.context = { ...w.context, self: receiver ?? self, labels: { name, receiver, callable, outer: labels } };
  return read;
}

/** Walks a body in braces or after `=`, and gives the declaration its result. */
export function walkBody(w: Walker, node: SyntaxNode, declaration: Declaration): void {
  const [written, value] = [child(node, "type"), child(node, "value")];
  if (written) declaration.type = typeOf(w, written);
  const expected = declaration.type && typed(declaration.type);
  w.within({ callable: declaration, expectedResult: expected }, () => {
    w.visit(child(node, "body"));
    const result = value && w.within({ expected }, () => w.visit(value));
    if (result) addReturned(declaration, result);
    declaration.type ??= result ? inferredFrom(result) : NO_VALUE;
  });
}

export const bodyOf = (node: SyntaxNode): SyntaxNode | undefined => child(node, "body") ?? child(node, "value");

export function listFunction(w: Walker, node: SyntaxNode, id: SyntaxNode): SymbolListing {
  const [body, modifiers, delegation] = [bodyOf(node), modifiersOf(node), childOfType(node, "delegation")];
  const head = node.children.filter((each) => ![id, body, modifiers, delegation].includes(each));
  const signature = w.signature(w.headOf(node, (delegation ?? body)?.start ?? node.end));
  return w.listing(id, node, signature, { head: [contextOf(node), ...head], body: [modifiers, delegation, body] });
}

/** An extension is called through a stand-in without the receiver among its parameters. */
export function offerAsExtension(
  w: Walker,
  node: SyntaxNode,
  index: number,
  bound: string,
  [receiver, ...rest]: ReadParameter[],
): void {
  const { name, sealed, typeParameters, type, traits } = w.out.declarationAt(index);
  const standIn: Declaration = {
    name,
    kind: "function",
    sealed,
    traits,
    typeParameters,
    type,
    standsFor: index,
    receiverType: receiver?.parameter.type,
    parameters: rest.map(({ parameter }) => parameter),
    // The receiver comes last, as it does among a candidate's arguments.
    parameterKey: [...rest.map(({ key }) => key), receiver?.key ?? ""],
  };
  w.place(node, { name: bound, declaration: w.out.declare(standIn) });
}

function isMain(w: Walker, node: SyntaxNode, { name, parameterKey = [] }: Declaration): boolean {
  const isStatic = w.context.isTopLevel || w.annotationOn(modifiersOf(node)?.children, "JvmStatic") !== undefined;
  return name === "main" && isStatic && /^(String\[\])?$/.test(`${parameterKey}`) && !child(node, "receiver");
}

export function declareFunction(w: Walker, node: SyntaxNode): void {
  const id = child(node, "name") as SyntaxNode;
  const [name, listing] = [w.text(id), listFunction(w, node, id)];
  const isMember = w.context.members !== undefined;
  const isAbstract = hasModifier(node, "abstract") || (w.inInterface && !bodyOf(node));
  const declaration: Declaration = {
    name,
    kind: isMember ? "method" : "function",
    listing,
    sealed: w.isFinal(node) || undefined,
    traits: w.traitsOf(node),
    abstract: isAbstract ? "always" : undefined,
    access: w.accessOf(node),
    hasHiddenParameters: hasModifier(node, "suspend") || contextOf(node) !== undefined || undefined,
  };
  const index = w.out.declare(declaration);
  const read = w.within(w.inside(index, w.out.scope("function", w.context.scope)), () => {
    declaration.scope = w.context.scope;
    declaration.decorators = w.annotations(node);
    declaration.typeParameters = bindTypeParameters(w, node);
    const receiver = bindReceivers(w, node, declaration);
    const all = [...(receiver ? [receiver] : []), ...readParameters(w, child(node, "parameters"))];
    // The default values of an `actual` function are written on the `expect` one.
    if (hasModifier(node, "actual")) for (const each of all) each.parameter.optional = each !== receiver || undefined;
    walkBody(w, node, declaration);
    return all;
  });
  Object.assign(declaration, signatureFrom(read));
  listing.overloadTag = overloadTagOf(read);
  if (child(node, "receiver")) {
    offerAsExtension(w, node, index, extensionName(name), read);
    // No call finds it by this name, which only joins it to what it overrides.
    if (isMember) w.place(node, { name: `<extending>${methodName(name)}`, declaration: index });
  } else w.place(node, { name: methodName(name), declaration: index });
  offerFunction(w, node, index);
  if (isMain(w, node, declaration)) {
    declaration.traits = [...(declaration.traits ?? []), "main"];
    w.out.facts.main = { line: listing.line, reason: "has a main function" };
  }
}

export function anonymousFunction(w: Walker, node: SyntaxNode): Expr {
  const { owner, scope } = w.context;
  const declaration: Declaration = { name: "", kind: "function", inline: w.out.inline(w.code, node, owner) };
  w.within(w.inside(owner, w.out.scope("block", scope)), () => {
    declaration.scope = w.context.scope;
    bindReceivers(w, node, declaration);
    declaration.parameters = readParameters(w, child(node, "parameters")).map(({ parameter }) => parameter);
    walkBody(w, node, declaration);
  });
  return { is: "declaration", declaration: w.out.declare(declaration) };
}
