import type { Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { forTracing } from "../shared/facts-builder.ts";
import { addReturned } from "../shared/held-values.ts";
import { CONSTRUCTOR, methodName, typed } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { extensionName } from "./names.ts";
import {
  bindParameters,
  bindTypeParameters,
  plainParameter,
  type ReadParameter,
  readParameters,
  typeOf,
} from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

/** Only what says that it can be overridden can be. */
const isSealed = (w: Walker, node: SyntaxNode): true | undefined =>
  w.hasModifier(node, "sealed", "static") ||
  !(w.inInterface || w.hasModifier(node, "virtual", "abstract", "override")) ||
  undefined;

/** A `?` after a class changes nothing for overloads. After a struct it does, and only the standard ones are known. */
const NULLABLE_REFERENCE = /((?:\b(?!DateTime|Guid|TimeSpan)\p{Lu}\w*|string|object|[>\]]))\?/gu;

export function describeParameters(w: Walker, declaration: Declaration, parameters: ReadParameter[]): void {
  declaration.parameters = parameters.map(plainParameter);
  declaration.parameterKey = parameters.map(({ written, byReference }) =>
    w.parameterKey((byReference ? "ref " : "") + written.replace(NULLABLE_REFERENCE, "$1")),
  );
  if (declaration.listing) declaration.listing.overloadTag = `(${parameters.map(({ written }) => written).join(",")})`;
}

function nameOf(w: Walker, node: SyntaxNode): { name: string; bound?: string } {
  const written = w.text(child(node, "name"));
  if (node.type === "constructor_declaration")
    return { name: written, bound: w.hasModifier(node, "static") ? undefined : CONSTRUCTOR };
  if (node.type === "destructor_declaration") return { name: "Finalize" };
  if (node.type.includes("operator")) return { name: "operator" };
  // An explicit implementation can only be called through its interface.
  return { name: written, bound: childOfType(node, "explicit_interface_specifier") ? undefined : methodName(written) };
}

function declareMethod(w: Walker, node: SyntaxNode): void {
  const { members, scope, prefix, type: owner } = w.context;
  const [id = child(node, "type") ?? node, body, initializer] = [
    child(node, "name"),
    child(node, "body"),
    childOfType(node, "constructor_initializer"),
  ];
  const { name, bound } = nameOf(w, node);
  const rest = [body, initializer, ...node.children.filter((each) => each.type === "attribute_list")];
  const head = node.children.filter((each) => each.field !== "name" && !rest.includes(each));
  const listing = w.listing(id, node, w.signature(w.headOf(node, (initializer ?? body)?.start)), { head, body: rest });
  const kind = node.type === "constructor_declaration" ? "constructor" : members === undefined ? "function" : "method";
  const declaration: Declaration = {
    name,
    kind,
    listing,
    sealed: isSealed(w, node),
    traits: w.traitsOf(node, "public", "static", "abstract", "override"),
    access: w.accessOf(node),
  };
  const index = w.out.declare(declaration);
  if (bound) w.out.bind(members ?? scope, { name: bound, declaration: index });
  if (node.tokens.includes("implicit") && owner !== undefined) w.out.declarationAt(owner).convertible = true;
  if (name === "Main" && w.hasModifier(node, "static"))
    w.out.facts.main = { line: listing.line, reason: "has a Main method" };

  declaration.scope = w.out.scope("function", scope);
  w.within({ owner: index, callable: declaration, members: undefined, scope: declaration.scope }, () => {
    declaration.decorators = w.attributes(node);
    typeOf(w, childOfType(node, "explicit_interface_specifier")?.children[0]);
    declaration.typeParameters = bindTypeParameters(w, node);
    const parameters = readParameters(w, child(node, "parameters"));
    describeParameters(w, declaration, parameters);
    declaration.type = typeOf(w, child(node, "returns") ?? child(node, "type"));
    const [first, ...others] = parameters;
    if (first?.receiver) {
      const asMember = w.out.declare({
        ...declaration,
        listing: undefined,
        scope: undefined,
        decorators: undefined,
        parameters: others.map(plainParameter),
        standsFor: index,
        receiverType: first.type,
      });
      w.out.bind(w.out.facts.exports, { name: prefix + extensionName(name), declaration: asMember });
      w.out.bind(members ?? scope, { name: extensionName(name), declaration: asMember });
    }
    bindParameters(w, parameters);
    w.visit(initializer);
    const expected: Expr = { is: "awaited", of: typed(declaration.type) };
    const value = w.within({ expectedResult: expected, expected }, () => w.visit(body));
    if (body?.type === "arrow_expression_clause") addReturned(declaration, value);
  });
}

/** Properties, indexers, and events with accessors. */
function declareProperty(w: Walker, node: SyntaxNode): void {
  const [written, id] = [child(node, "type"), child(node, "name")];
  const [accessors, value] = [child(node, "accessors"), child(node, "value")];
  const { members } = w.context;
  const name = id ? w.text(id) : "this";
  const listing = w.listing(id ?? written ?? node, node, w.signature(w.headOf(node, (accessors ?? value)?.start)), {
    head: [written, child(node, "parameters")],
    body: [accessors, value],
  });
  const declaration: Declaration = { name, kind: id ? "property" : "method", listing, sealed: isSealed(w, node) };
  const index = w.out.declare(declaration);
  const explicit = childOfType(node, "explicit_interface_specifier");
  if (members !== undefined && !explicit)
    w.out.bind(members, { name: id ? name : "[]", space: "value", declaration: index });
  w.within({ owner: index }, () =>
    w.inBlock(() => {
      declaration.decorators = w.attributes(node);
      typeOf(w, explicit?.children[0]);
      const type = typeOf(w, written);
      declaration.type = type;
      const parameters = readParameters(w, child(node, "parameters"));
      if (!id) describeParameters(w, declaration, parameters);
      bindParameters(w, parameters);
      w.out.bind(w.context.scope, { name: "value", space: "value", type });
      const [, given] = w.within({ expected: typed(type), expectedResult: typed(type), callable: undefined }, () =>
        [accessors, value].map((each) => w.visit(each)),
      );
      const isFixed = declaration.sealed && !accessors?.children.some(({ tokens }) => !tokens.includes("get"));
      if (value && given && isFixed && w.text(written) === "string")
        declaration.type = { is: "type-of", value: forTracing(given, type) };
    }),
  );
}

/** Binds a local variable. Without a declared type it has that of its value. */
export function bindVariable(
  w: Walker,
  id: SyntaxNode | undefined,
  type: TypeExpr,
  value: Expr = { is: "unknown" },
): void {
  if (id?.type === "tuple_pattern") {
    for (const [position, each] of id.children.entries())
      bindVariable(w, each, { is: "unknown" }, { is: "index", of: value, key: { is: "literal", value: position } });
  } else if (id) {
    const known: TypeExpr = type.is === "unknown" ? { is: "type-of", value: { is: "widened", of: value } } : type;
    const given = known === type && value.is !== "unknown" ? forTracing(value) : undefined;
    w.out.bind(w.context.scope, { name: w.text(id), space: "value", type: known, value: given });
  }
}

/** Fields and local variables. A constant field is a symbol. */
function declareVariables(w: Walker, node: SyntaxNode, field?: SyntaxNode): void {
  const { members } = w.context;
  const decorators = field && w.attributes(field);
  const written = child(node, "type");
  const type = typeOf(w, written);
  const isConstant =
    field && (w.hasModifier(field, "const") || (w.hasModifier(field, "static") && w.hasModifier(field, "readonly")));
  for (const { children, tokens } of node.children.filter((each) => each.type === "variable_declarator")) {
    const [id, initial] = [children[0], tokens.includes("=") ? children.at(-1) : undefined];
    if (!id) continue;
    const name = w.text(id);
    const signature = field
      ? w.signature((text) => `${text(w.headOf(field, written?.end))} ${name}`, initial)
      : { signature: "" };
    const declaration = isConstant
      ? w.out.declare({
          name,
          kind: "constant",
          listing: w.listing(id, field, signature, { head: [written], body: [initial] }),
        })
      : undefined;
    const value = w.within({ owner: declaration ?? w.context.owner, members: undefined, expected: typed(type) }, () =>
      w.visit(initial),
    );
    if (field && members !== undefined)
      w.out.bind(members, { name, space: "value", declaration, type, value: initial && forTracing(value), decorators });
    else bindVariable(w, id, type, value);
  }
}

function declareField(w: Walker, node: SyntaxNode): void {
  const variables = childOfType(node, "variable_declaration");
  if (variables) declareVariables(w, variables, node);
}

export const memberHandlers: Handlers = {
  method_declaration: declareMethod,
  constructor_declaration: declareMethod,
  destructor_declaration: declareMethod,
  operator_declaration: declareMethod,
  conversion_operator_declaration: declareMethod,
  local_function_statement: declareMethod,
  property_declaration: declareProperty,
  indexer_declaration: declareProperty,
  event_declaration: declareProperty,
  field_declaration: declareField,
  event_field_declaration: declareField,
  variable_declaration: (w, node) => declareVariables(w, node),
  arrow_expression_clause: (w, node) => w.visit(node.children[0]),
  accessor_declaration: (w, node) => w.visit(child(node, "body")),
};
