import { once } from "../../model/collections.ts";
import type { Binding, Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { typed } from "../shared/static-types.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { construct } from "./calls.ts";
import { declareClass, definesClass } from "./classes.ts";
import { declareFunction } from "./functions.ts";
import { classesAmong, fullNamesOf, pathOf, scopeOfQualifiers } from "./names.ts";
import { type Declarator, declaratorOf, derivedType, hasWord, isAuto, isNamed, typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

interface Item {
  /** The whole declaration, which may have several. */
  node: SyntaxNode;
  own: SyntaxNode;
  declarator: Declarator;
  base(): TypeExpr;
}

/** Walks a variable's first value, and gives its binding. */
function bindingOf(w: Walker, { node, declarator, base }: Item, name: string): Binding {
  const { value: given, pointers, arrays, reference, isCallable } = declarator;
  const [written, declared] = [child(node, "type"), base()];
  for (const each of declarator.others) w.visit(each);
  const type = derivedType(declared, declarator);
  const isObject = pointers + arrays === 0 && !reference && !isCallable;
  const hasList = given?.type === "argument_list" || given?.type === "initializer_list";
  const isDefined = given ? hasList : !w.context.table && !hasWord(w, node, "extern") && node.type === "declaration";
  if (isObject && isDefined && !w.file.isC && written && isNamed(written) && declared.is === "named") {
    const { last, qualifiers } = pathOf(w, written);
    // It is an object of this very class, so even its virtual methods are known.
    if (qualifiers[0]?.name !== "std")
      return { name, space: "value", type, value: construct(w, declared.name, last, given, !given) };
  }
  const value = w.within({ expected: typed(type) }, () => w.visit(given));
  const widened: Expr = { is: "widened", of: value };
  if (isAuto(w, written) || (declared.is === "unknown" && !isCallable && given))
    return { name, space: "value", type: { is: "type-of", value: widened } };
  return { name, space: "value", type, value: given && value.is !== "unknown" && !isCallable ? widened : undefined };
}

export function declareLocal(w: Walker, item: Item, value?: Expr): void {
  const { node, declarator } = item;
  const { name: id } = declarator;
  const binding = bindingOf(w, item, w.text(id));
  if (value && isAuto(w, child(node, "type"))) binding.type = { is: "type-of", value };
  if (id?.type === "structured_binding_declarator") {
    const whole = binding.type?.is === "type-of" ? binding.type.value : UNKNOWN;
    for (const [at, part] of id.children.entries()) {
      const member: Expr =
        id.children.length === 2 ? { is: "member", of: whole, name: at === 0 ? "first" : "second" } : UNKNOWN;
      w.bind({ name: w.text(part), space: "value", type: { is: "type-of", value: member } }, part.start);
    }
  } else if (id && !hasWord(w, node, "extern")) {
    w.bind(binding, id.start);
    if (!isAuto(w, child(node, "type")))
      w.holdings.set(binding, { isConst: hasWord(w, node, "const"), pointers: declarator.pointers });
  }
}

function linkageOf(w: Walker, { node, declarator }: Item, isConstant: boolean): Declaration["linkage"] {
  const { table, prefix, isInternal, isExternC } = w.context;
  const path = pathOf(w, declarator.name as SyntaxNode);
  // A static member stays with its class.
  if (table || classesAmong(w, path).length > 0) return undefined;
  const isExtern = hasWord(w, node, "extern");
  const names = path.qualifiers.length > 0 ? fullNamesOf(w, path) : [(isExternC ? "" : prefix) + path.last.name];
  const internal = isInternal || hasWord(w, node, "static") || (isConstant && !isExtern && w.file.isHeader);
  return { names, defines: !isExtern || declarator.value !== undefined, internal: internal || undefined };
}

/** A field, or a variable outside any function. */
function declareVariable(w: Walker, item: Item, id: SyntaxNode): void {
  const { node, own, declarator } = item;
  const { table, isInternal } = w.context;
  const path = pathOf(w, id);
  const { name } = path.last;
  if (classesAmong(w, path).length > 0) {
    // The definition of a static member only adds its value.
    const { scope, self } = scopeOfQualifiers(w, path);
    if (self) w.out.mention("reference", { is: "member", of: self, name }, name, path.last.id.start, w.context.owner);
    w.within({ scope }, () => bindingOf(w, item, name));
    return;
  }
  const type = child(node, "type");
  const isStatic = hasWord(w, node, "static");
  const isFixed =
    hasWord(w, node, "constexpr") ||
    (hasWord(w, node, "const") &&
      (declarator.pointers === 0 ||
        declarator.arrays > 0 ||
        /\*\s*const\b/.test(w.text({ start: own.start, end: id.start }))));
  const isConstant = isFixed && (!table || isStatic);
  const { value } = declarator;
  const first = node.children.find(({ field }) => field === "declarator") as SyntaxNode;
  const isLast = node.children.findLast(({ field }) => field === "declarator") === own;
  const { start } = w.wholeOf(node);
  const whole = {
    start: own === first && !definesClass(type) ? start : own.start,
    end: isLast ? node.end : (value ?? own).end,
  };
  const typeSpan = { start: node.start, end: child(type, "body")?.start ?? first.start };
  const ownSpan = { start: own.start, end: value ? Math.min(value.start, own.end) : own.end };
  const signature = w.signature(
    (text) => `${text(typeSpan)}${own === first && !definesClass(type) ? "" : " "}${text(ownSpan)}`,
    value,
  );
  const head = [...w.tokens.in(typeSpan), ...w.tokens.outside(ownSpan, [id])];
  const listing = w.listing(path.last.id, whole, signature, {
    signatureHash: w.tokens.hash(
      head.filter((token) => !/^(extern|static|=)$/.test(token.text) && !w.tokens.isAnnotation(token)),
    ),
    bodyHash: w.tokens.hash(w.tokens.in({ start: ownSpan.end, end: whole.end })),
  });
  if (!table) listing.exported = !isInternal && (w.file.isHeader || (!isStatic && (w.file.isC || !isConstant)));
  const kind = isConstant ? "constant" : table ? "field" : "variable";
  const linkage = linkageOf(w, item, isConstant);
  const declaration = w.out.declare({ name, kind, listing, linkage, sealed: true });
  if (linkage?.defines === false) w.out.mention("link", { is: "declaration", declaration }, name, id.start, undefined);
  const binding = w.over(whole, { owner: declaration, template: undefined }, () => bindingOf(w, item, name));
  // A constant may be a template's argument, where it reads as a type.
  const space = isConstant && !w.file.isC ? undefined : "value";
  if (path.qualifiers.length === 0)
    w.bind({ ...binding, space, declaration, ...(!table && listing.exported && { private: undefined }) }, id.start);
}

/** Variables, fields and prototypes. */
export function declaration(w: Walker, node: SyntaxNode): void {
  const type = child(node, "type");
  const { table, isLocal } = w.context;
  const owns = node.children.filter(({ field }) => field === "declarator");
  const base = once(() =>
    type && (definesClass(type) || owns.length === 0) && /^(class|struct|union|enum)_specifier$/.test(type.type)
      ? declareClass(w, type, { holder: owns[0] && w.text(declaratorOf(owns[0]).name), standsAlone: owns.length === 0 })
      : typeOf(w, type),
  );
  if (owns.length === 0 || definesClass(type)) base();
  for (const [at, own] of node.children.entries()) {
    if (own.field !== "declarator") continue;
    const declarator = declaratorOf(own);
    const next = node.children[at + 1];
    if (next?.field === "default_value" || next?.field === "value") declarator.value ??= next;
    if (next?.type === "bitfield_clause") declarator.others.push(next);
    const item: Item = { node, own, declarator, base };
    // A struct of C has no methods, so a macro has hidden the `*`.
    if (declarator.function && table && w.file.isPlainC)
      Object.assign(declarator, { function: undefined, isCallable: true });
    if (declarator.function && (table || !isLocal)) declareFunction(w, node, declarator, base);
    else if (declarator.function) w.visit(child(declarator.function, "parameters"));
    else if (isLocal && !table) declareLocal(w, item);
    else if (declarator.name && w.text(declarator.name)) declareVariable(w, item, declarator.name);
  }
}
