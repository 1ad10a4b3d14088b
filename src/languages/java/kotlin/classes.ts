import { by } from "../../../model/collections.ts";
import type { Base, Declaration, Expr } from "../../contract/facts.ts";
import { forTracing } from "../../shared/facts-builder.ts";
import { arrayOf, builtinType, declaredType, methodName, typed } from "../../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../../shared/syntax.ts";
import { hasModifier, modifiersOf } from "../walker.ts";
import { argumentsIn, call } from "./calls.ts";
import { declarePrimary, declareSecondary } from "./constructors.ts";
import { anonymousFunction, declareFunction } from "./functions.ts";
import { declareProperty } from "./properties.ts";
import { bindTypeParameters, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

/** The superclass comes first, wherever it is written, since its members are nearer than an interface's. */
const supertypesOf = (node: SyntaxNode): SyntaxNode[] =>
  node.children.filter(({ type }) => type === "supertype").sort(by((each) => Number(!child(each, "arguments"))));

const basesOf = (w: Walker, node: SyntaxNode): Base[] =>
  supertypesOf(node).map((each) => ({ type: typeOf(w, child(each, "type")), line: w.out.lines.line(each.start) }));

/** The call of the superclass's constructor, and the objects that interfaces are delegated to. */
function walkSupertypes(w: Walker, node: SyntaxNode, bases: Base[]): void {
  for (const [position, each] of supertypesOf(node).entries()) {
    const [id, type] = [child(child(each, "type"), "name"), bases[position]?.type];
    if (id && type?.is === "named" && child(each, "arguments"))
      call(w, { kind: "construct", target: type.name }, id, argumentsIn(w, each));
    w.visit(child(each, "delegate"));
  }
}

function generateEnumMembers(w: Walker, index: number): void {
  const { members = 0 } = w.context;
  const type = declaredType(index);
  const add = (name: string, rest: Partial<Declaration>): void => {
    const method: Declaration = { name, kind: "method", traits: ["static"], parameters: [], parameterKey: [], ...rest };
    w.out.bind(members, { name: methodName(name), declaration: w.out.declare(method) });
  };
  add("values", { type: arrayOf(type) });
  add("valueOf", { type, parameters: [{ name: "value", type: builtinType("String") }], parameterKey: ["String"] });
  w.out.bind(members, {
    name: "entries",
    space: "value",
    type: { is: "container", shape: "list", name: "List", args: [type] },
  });
}

/** A lambda can stand for a `fun interface`'s one abstract method. */
function bindCallMember(w: Walker, members: number): void {
  const only = w.out
    .scopeAt(members)
    .bindings.find(({ declaration = -1 }) => w.out.facts.declarations[declaration]?.abstract);
  if (only) w.out.bind(members, { ...only, name: "()" });
}

/** Walks a class's constructor, supertypes and body, in which its members are in scope. */
function walkClass(w: Walker, node: SyntaxNode, index: number): void {
  const declaration = w.out.declarationAt(index);
  const { name, singleton, bases = [] } = declaration;
  const own: Expr = { is: "declaration", declaration: index };
  const self: Expr = singleton ? own : { is: "self", of: own };
  const [outer, members] = [w.context.scope, w.out.scope("class")];
  const staticScope = w.out.scope("block", outer);
  const scope = w.out.scope("block", staticScope);
  const initialScope = w.out.scope("block", scope);
  declaration.statics = members;
  w.out.scopeAt(staticScope).opens = own;
  if (!singleton) w.out.scopeAt(scope).receiver = self;
  const labels = { name, receiver: self, outer: w.context.labels };
  const inClass = { ...w.inside(w.context.owner, scope), members, type: index, staticScope, initialScope };
  w.within({ ...inClass, self, labels }, () => {
    w.within({ scope: staticScope }, () => declarePrimary(w, node, initialScope));
    if (declaration.kind === "enum") generateEnumMembers(w, index);
    if (singleton && name)
      w.out.bind(members, { name: "INSTANCE", space: "value", type: { is: "type-of", value: own } });
    for (const each of child(node, "body")?.children ?? []) w.visit(each);
    if (hasModifier(node, "fun")) bindCallMember(w, members);
  });
  // The object is not there yet, but its constructor's parameters are.
  const primary = w.out.scopeAt(members).bindings.find((each) => each.name === "<init>")?.declaration;
  const parameters = childOfType(node, "primary_constructor") && w.out.declarationAt(primary ?? 0).scope;
  w.within(w.inside(w.context.owner, parameters ?? (singleton || !name ? outer : staticScope)), () =>
    walkSupertypes(w, node, bases),
  );
}

function kindOf(node: SyntaxNode): Declaration["kind"] {
  if (node.tokens.includes("interface") || hasModifier(node, "annotation")) return "interface";
  return hasModifier(node, "enum") ? "enum" : "class";
}

function traitsOf(w: Walker, node: SyntaxNode): string[] | undefined {
  const traits = [
    ...(w.traitsOf(node) ?? []),
    ...(hasModifier(node, "sealed") && node.tokens.includes("class") ? ["abstract"] : []),
    ...(hasModifier(node, "annotation") ? ["annotation"] : []),
  ];
  return traits.length > 0 ? traits : undefined;
}

function declareClass(w: Walker, node: SyntaxNode): void {
  const [written, body, modifiers] = [child(node, "name"), child(node, "body"), modifiersOf(node)];
  const id = written ?? { ...node, start: (modifiers?.end ?? node.start) - 1, end: modifiers?.end ?? node.start };
  const [name, kind, supertypes] = [w.text(written) || "Companion", kindOf(node), supertypesOf(node)];
  const parts = {
    head: [
      ...node.children.filter(({ type }) => type.startsWith("type_")),
      ...supertypes.map((each) => child(each, "type")),
    ],
    body: [
      modifiers,
      ...supertypes.flatMap(({ children }) => children.slice(1)),
      ...(body?.children.filter(({ type }) => type === "initializer" || type === "ERROR") ?? []),
    ],
  };
  const primary = childOfType(node, "primary_constructor");
  const head = w.headOf(node, body?.start ?? node.end);
  // The constructor has a signature of its own.
  const signature = w.signature((text) =>
    primary
      ? `${text({ start: head.start, end: primary.start }).trimEnd()}${text({ start: primary.end, end: head.end })}`
      : text(head),
  );
  const declaration: Declaration = {
    name,
    kind,
    listing: w.listing(id, node, signature, parts),
    sealed: (kind === "class" && !hasModifier(node, "open", "abstract", "sealed")) || undefined,
    singleton: node.tokens.includes("object") || undefined,
    traits: traitsOf(w, node),
  };
  const index = w.out.declare(declaration);
  w.place(node, { name, declaration: index });
  const { members, type, scope, staticScope = scope } = w.context;
  if (hasModifier(node, "companion") && type !== undefined) w.out.declarationAt(type).companion = index;
  const around = members !== undefined && !hasModifier(node, "inner") ? staticScope : scope;
  w.within(w.inside(index, w.out.scope("block", around)), () => {
    declaration.decorators = w.annotations(node);
    declaration.typeParameters = bindTypeParameters(w, node);
    const bases = basesOf(w, node);
    if (kind === "enum") bases.push({ type: builtinType("Enum"), line: w.out.lines.line(id.start) });
    if (bases.length > 0) declaration.bases = bases;
    walkClass(w, node, index);
  });
}

/** To the code around it, an object with one supertype is of that type. */
function objectLiteral(w: Walker, node: SyntaxNode, bases = basesOf(w, node)): Expr {
  const index = w.out.declare({ name: "", kind: "class", sealed: true, bases: bases.length > 0 ? bases : undefined });
  walkClass(w, node, index);
  const [only, ...others] = bases;
  return only && others.length === 0 ? forTracing(typed(declaredType(index)), only.type) : typed(declaredType(index));
}

function enumEntry(w: Walker, node: SyntaxNode): void {
  const [id, list, body] = [child(node, "name") as SyntaxNode, child(node, "arguments"), child(node, "body")];
  const { type: owner = 0, scope, staticScope = scope } = w.context;
  const signature = w.signature(w.headOf(node, body?.start ?? node.end));
  const listing = w.listing(id, node, signature, { head: [], body: [modifiersOf(node), list] });
  const declaration = w.out.declare({ name: w.text(id), kind: "constant", sealed: true, listing });
  const type = declaredType(owner);
  w.place(node, { name: w.text(id), space: "value", declaration, type });
  w.within(w.inside(declaration, staticScope), () => {
    w.annotations(node);
    if (list)
      call(w, { kind: "construct", target: { is: "declaration", declaration: owner } }, id, argumentsIn(w, node));
    if (body) objectLiteral(w, node, [{ type, line: listing.line }]);
  });
}

function typeAlias(w: Walker, node: SyntaxNode): void {
  const id = child(node, "name") as SyntaxNode;
  const head = node.children.filter((each) => each !== id && each.type !== "modifiers");
  const listing = w.listing(id, node, w.signature(w.headOf(node, node.end)), { head, body: [modifiersOf(node)] });
  const declaration: Declaration = { name: w.text(id), kind: "type", listing, traits: w.traitsOf(node) };
  const index = w.out.declare(declaration);
  w.place(node, { name: declaration.name, declaration: index });
  w.within(w.inside(index, w.out.scope("block", w.context.scope)), () => {
    declaration.decorators = w.annotations(node);
    declaration.typeParameters = bindTypeParameters(w, node);
    declaration.type = typeOf(w, child(node, "type"));
  });
}

export const declarationHandlers: Handlers = {
  class: declareClass,
  object_literal: (w, node) => objectLiteral(w, node),
  enum_entry: enumEntry,
  type_alias: typeAlias,
  function: declareFunction,
  anonymous_function: anonymousFunction,
  property: declareProperty,
  secondary_constructor: declareSecondary,
  initializer: (w, node) => w.within({ scope: w.context.initialScope }, () => w.visitChildren(node)),
};
