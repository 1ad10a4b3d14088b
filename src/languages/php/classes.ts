import type { Base, Declaration, Expr } from "../contract/facts.ts";
import { either, NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { child, childOfType, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { readDecorators } from "./annotations.ts";
import { docType } from "./doc-types.ts";
import { bestType, typeOf } from "./functions.ts";
import { constantKey, methodKey } from "./names.ts";
import { bindProperty, declareField } from "./properties.ts";
import { type Enclosing, type Handlers, isName, type Walker } from "./walker.ts";

const isSymbol = (node: SyntaxNode): boolean => /^(method_declaration|const_declaration|enum_case)$/.test(node.type);

function basesIn(w: Walker, clause: SyntaxNode | undefined): (Base & { type: { name: Expr } })[] {
  return (clause?.children ?? [])
    .filter(isName)
    .map((each) => ({ type: { is: "named", name: w.mentionClass(each) }, line: w.out.lines.line(each.start) }));
}

/** `insteadof` picks one trait's method, and `as` gives one a second name. The class's own method beats both. */
function adapt(w: Walker, { members }: Enclosing, rule: SyntaxNode, traits: Expr[]): void {
  const [source, ...rest] = rule.children;
  if (!source) return;
  const [trait, id] = isName(source) ? [undefined, source] : source.children;
  const from = trait ? [w.mentionClass(trait)] : traits;
  const picks = rule.type === "use_instead_of_clause";
  if (picks) for (const each of rest) w.mentionClass(each);
  const name = methodKey(w.text(picks ? id : rest.find(isName)));
  if (!name || w.out.find(members, name)) return;
  const value = either(from.map((of): Expr => ({ is: "member", of, name: methodKey(w.text(id)) })));
  w.out.bind(members, { name, alias: true, value });
}

/** Members are found in the class, then its traits, then its parent, and last in its interfaces. */
function walkClass(w: Walker, node: SyntaxNode, index: number): void {
  const declaration = w.out.declarationAt(index);
  const body = child(node, "body")?.children ?? [];
  const uses = body.filter((each) => each.type === "use_declaration");
  declaration.decorators = readDecorators(w, node);
  const parents = basesIn(w, childOfType(node, "base_clause"));
  const traits = uses.map((each) => basesIn(w, each));
  const bases: Base[] = [...traits.flat(), ...parents, ...basesIn(w, childOfType(node, "class_interface_clause"))];
  if (declaration.kind === "enum") {
    const name = w.global("class", { name: "UnitEnum" }, node.start);
    bases.push({ type: { is: "named", name }, line: w.out.lines.line(node.start) });
  }
  if (bases.length > 0) declaration.bases = bases;
  const type: Enclosing = {
    declaration: index,
    members: w.out.scope("class"),
    isTrait: node.type === "trait_declaration",
    parent: parents[0]?.type.name,
    untyped: new Set(),
  };
  declaration.statics = type.members;
  w.within({ type, selves: undefined }, () => {
    // Properties come first, since a method may assign one that is declared below it.
    for (const each of body) if (each.type === "property_declaration") w.visit(each);
    for (const each of body) if (!/^(property|use)_declaration$/.test(each.type)) w.visit(each);
    for (const [position, use] of uses.entries()) {
      const used = (traits[position] ?? []).map((each) => each.type.name);
      for (const rule of childOfType(use, "use_list")?.children ?? []) adapt(w, type, rule, used);
    }
  });
  // With either of these, as with `__call`, it cannot be shown to lack a member.
  const has = (method: string): boolean => w.out.find(type.members, method) !== undefined;
  if (!has("__call") && (has("__get") || has("__callstatic")))
    w.out.bind(type.members, { name: "__call", value: UNKNOWN });
}

function declareClass(w: Walker, node: SyntaxNode): void {
  const [id, body, attributes] = [child(node, "name"), child(node, "body"), childOfType(node, "attribute_list")];
  if (!id) return;
  const kind =
    node.type === "interface_declaration" ? "interface" : node.type === "enum_declaration" ? "enum" : "class";
  const withProperties = [attributes, ...(body?.children ?? []).filter((each) => !isSymbol(each))];
  const rest = withProperties.filter((each) => each?.type !== "property_declaration");
  const listing = w.listing(id, node, w.signature(w.headOf(node, body?.start)), {
    head: node.children.filter((each) => each !== id && each !== body && each !== attributes),
    body: rest,
  });
  if (rest.length < withProperties.length) listing.wholeHash = hashNodes(w.code, withProperties);
  const declaration: Declaration = {
    name: w.text(id),
    kind,
    listing,
    abstract: node.type === "trait_declaration" ? "always" : undefined,
    traits: w.hasModifier(node, "abstract") ? ["abstract"] : node.type === "trait_declaration" ? ["trait"] : undefined,
    sealed: kind === "enum" || w.hasModifier(node, "final") || undefined,
  };
  const index = w.out.declare(declaration);
  w.export("class", w.namespace.qualify(declaration.name), index);
  w.within({ owner: index }, () => walkClass(w, node, index));
}

export function anonymousClass(w: Walker, node: SyntaxNode): Expr {
  const declaration = w.out.declare({ name: "", kind: "class", sealed: true });
  walkClass(w, node, declaration);
  return { is: "declaration", declaration };
}

function declareProperties(w: Walker, node: SyntaxNode): void {
  const elements = node.children.filter((each) => each.type === "property_element");
  const fields = elements.map((element) => declareField(w, node, element));
  const inField = <T>(at: number, walk: () => T): T => w.within({ owner: fields[at] ?? w.context.owner }, walk);
  const [decorators, written] = inField(0, () => [readDecorators(w, node), typeOf(w, child(node, "type"))] as const);
  for (const [at, element] of elements.entries()) {
    const [name, initial] = [w.text(child(element, "name")), child(element, "default_value")];
    const type = bestType(written, docType(w, node.start, "var", name));
    const value = initial ? inField(at, () => w.visit(initial)) : NOTHING;
    bindProperty(w, { name, type, value, decorators, declaration: fields[at] });
  }
  inField(0, () => w.visit(childOfType(node, "property_hook_list")));
}

function declareConstants(w: Walker, node: SyntaxNode): void {
  const { type } = w.context;
  const elements = node.children.filter((each) => each.type === "const_element");
  const keywords = w.headOf(node, elements[0]?.start);
  w.visit(childOfType(node, "attribute_list"));
  typeOf(w, child(node, "type"));
  for (const {
    children: [id, initial],
  } of elements) {
    if (!id) continue;
    const name = w.text(id);
    const signature = w.signature((text) => text(keywords) + name, initial);
    const listing = w.listing(id, node, signature, { head: [child(node, "type")], body: [initial] });
    const declaration = w.out.declare({ name, kind: "constant", listing });
    const value = w.within({ owner: declaration }, () => w.visit(initial));
    if (type) w.out.bind(type.members, { name: constantKey(name), declaration, value });
    else w.export("const", w.namespace.qualify(name), declaration, value);
  }
}

function enumCase(w: Walker, node: SyntaxNode): void {
  const [id, value, { type }] = [child(node, "name"), child(node, "value"), w.context];
  if (!id || !type) return;
  const listing = w.listing(id, node, w.signature(w.headOf(node)), { head: [], body: [value] });
  const declaration = w.out.declare({ name: w.text(id), kind: "constant", listing });
  w.out.bind(type.members, {
    name: constantKey(w.text(id)),
    declaration,
    type: { is: "named", name: { is: "declaration", declaration: type.declaration } },
  });
  w.within({ owner: declaration }, () => {
    w.visit(childOfType(node, "attribute_list"));
    w.visit(value);
  });
}

export const classHandlers: Handlers = {
  class_declaration: declareClass,
  interface_declaration: declareClass,
  trait_declaration: declareClass,
  enum_declaration: declareClass,
  property_declaration: declareProperties,
  const_declaration: declareConstants,
  enum_case: enumCase,
};
