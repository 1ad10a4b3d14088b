import type { Base, Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { forTracing } from "../shared/facts-builder.ts";
import { arrayOf, builtinType, CONSTRUCTOR, methodName } from "../shared/static-types.ts";
import { child, childOfType, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { bindParameters, bindTypeParameters, injectedInto, readParameters, typeOf } from "./types.ts";
import { type Handlers, hasModifier, modifiersOf, type Walker } from "./walker.ts";

const isSymbol = (node: SyntaxNode): boolean => /^(?!field|constant_).*_declaration$/.test(node.type);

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
      // A record's compact constructor takes its components, which it doesn't spell out.
      declaration.parameters = node.type.startsWith("compact")
        ? undefined
        : parameters.map(({ written: _, ...parameter }) => parameter);
      declaration.parameterKey = parameters.map(({ written }) => w.parameterKey(written));
      listing.overloadTag = `(${parameters.map(({ written }) => written).join(",")})`;
      declaration.type = isConstructor ? undefined : typeOf(w, child(node, "type"));
      for (const each of childOfType(node, "throws")?.children ?? []) typeOf(w, each);
      bindParameters(w, parameters);
      w.visit(child(node, "value"));
      w.within({ expectedResult: declaration.type && { is: "typed", type: declaration.type } }, () => w.visit(body));
    },
  );
}

/** Fields and local variables. A `static final` field is a symbol. */
function declareVariables(w: Walker, node: SyntaxNode): void {
  const { members } = w.context;
  const isConstant =
    node.type === "constant_declaration" || (hasModifier(node, "static") && hasModifier(node, "final"));
  const written = child(node, "type");
  const decorators = w.annotations(modifiersOf(node));
  const base = typeOf(w, written);
  for (const declarator of childrenAt(node, "declarator")) {
    const [id, initial] = [child(declarator, "name"), child(declarator, "value")];
    if (!id) continue;
    const name = w.text(id);
    const signature = w.signature(
      (text) => `${modifiersOf(node)?.tokens.join(" ") ?? ""} ${text(written)} ${name}`,
      initial,
    );
    const declaration = isConstant
      ? w.out.declare({
          name,
          kind: "constant",
          listing: w.listing(id, node, signature, { head: [written], body: [initial] }),
        })
      : undefined;
    const declared = child(declarator, "dimensions") ? arrayOf(base) : base;
    const value = w.within(
      { owner: declaration ?? w.context.owner, members: undefined, expected: { is: "typed", type: declared } },
      () => w.visit(initial),
    );
    const type: TypeExpr =
      declared.is === "unknown" ? { is: "type-of", value: { is: "widened", of: value } } : declared;
    // Only a final variable is sure to keep the object that it was given.
    const kept = isConstant || hasModifier(node, "final");
    const given = injectedInto(w, declared, decorators) ?? (initial && declared.is !== "unknown" ? value : undefined);
    w.out.bind(members ?? w.context.scope, {
      name,
      space: "value",
      declaration,
      type,
      value: kept && initial ? value : given && forTracing(given),
      decorators,
      at: members === undefined ? id.start : undefined,
    });
  }
}

/** Walks a class's body, in which its own and inherited members are in scope. */
export function walkBody(w: Walker, index: number, body: SyntaxNode | undefined, first?: () => void): void {
  const declaration = w.out.declarationAt(index);
  const members = w.out.scope("class");
  declaration.statics = members;
  const scope = w.out.scope("block", w.context.scope);
  w.out.scopeAt(scope).opens = { is: "self", of: { is: "declaration", declaration: index } };
  w.within({ scope, members, type: index, expected: undefined }, () => {
    first?.();
    if (body) w.visitChildren(body);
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

function declareComponents(w: Walker, node: SyntaxNode): void {
  const written = new Set(
    child(node, "body")
      ?.children.filter((each) => child(each, "parameters")?.children.length === 0)
      .map((each) => w.text(child(each, "name"))),
  );
  for (const { name, type } of readParameters(w, child(node, "parameters"))) {
    const members = w.context.members as number;
    w.out.bind(members, { name, space: "value", type });
    if (!written.has(name))
      w.out.bind(members, {
        name: methodName(name),
        declaration: w.out.declare({ name, kind: "method", parameters: [], parameterKey: [], type }),
      });
  }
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
  const listing = w.listing(id, node, w.signature(w.headOf(node)), {
    head,
    body: [modifiersOf(node), ...inner.filter((each) => !isSymbol(each))],
  });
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
      walkBody(w, index, body, node.type === "record_declaration" ? () => declareComponents(w, node) : undefined);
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
  const listing = {
    ...w.listing(id, node, w.signature(w.headOf(node)), { head: [], body: [child(node, "arguments")] }),
    exported: true,
  };
  const declaration = w.out.declare({ name: w.text(id), kind: "constant", listing });
  w.out.bind(w.context.members ?? w.context.scope, { name: w.text(id), space: "value", declaration, type });
  w.within({ owner: declaration, members: undefined }, () => {
    w.visit(modifiersOf(node));
    w.visit(child(node, "arguments"));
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
