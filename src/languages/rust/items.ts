import type { Binding, Declaration, Expr, Implementation, Listing, Parameter, TypeExpr } from "../contract/facts.ts";
import { sample, UNKNOWN } from "../shared/facts-builder.ts";
import type { Head } from "../shared/source-code.ts";
import { child, childrenAt, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { noteAttributes } from "./attributes.ts";
import { readWrappedItems } from "./macros.ts";
import { bindPattern } from "./patterns.ts";
import { DEREF_TARGET } from "./standard.ts";
import { bindTypeParameters, boundsOf, typeOf } from "./types.ts";
import { type Handlers, inTypes, type Walker } from "./walker.ts";

/** The trait or `impl` block that an item belongs to. */
interface Holder {
  listing: Partial<Listing>;
  isTrait?: boolean;
  bind(binding: Binding): void;
}

const headOf =
  (node: SyntaxNode, body: SyntaxNode | undefined): Head =>
  (text) =>
    text({ start: node.start, end: body?.start ?? node.end }).replace(/[,=;\s]+$/, "");

/** Lists an item, then reads its parts in a scope of its own. */
function declare(
  w: Walker,
  node: SyntaxNode,
  how: { kind: Declaration["kind"]; space?: Binding["space"]; body?: SyntaxNode; holder?: Holder },
  read: (declaration: Declaration, binding: Binding, index: number) => void,
): void {
  const { kind, space, body, holder } = how;
  const id = child(node, "name");
  if (!id) return;
  const head = headOf(node, body?.type === "ordered_field_declaration_list" ? undefined : body);
  const signature = w.signature(head, body?.field === "value" ? body : undefined);
  const listing = { ...w.listing(id, node, signature, body), ...holder?.listing };
  const declaration: Declaration = { name: w.identifier(id), kind, listing };
  const index = w.out.declare(declaration);
  const binding: Binding = { name: declaration.name, space, declaration: index };
  if (holder) holder.bind(binding);
  else w.out.bind(w.context.items, Object.assign(binding, { private: w.isPrivate(node) }));
  const scopeKind = kind === "function" || kind === "method" ? "function" : "block";
  w.within({ owner: index, scope: w.out.scope(scopeKind, holder ? w.context.scope : w.context.items) }, () => {
    const typeParameters = bindTypeParameters(w, node);
    if (typeParameters.length > 0) declaration.typeParameters = typeParameters;
    read(declaration, binding, index);
  });
}

function bindSelf(w: Walker, type: TypeExpr): void {
  const declaration = w.out.declare({ name: "Self", kind: "type", type });
  w.out.bind(w.context.scope, { name: "Self", space: "type", declaration });
}

function declareFunction(w: Walker, node: SyntaxNode, holder?: Holder): void {
  const body = child(node, "body");
  const { module, items } = w.context;
  declare(w, node, { kind: holder ? "method" : "function", space: "value", body, holder }, (declaration) => {
    noteAttributes(w, declaration);
    declaration.scope = w.context.scope;
    const parameters: Parameter[] = [];
    for (const each of child(node, "parameters")?.children ?? []) {
      if (each.type === "variadic_parameter") parameters.push({ name: "...", rest: "positional" });
      if (each.type === "self_parameter") {
        const type: TypeExpr = { is: "named", name: { is: "name", name: "Self", scope: w.context.scope } };
        bindPattern(w, each.children.at(-1), UNKNOWN, type);
      }
      if (each.type !== "parameter") continue;
      const [pattern, type] = [child(each, "pattern"), typeOf(w, child(each, "type"))];
      if (pattern?.type !== "self") parameters.push({ name: w.text(pattern), type });
      bindPattern(w, pattern, UNKNOWN, type);
    }
    const returns = child(node, "return_type");
    declaration.parameters = parameters;
    declaration.type = holder?.isTrait && w.text(returns) === "Self" ? { is: "self" } : typeOf(w, returns);
    if (node.children.some((each) => each.type === "function_modifiers" && each.tokens.includes("async")))
      declaration.async = true;
    if (declaration.name === "main" && !holder && !module.parent && items === module.scope)
      w.out.facts.main = { line: declaration.listing?.line ?? 1, reason: "has the main function" };
    const returned: Expr[] = [];
    returned.push(w.within({ returned }, () => w.visit(body)));
    if (returns && body) declaration.returned = sample(returned);
  });
}

function declareConstant(w: Walker, node: SyntaxNode, holder?: Holder): void {
  const body = child(node, "value");
  const kind = node.type === "const_item" ? "constant" : "variable";
  declare(w, node, { kind, space: "value", body, holder }, (_, binding) => {
    binding.type = typeOf(w, child(node, "type"));
    if (body) binding.value = w.visit(body);
  });
}

function declareAlias(w: Walker, node: SyntaxNode, holder?: Holder): void {
  const body = child(node, "type");
  declare(w, node, { kind: "type", space: "type", holder }, (declaration) => {
    declaration.type = body ? typeOf(w, body) : boundsOf(w, child(node, "bounds")?.children ?? [])[0];
    if (holder?.listing.tag === "Deref") holder.bind({ name: DEREF_TARGET, type: declaration.type });
  });
}

/** Binds the fields of a struct or a variant in a new scope. */
function readFields(w: Walker, body: SyntaxNode | undefined): { scope: number; parameters: Parameter[] } {
  const scope = w.out.scope("class");
  const parameters =
    body?.type === "ordered_field_declaration_list"
      ? childrenAt(body, "type").map((each, position) => ({ name: `${position}`, type: typeOf(w, each) }))
      : (body?.children ?? [])
          .filter((each) => each.type === "field_declaration")
          .map((each) => ({ name: w.identifier(child(each, "name")), type: typeOf(w, child(each, "type")) }));
  for (const { name, type } of parameters) w.out.bind(scope, { name: `.${name}`, type });
  return { scope, parameters };
}

const ownType = (declaration: number): TypeExpr => ({ is: "named", name: { is: "declaration", declaration } });

function declareStruct(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  // A tuple or unit struct is a value too: its own constructor.
  const space = body?.type === "field_declaration_list" ? "type" : undefined;
  declare(w, node, { kind: "class", space, body }, (declaration, _, index) => {
    bindSelf(w, ownType(index));
    declaration.sealed = true;
    declaration.statics = readFields(w, body).scope;
  });
}

function declareEnum(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  declare(w, node, { kind: "enum", space: "type", body }, (declaration, _, index) => {
    const [type, statics] = [ownType(index), w.out.scope("class")];
    bindSelf(w, type);
    Object.assign(declaration, { sealed: true, statics });
    const holder: Holder = { listing: { exported: true }, bind: (binding) => w.out.bind(statics, binding) };
    w.each(body?.children ?? [], (variant) => {
      const fields = child(variant, "body");
      declare(w, variant, { kind: "constant", body: fields ?? child(variant, "value"), holder }, (_, binding) => {
        w.visit(child(variant, "value"));
        binding.type = type;
        if (!fields) return;
        // A variant with fields is a function that makes the enum; patterns read the fields off it.
        const { scope, parameters } = readFields(w, fields);
        const maker = w.out.declare({ name: "", kind: "function", parameters, type, statics: scope });
        binding.type = { is: "function", declaration: maker };
      });
    });
  });
}

function readMember(w: Walker, node: SyntaxNode, holder: Holder): void {
  if (node.type.startsWith("function_")) declareFunction(w, node, holder);
  else if (node.type === "const_item") declareConstant(w, node, holder);
  else if (node.type === "type_item" || node.type === "associated_type") declareAlias(w, node, holder);
  else if (node.type === "expression_statement" && node.children[0]) readMember(w, node.children[0], holder);
  else if (node.type === "macro_invocation")
    readWrappedItems(w, node.children.at(-1) ?? node, (each) => readMember(w, each, holder));
}

function declareTrait(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  declare(w, node, { kind: "interface", space: "type", body }, (declaration, _, index) => {
    const statics = w.out.scope("class");
    const line = declaration.listing?.line ?? 1;
    bindSelf(w, ownType(index));
    declaration.statics = statics;
    declaration.bases = boundsOf(w, child(node, "bounds")?.children ?? []).map((type) => ({ type, line }));
    const holder: Holder = { listing: { exported: true }, isTrait: true, bind: (each) => w.out.bind(statics, each) };
    w.each(body?.children ?? [], (each) => readMember(w, each, holder));
  });
}

/** The bare name in a type: `Cart` in `&'a shop::Cart<T>`. */
function bareName(w: Walker, node: SyntaxNode | undefined): string {
  const inner = child(node, "name") ?? child(node, "type") ?? child(node, "trait");
  return inner ? bareName(w, inner) : w.identifier(node).replace(/[^\p{L}\p{N}_]+/gu, "") || "unit";
}

function implement(w: Walker, node: SyntaxNode): void {
  const [written, promised, body] = [child(node, "type"), child(node, "trait"), child(node, "body")];
  const { attributes } = w.context;
  w.within({ scope: w.out.scope("block", w.context.items) }, () => {
    const parameters = bindTypeParameters(w, node);
    const [type, trait] = [typeOf(w, written), promised && typeOf(w, promised)];
    const qualifier = bareName(w, written);
    const blanket = parameters.some((each) => each.is === "name" && each.name === qualifier);
    bindSelf(w, type);
    const block: Implementation = {
      type: type.is === "named" && !blanket ? inTypes(type.name) : UNKNOWN,
      trait: trait && (trait.is === "named" ? inTypes(trait.name) : UNKNOWN),
      line: w.out.lines.line(node.start),
      members: [],
    };
    // `impl !Send for T` promises the opposite.
    if (!node.tokens.includes("!")) w.out.facts.implementations?.push(block);
    const listing = promised ? { qualifier, tag: bareName(w, promised), exported: true } : { qualifier };
    const holder: Holder = { listing, bind: (binding) => block.members.push(binding) };
    w.each(body?.children ?? [], (each) => readMember(w, each, holder));
    // The block is no symbol, so a change to its head shows in its members.
    const head = hashNodes(w.code, [...attributes, ...node.children.filter((each) => each !== body)]);
    for (const { declaration } of block.members) {
      const listed = w.out.facts.declarations[declaration ?? -1]?.listing;
      if (listed) listed.bodyHash += head;
    }
  });
}

export const itemHandlers: Handlers = {
  function_item: declareFunction,
  function_signature_item: declareFunction,
  const_item: declareConstant,
  static_item: declareConstant,
  type_item: declareAlias,
  struct_item: declareStruct,
  union_item: declareStruct,
  enum_item: declareEnum,
  trait_item: declareTrait,
  impl_item: implement,
  foreign_mod_item: (w, node) => w.each(child(node, "body")?.children ?? []),
};
