import type { Base, Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { withBody } from "../shared/listing-walker.ts";
import { builtinType, CONSTRUCTOR, methodName } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { call } from "./calls.ts";
import { declareComponents, declareEnumConstant, declareVariables } from "./fields.ts";
import { generateEnumMethods, generateLombokMembers } from "./generated.ts";
import { bindParameters, bindTypeParameters, plainParameter, readParameters, typeOf } from "./types.ts";
import { type Field, type Handlers, hasModifier, modifiersOf, type Walker } from "./walker.ts";

const isField = (node: SyntaxNode): boolean =>
  /^(field_declaration|constant_declaration|enum_constant)$/.test(node.type);
const isSymbol = (node: SyntaxNode): boolean => node.type.endsWith("_declaration") && !isField(node);

function traitsOf(node: SyntaxNode): string[] | undefined {
  const traits = modifiersOf(node)?.tokens.filter((token) => token === "abstract" || token === "static");
  return traits?.length ? traits : undefined;
}

function declareMethod(w: Walker, node: SyntaxNode): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  const { members, type: owner } = w.context;
  if (!id || members === undefined || owner === undefined) return;
  const name = w.text(id);
  const isConstructor = node.type.includes("constructor");
  const head = node.children.filter((each) => each !== id && each !== body && each.type !== "modifiers");
  const listing = w.listing(id, node, w.signature(w.headOf(node)), { head, body: [modifiersOf(node), body] });
  const declaration: Declaration = {
    name,
    kind: isConstructor ? "constructor" : "method",
    listing,
    sealed: hasModifier(node, "static", "final", "private") || undefined,
    traits: traitsOf(node),
    abstract: body || hasModifier(node, "native") ? undefined : "always",
    access: w.accessOf(node),
  };
  const index = w.out.declare(declaration);
  w.out.bind(members, { name: isConstructor ? CONSTRUCTOR : methodName(name), declaration: index });
  if (name === "main" && hasModifier(node, "static"))
    w.out.facts.main = { line: listing.line, reason: "has a main method" };

  // A local class's method sees only the variables that are declared before it, as a block does.
  const kind = w.context.callable ? "block" : "function";
  w.within(
    { owner: index, callable: declaration, members: undefined, scope: w.out.scope(kind, w.context.scope) },
    () => {
      declaration.scope = w.context.scope;
      declaration.decorators = w.annotations(modifiersOf(node));
      declaration.typeParameters = bindTypeParameters(w, child(node, "type_parameters"));
      const parameters = readParameters(w, child(node, "parameters"));
      declaration.parameters = parameters.map(plainParameter);
      declaration.parameterKey = parameters.map(({ written }) => w.parameterKey(written));
      // A record's compact constructor takes its components, which it doesn't spell out.
      if (node.type.startsWith("compact")) Object.assign(declaration, w.context.components);
      listing.overloadTag = `(${parameters.map(({ written }) => written).join(",")})`;
      declaration.type = isConstructor ? undefined : typeOf(w, child(node, "type"));
      for (const each of childOfType(node, "throws")?.children ?? []) typeOf(w, each);
      bindParameters(w, parameters);
      w.visit(child(node, "value"));
      w.within({ expectedResult: declaration.type && { is: "typed", type: declaration.type } }, () => w.visit(body));
    },
  );
}

/** Walks a class's body, in which its own and inherited members are in scope. */
function walkBody(w: Walker, index: number, body: SyntaxNode | undefined, type?: SyntaxNode): void {
  const declaration = w.out.declarationAt(index);
  const members = w.out.scope("class");
  declaration.statics = members;
  const scope = w.out.scope("block", w.context.scope);
  w.out.scopeAt(scope).opens = { is: "self", of: { is: "declaration", declaration: index } };
  const [fields, afterBody]: [Field[], (() => void)[]] = [[], []];
  w.within({ scope, members, type: index, expected: undefined, fields, afterBody }, () => {
    if (type?.type === "record_declaration") w.context.components = declareComponents(w, type);
    if (body) w.visitChildren(body);
    for (const generate of afterBody) generate();
    if (declaration.kind === "enum") generateEnumMethods(w, index);
    if (type && w.usesLombok) generateLombokMembers(w, type, index, fields);
  });
  // A lambda stands for an interface's one abstract method.
  const abstract =
    declaration.kind === "interface"
      ? (body?.children ?? []).filter((each) => each.type === "method_declaration" && !child(each, "body"))
      : [];
  const line = abstract.length === 1 ? w.out.lines.line(child(abstract[0], "name")?.start ?? 0) : undefined;
  const only = w.out
    .scopeAt(members)
    .bindings.find(
      ({ name, declaration: method = -1 }) =>
        line !== undefined &&
        name === methodName(w.text(child(abstract[0], "name"))) &&
        w.out.declarationAt(method).listing?.line === line,
    );
  if (only) w.out.bind(members, { ...only, name: "()" });
}

function declareType(w: Walker, node: SyntaxNode): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  if (!id) return;
  const kind = /^(interface|annotation)/.test(node.type)
    ? "interface"
    : node.type === "enum_declaration"
      ? "enum"
      : "class";
  const head = node.children.filter((each) => each !== id && each !== body && each.type !== "modifiers");
  const inner = (body?.children ?? []).flatMap((each) =>
    each.type === "enum_body_declarations" ? each.children : each,
  );
  const rest = [modifiersOf(node), ...inner.filter((each) => !isSymbol(each))];
  const listing = withBody(
    w.code,
    w.listing(id, node, w.signature(w.headOf(node)), { head, body: rest }),
    rest.filter((each) => !each || !isField(each)),
  );
  const declaration: Declaration = {
    name: w.text(id),
    kind,
    listing,
    sealed: hasModifier(node, "final") || node.type === "record_declaration" || undefined,
    traits: traitsOf(node),
  };
  const index = w.out.declare(declaration);
  const binding = { name: declaration.name, declaration: index };
  w.out.bind(w.context.members ?? w.context.scope, binding);

  w.within({ owner: index }, () =>
    w.inBlock(() => {
      declaration.decorators = w.annotations(modifiersOf(node));
      declaration.typeParameters = bindTypeParameters(w, child(node, "type_parameters"));
      const listed = (...clauses: string[]): SyntaxNode[] =>
        node.children
          .filter((each) => clauses.includes(each.type))
          .flatMap((clause) => clause.children.flatMap((each) => (each.type === "type_list" ? each.children : each)));
      const bases = listed("superclass", "super_interfaces", "extends_interfaces").map(
        (each): Base => ({ type: typeOf(w, each), line: w.out.lines.line(each.start) }),
      );
      if (kind === "enum") bases.push({ type: builtinType("Enum"), line: listing.line });
      if (bases.length > 0) declaration.bases = bases;
      for (const each of listed("permits")) typeOf(w, each);
      walkBody(w, index, body, node);
    }),
  );
}

/** The body of `new Base() { … }`, or of an enum's constant. */
export function anonymousClass(w: Walker, base: TypeExpr, body: SyntaxNode): void {
  walkBody(
    w,
    w.out.declare({ name: "", kind: "class", bases: [{ type: base, line: w.out.lines.line(body.start) }] }),
    body,
  );
}

function enumConstant(w: Walker, node: SyntaxNode): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  if (!id) return;
  const name: Expr = { is: "declaration", declaration: w.context.type ?? 0 };
  const type: TypeExpr = { is: "named", name };
  w.within({ owner: declareEnumConstant(w, node, id, type), members: undefined }, () => {
    w.visit(modifiersOf(node));
    const args = child(node, "arguments");
    if (args) call(w, "construct", name, id, args);
    if (body) anonymousClass(w, type, body);
  });
}

export const declarationHandlers: Handlers = {
  class_declaration: declareType,
  interface_declaration: declareType,
  enum_declaration: declareType,
  record_declaration: declareType,
  annotation_type_declaration: declareType,
  method_declaration: declareMethod,
  constructor_declaration: declareMethod,
  compact_constructor_declaration: declareMethod,
  annotation_type_element_declaration: declareMethod,
  field_declaration: declareVariables,
  constant_declaration: declareVariables,
  local_variable_declaration: declareVariables,
  enum_constant: enumConstant,
};
