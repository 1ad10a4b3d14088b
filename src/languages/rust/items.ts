import type { Binding, Declaration, Expr, Parameter, SymbolListing, TypeExpr } from "../contract/facts.ts";
import type { SignatureSource } from "../shared/source-code.ts";
import { declaredType } from "../shared/static-types.ts";
import { child, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { noteAttributes, noteMacroAttributes, proceduralMacroName } from "./attributes.ts";
import { bindItem, conditionOf } from "./conditions.ts";
import { noteDerived } from "./derives.ts";
import { readFields } from "./fields.ts";
import { invokeAmongItems } from "./macros.ts";
import { bindTyped } from "./patterns.ts";
import { DEREF_TARGET } from "./standard.ts";
import { bindTypeParameters, borrowOf, boundsOf, passingOf, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

/** The trait or `impl` block that an item belongs to. */
export interface MemberBlock {
  listing: Partial<SymbolListing>;
  isTrait?: boolean;
  /** Only some builds have the block, or it is for only some type arguments. */
  mayBeAbsent?: boolean;
  /** `Self` is neither a reference nor a smart pointer. */
  isSelfPlain?: boolean;
  bind(binding: Binding): void;
}

const headOf =
  (node: SyntaxNode, body: SyntaxNode | undefined): SignatureSource =>
  (text) =>
    text({ start: node.start, end: body?.start ?? node.end }).replace(/[,=;\s]+$/, "");

/** Lists an item, then reads its parts in a scope of its own. */
function declare(
  w: Walker,
  node: SyntaxNode,
  how: { kind: Declaration["kind"]; space?: Binding["space"]; body?: SyntaxNode; holder?: MemberBlock },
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
  if (!holder?.listing.exported) binding.private = w.isPrivate(node);
  if (holder?.mayBeAbsent || (holder && conditionOf(w))) binding.until = 0;
  if (holder) holder.bind(binding);
  else bindItem(w, binding);
  const scopeKind = kind === "function" || kind === "method" ? "function" : "block";
  w.within(
    { owner: index, isWrapped: false, scope: w.out.scope(scopeKind, holder ? w.context.scope : w.context.items) },
    () => {
      const derived = noteMacroAttributes(w);
      if (derived.length > 0) noteDerived(w, node, index, derived);
      const typeParameters = bindTypeParameters(w, node);
      if (typeParameters.length > 0) declaration.typeParameters = typeParameters;
      read(declaration, binding, index);
    },
  );
}

export function bindSelf(w: Walker, type: TypeExpr): void {
  const declaration = w.out.declare({ name: "Self", kind: "type", type });
  w.out.bind(w.context.scope, { name: "Self", space: "type", declaration });
}

function declareFunction(w: Walker, node: SyntaxNode, holder?: MemberBlock): void {
  const body = child(node, "body");
  const { module, items } = w.context;
  declare(
    w,
    node,
    { kind: holder ? "method" : "function", space: "value", body, holder },
    (declaration, binding, index) => {
      noteAttributes(w, declaration);
      const macro = proceduralMacroName(w, declaration.name);
      if (macro) w.out.bind(items, { name: macro, space: "macro", declaration: index });
      declaration.scope = w.context.scope;
      const parameters: Parameter[] = [];
      for (const each of child(node, "parameters")?.children ?? []) {
        if (each.type === "variadic_parameter") parameters.push({ name: "...", rest: "positional" });
        if (each.type === "self_parameter") {
          const type: TypeExpr = { is: "named", name: { is: "name", name: "Self", scope: w.context.scope } };
          binding.receiver = borrowOf(each) ?? "value";
          bindTyped(w, each.children.at(-1), type, holder?.isSelfPlain ? binding.receiver : undefined);
        }
        if (each.type !== "parameter") continue;
        const [pattern, type] = [child(each, "pattern"), typeOf(w, child(each, "type"))];
        const passing = passingOf(w, child(each, "type"));
        if (pattern?.type === "self") binding.receiver = passing ?? "indirect";
        else parameters.push({ name: w.text(pattern), type });
        bindTyped(w, pattern, type, passing);
      }
      const returns = child(node, "return_type");
      declaration.parameters = parameters;
      if (holder?.isTrait && !body && !conditionOf(w)) declaration.abstract = "always";
      declaration.type = holder?.isTrait && w.text(returns) === "Self" ? { is: "self" } : typeOf(w, returns);
      if (node.children.some((each) => each.type === "function_modifiers" && each.tokens.includes("async")))
        declaration.async = true;
      // Rocket's attribute writes a main function that calls this one.
      const isMain = declaration.name === "main" || w.hasAttribute(/^(rocket::)?launch$/);
      if (isMain && !holder && !module.parent && items === module.scope)
        w.out.facts.main = { line: declaration.listing?.line ?? 1, reason: "has the main function" };
      const returned: Expr[] = [];
      returned.push(w.within({ returned }, () => w.visit(body)));
      if (returns && body) declaration.returned = returned;
    },
  );
}

function declareConstant(w: Walker, node: SyntaxNode, holder?: MemberBlock): void {
  const body = child(node, "value");
  const kind = node.type === "const_item" ? "constant" : "variable";
  declare(w, node, { kind, space: "value", body, holder }, (_, binding) => {
    binding.type = typeOf(w, child(node, "type"));
    if (body) binding.value = w.visit(body);
  });
}

function declareAlias(w: Walker, node: SyntaxNode, holder?: MemberBlock): void {
  const body = child(node, "type");
  declare(w, node, { kind: "type", space: "type", holder }, (declaration) => {
    declaration.type = body ? typeOf(w, body) : boundsOf(w, child(node, "bounds")?.children ?? [])[0];
    if (holder?.listing.tag === "Deref") holder.bind({ name: DEREF_TARGET, type: declaration.type });
  });
}

/** Leaves the fields out of a struct's body hash, so that a changed field is not reported as a changed struct too. */
function leaveFieldsOut(w: Walker, listing: SymbolListing, attributes: SyntaxNode[]): void {
  listing.wholeHash = listing.bodyHash;
  listing.bodyHash = hashNodes(w.code, attributes);
}

function declareStruct(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  const { attributes } = w.context;
  // A tuple or unit struct is a value too: its own constructor.
  const space = body?.type === "field_declaration_list" ? "type" : undefined;
  declare(w, node, { kind: "class", space, body }, (declaration, _, index) => {
    bindSelf(w, declaredType(index));
    declaration.sealed = true;
    declaration.statics = readFields(w, body).scope;
    if (space && declaration.listing) leaveFieldsOut(w, declaration.listing, attributes);
  });
}

function declareEnum(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  declare(w, node, { kind: "enum", space: "type", body }, (declaration, _, index) => {
    const [type, statics] = [declaredType(index), w.out.scope("class")];
    bindSelf(w, type);
    Object.assign(declaration, { sealed: true, statics });
    const holder: MemberBlock = { listing: { exported: true }, bind: (binding) => w.out.bind(statics, binding) };
    w.each(body?.children ?? [], (variant) => {
      const fields = child(variant, "body");
      declare(w, variant, { kind: "constant", body: fields ?? child(variant, "value"), holder }, (_, binding) => {
        w.visit(child(variant, "value"));
        binding.type = type;
        if (!fields) return;
        // A variant with fields is a function that makes the enum; patterns read the fields off it.
        const { scope, parameters } = readFields(w, fields, true);
        const maker = w.out.declare({ name: "", kind: "function", parameters, type, statics: scope });
        binding.type = { is: "function", declaration: maker };
      });
    });
  });
}

export function readMember(w: Walker, node: SyntaxNode, holder: MemberBlock): void {
  if (node.type.startsWith("function_")) declareFunction(w, node, holder);
  else if (node.type === "const_item") declareConstant(w, node, holder);
  else if (node.type === "type_item" || node.type === "associated_type") declareAlias(w, node, holder);
  else if (node.type === "expression_statement" && node.children[0]) readMember(w, node.children[0], holder);
  else if (node.type === "macro_invocation") invokeAmongItems(w, node, (each) => readMember(w, each, holder));
}

function declareTrait(w: Walker, node: SyntaxNode): void {
  const body = child(node, "body");
  declare(w, node, { kind: "interface", space: "type", body }, (declaration, _, index) => {
    const statics = w.out.scope("class");
    const line = declaration.listing?.line ?? 1;
    bindSelf(w, declaredType(index));
    declaration.statics = statics;
    declaration.bases = boundsOf(w, child(node, "bounds")?.children ?? []).map((type) => ({ type, line }));
    const holder: MemberBlock = {
      listing: { exported: true },
      isTrait: true,
      bind: (each) => w.out.bind(statics, each),
    };
    w.each(body?.children ?? [], (each) => readMember(w, each, holder));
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
  foreign_mod_item: (w, node) => w.each(child(node, "body")?.children ?? []),
};
