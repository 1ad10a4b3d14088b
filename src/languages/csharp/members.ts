import type { Declaration, Expr } from "../contract/facts.ts";
import { forTracing } from "../shared/facts-builder.ts";
import { addReturned } from "../shared/held-values.ts";
import { CONSTRUCTOR, methodName, typed } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { offerAsExtension } from "./extensions.ts";
import {
  bindParameters,
  bindTypeParameters,
  plainParameter,
  type ReadParameter,
  readParameters,
  typeOf,
} from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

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
  return { name: written, bound: methodName(written) };
}

/** The simple name of the interface that a member implements explicitly. */
const servedBy = (w: Walker, node: SyntaxNode): string | undefined =>
  /(\w+)\s*(<.*)?$/s.exec(w.text(childOfType(node, "explicit_interface_specifier")?.children[0]))?.[1];

function declareMethod(w: Walker, node: SyntaxNode): void {
  const { members, scope, extension, type: owner } = w.context;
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
    sealed: w.isSealed(node),
    traits: w.traitsOf(node, "public", "static", "abstract", "override"),
    access: w.accessOf(node),
    abstract: w.inInterface && !body && !w.hasModifier(node, "static") ? "always" : undefined,
    servesOnly: servedBy(w, node),
    forward: (w.hasModifier(node, "partial") && !body) || undefined,
  };
  const index = w.out.declare(declaration);
  if (bound) w.out.bind(members ?? scope, { name: bound, declaration: index });
  if (node.tokens.includes("implicit") && owner !== undefined) w.out.declarationAt(owner).convertible = true;
  if (name === "Main" && w.hasModifier(node, "static"))
    w.out.facts.main = { line: listing.line, reason: "has a Main method" };

  declaration.scope = w.out.scope("function", scope);
  w.within(
    { owner: index, callable: declaration, members: undefined, extension: undefined, scope: declaration.scope },
    () => {
      declaration.decorators = w.attributes(node);
      typeOf(w, childOfType(node, "explicit_interface_specifier")?.children[0]);
      const typeParameters = [...(extension?.typeParameters ?? []), ...(bindTypeParameters(w, node) ?? [])];
      if (typeParameters.length > 0) declaration.typeParameters = typeParameters;
      // A block's method is compiled as the static one that takes the receiver first.
      const isOnValue = extension !== undefined && !w.hasModifier(node, "static");
      const parameters = [...(isOnValue ? [extension.receiver] : []), ...readParameters(w, child(node, "parameters"))];
      describeParameters(w, declaration, parameters);
      declaration.type = typeOf(w, child(node, "returns") ?? child(node, "type"));
      const receiver = parameters[0]?.receiver ? parameters[0] : extension?.receiver;
      if (receiver) {
        const extendsClass = !receiver.receiver && !isOnValue;
        const taken = parameters.filter((each) => each !== receiver).map(plainParameter);
        offerAsExtension(w, index, receiver, { parameters: taken, extendsClass: extendsClass || undefined });
      }
      bindParameters(w, parameters);
      w.visit(initializer);
      const expected: Expr = { is: "awaited", of: typed(declaration.type) };
      const value = w.within({ expectedResult: expected, expected }, () => w.visit(body));
      if (body?.type === "arrow_expression_clause") addReturned(declaration, value);
    },
  );
}

/** Properties, indexers, and events with accessors. */
function declareProperty(w: Walker, node: SyntaxNode): void {
  const [written, id] = [child(node, "type"), child(node, "name")];
  const [accessors, value] = [child(node, "accessors"), child(node, "value")];
  const { members, extension } = w.context;
  const name = id ? w.text(id) : "this";
  const listing = w.listing(id ?? written ?? node, node, w.signature(w.headOf(node, (accessors ?? value)?.start)), {
    head: [written, child(node, "parameters")],
    body: [accessors, value],
  });
  const declaration: Declaration = {
    name,
    kind: id ? "property" : "method",
    listing,
    sealed: w.isSealed(node),
    access: w.accessOf(node),
    traits: w.traitsOf(node, "static", "override"),
    servesOnly: servedBy(w, node),
  };
  const index = w.out.declare(declaration);
  const explicit = childOfType(node, "explicit_interface_specifier");
  if (members !== undefined && !extension)
    w.out.bind(members, { name: id ? name : "[]", space: "value", declaration: index });
  w.within({ owner: index, extension: undefined }, () =>
    w.inBlock(() => {
      declaration.scope = w.context.scope;
      declaration.decorators = w.attributes(node);
      typeOf(w, explicit?.children[0]);
      const type = typeOf(w, written);
      declaration.type = type;
      if (extension) {
        const { receiver, typeParameters } = extension;
        const extendsClass = w.hasModifier(node, "static") || undefined;
        offerAsExtension(w, index, receiver, { parameters: [], typeParameters, extendsClass });
      }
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
  arrow_expression_clause: (w, node) => w.visit(node.children[0]),
  accessor_declaration: (w, node) => w.visit(child(node, "body")),
};
