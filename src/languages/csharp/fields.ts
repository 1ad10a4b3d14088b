import type { Expr, TypeExpr } from "../contract/facts.ts";
import { forTracing } from "../shared/facts-builder.ts";
import { withBody } from "../shared/listing-walker.ts";
import { typed } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { type ReadParameter, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

/** Binds a local variable. Without a declared type it has that of its value. */
export function bindVariable(
  w: Walker,
  id: SyntaxNode | undefined,
  type: TypeExpr,
  value: Expr = { is: "unknown" },
): void {
  if (id?.type === "tuple_pattern" || id?.type === "parenthesized_variable_designation") {
    for (const [position, each] of id.children.entries())
      bindVariable(w, each, { is: "unknown" }, { is: "index", of: value, key: { is: "literal", value: position } });
  } else if (id) {
    const known: TypeExpr = type.is === "unknown" ? { is: "type-of", value: { is: "widened", of: value } } : type;
    const given = known === type && value.is !== "unknown" ? forTracing(value) : undefined;
    w.out.bind(w.context.scope, { name: w.text(id), space: "value", type: known, value: given });
  }
}

const declaratorsOf = (node: SyntaxNode | undefined): { id: SyntaxNode; initial?: SyntaxNode }[] =>
  (node?.children ?? []).flatMap(({ type, children: [id], children, tokens }) =>
    type === "variable_declarator" && id ? { id, initial: tokens.includes("=") ? children.at(-1) : undefined } : [],
  );

function declareLocals(w: Walker, node: SyntaxNode): void {
  const type = typeOf(w, child(node, "type"));
  for (const { id, initial } of declaratorsOf(node)) {
    const value = w.within({ members: undefined, expected: typed(type) }, () => w.visit(initial));
    bindVariable(w, id, type, value);
  }
}

const attributesOf = (node: SyntaxNode): SyntaxNode[] => node.children.filter((each) => each.type === "attribute_list");

/** Fields, constants, and events without accessors. */
function declareFields(w: Walker, node: SyntaxNode): void {
  const { members } = w.context;
  const variables = childOfType(node, "variable_declaration");
  const written = child(variables, "type");
  const isConstant = w.hasModifier(node, "const") || (w.hasModifier(node, "static") && w.hasModifier(node, "readonly"));
  const marks = node.children.filter((each) => each !== variables);
  for (const { id, initial } of declaratorsOf(variables)) {
    const name = w.text(id);
    const signature = w.signature((text) => `${text(w.headOf(node, written?.end))} ${name}`, initial);
    const listing = w.listing(id, node, signature, { head: [written], body: [initial] });
    const isFunction =
      /^(lambda|anonymous_method)_expression$/.test(initial?.type ?? "") && !node.tokens.includes("event");
    const declaration = w.out.declare({
      name,
      kind: isFunction ? "method" : isConstant ? "constant" : "field",
      stored: isFunction || undefined,
      sealed: w.isSealed(node),
      traits: w.traitsOf(node, "static", "readonly", "override"),
      access: w.accessOf(node),
      listing: withBody(w.code, listing, [...marks, initial]),
    });
    w.within({ owner: declaration, members: undefined }, () => {
      const [decorators, type] = [w.attributes(node), typeOf(w, written)];
      const value = w.within({ expected: typed(type) }, () => initial && forTracing(w.visit(initial)));
      w.out.bind(members ?? w.context.scope, { name, space: "value", declaration, type, value, decorators });
    });
  }
}

function declareEnumMember(w: Walker, node: SyntaxNode): void {
  const [id, value] = [child(node, "name"), child(node, "value")];
  if (!id) return;
  const name = w.text(id);
  const listing = w.listing(id, node, w.signature(id, value), { head: [], body: [...attributesOf(node), value] });
  const declaration = w.out.declare({ name, kind: "constant", sealed: true, listing: { ...listing, exported: true } });
  const type: TypeExpr = { is: "named", name: { is: "declaration", declaration: w.context.type ?? 0 } };
  w.out.bind(w.context.members ?? 0, { name, space: "value", declaration, type });
  w.within({ owner: declaration }, () => [w.attributes(node), w.visit(value)]);
}

/** A record's parameter is a property of it too. */
export function declarePositional(w: Walker, members: number, { node, name, whole }: ReadParameter): void {
  const id = child(node, "name") ?? node;
  const parts = { head: [child(node, "type")], body: node.children.filter((each) => !each.field) };
  const listing = { ...w.listing(id, node, w.signature(w.headOf(node, undefined)), parts), exported: true };
  const declaration = w.out.declare({ name, kind: "property", stored: true, sealed: true, listing });
  w.out.bind(members, { name, space: "value", declaration, type: whole });
}

export const fieldHandlers: Handlers = {
  field_declaration: declareFields,
  event_field_declaration: declareFields,
  enum_member_declaration: declareEnumMember,
  variable_declaration: declareLocals,
};
