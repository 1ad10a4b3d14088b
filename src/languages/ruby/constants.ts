import type { Base, Declaration, Expr, SymbolListing } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureText } from "../shared/source-code.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { declareAttribute } from "./methods.ts";
import { namesIn } from "./spellings.ts";
import { ROOT_CLASSES } from "./standard.ts";
import { type Definee, type Handlers, type NestingLevel, perhaps, selfOf, type Walker } from "./walker.ts";

export const isConstant = (node: SyntaxNode | undefined): boolean =>
  node?.type === "constant" || node?.type === "scope_resolution";

export function readConstant(w: Walker, node: SyntaxNode, kind: "reference" | "link" = "reference"): Expr {
  const id = child(node, "name") ?? node;
  const name = w.text(id);
  const outer = child(node, "scope");
  const target: Expr = outer
    ? { is: "member", of: isConstant(outer) ? readConstant(w, outer, "link") : w.visit(outer), name }
    : { is: "name", name, scope: id === node ? w.context.constants : 0 };
  if (!outer) w.roots.add(name);
  w.out.mention(kind, target, name, id.start, w.context.owner);
  return target;
}

export function baseOf(w: Walker, node: SyntaxNode): Base {
  const name = isConstant(node) ? readConstant(w, node, "link") : w.visit(node);
  return { type: { is: "named", name }, line: w.out.lines.line(node.start) };
}

export function declareClass(w: Walker, part: Pick<Declaration, "name" | "kind" | "mergeKey" | "listing">): number {
  return w.out.declare({ ...part, members: w.out.scope("class"), statics: w.out.scope("class") });
}

export function addBase(w: Walker, index: number, base: Base): void {
  const declaration = w.out.declarationAt(index);
  declaration.bases = [...(declaration.bases ?? []), base];
}

const keyOf = (w: Walker, path: string): string => [w.context.nesting.at(-1)?.key, path].filter(Boolean).join(" ");

const pathOf = (w: Walker, node: SyntaxNode): string => w.text(node).replace(/\s+/g, "");

const staticsOf = (w: Walker, index: number | undefined): number =>
  index === undefined ? 0 : (w.out.declarationAt(index).statics as number);

/** Declares an unlisted part of the class or module that a constant names, so that members can be added to it. */
export function partOf(w: Walker, constant: SyntaxNode): number {
  const name = w.text(child(constant, "name") ?? constant);
  return declareClass(w, { name, kind: "namespace", mergeKey: keyOf(w, `${pathOf(w, constant)}::`) });
}

/** The table that a constant's definition adds to. `A::B = …` adds to a part of `A` that is no symbol. */
function homeOf(w: Walker, path: SyntaxNode): number {
  const outer = child(path, "scope");
  if (!outer) return path.type === "constant" ? staticsOf(w, w.context.nesting.at(-1)?.declaration) : 0;
  if (outer.type === "self") return staticsOf(w, w.context.nesting.at(-1)?.declaration);
  if (!isConstant(outer)) return w.out.scope("class");
  const part = partOf(w, outer);
  // An autoloader makes a module of each folder, so this may be all that declares it.
  if (outer.type !== "constant" || w.context.nesting.length === 0) bindClass(w, outer, part);
  return staticsOf(w, part);
}

/** With `isNew`, the statement makes the class or names its superclass, which one that reopens it need not. */
function bindClass(w: Walker, path: SyntaxNode, declaration: number, isNew = false): void {
  const { name, kind } = w.out.declarationAt(declaration);
  const home = homeOf(w, path);
  if (home !== 0 || !ROOT_CLASSES.has(name)) w.out.bind(home, { name, declaration, alias: true });
  if (home !== 0 || isNew) return;
  // Only the workspace can tell whether the language or a gem has it already.
  const request = w.out.import({ specifier: name, form: `reopened ${kind}`, timing: "load", silent: true }, path.start);
  const line = w.out.lines.line(path.start);
  addBase(w, declaration, { type: { is: "named", name: { is: "import", import: request } }, line, reopened: true });
}

function listConstant(
  w: Walker,
  path: SyntaxNode,
  whole: SyntaxNode,
  head: SignatureText,
  base?: SyntaxNode,
): SymbolListing {
  const qualifier = pathOf(w, path).split("::").slice(0, -1).filter(Boolean).join(".") || undefined;
  w.accounted.add(whole);
  return { ...w.listing(child(path, "name") ?? path, whole, head, [path, base]), qualifier };
}

/** Walks code whose `self` is a class, and whose `def`s add to it. */
export function inClassBody(w: Walker, definee: Definee, body: SyntaxNode | undefined, locals?: number): void {
  const self = definee.static ? UNKNOWN : selfOf({ ...definee, static: true });
  const methods = (body?.children ?? []).filter(({ type }) => type === "method");
  const written = new Set(methods.map((method) => w.text(child(method, "name"))));
  w.within(
    {
      ...w.withSelf(self),
      locals: w.out.scope("block", locals),
      definee: { ...definee, written },
      method: undefined,
      conditional: false,
    },
    () => w.visit(body),
  );
}

export const defineeOf = (declaration: number): Definee => ({
  of: { is: "declaration", declaration },
  declaration,
  static: false,
});

function classStatement(w: Walker, node: SyntaxNode): void {
  const path = child(node, "name");
  if (!path) return;
  const name = w.text(child(path, "name") ?? path);
  const parent = child(node, "superclass")?.children[0];
  const head = w.signature({ start: node.start, end: (parent ?? path).end });
  const listing = listConstant(w, path, node, head, parent);
  const key = keyOf(w, pathOf(w, path));
  const index = declareClass(w, { name, kind: node.type === "class" ? "class" : "namespace", mergeKey: key, listing });
  bindClass(w, path, index, parent !== undefined);
  if (child(path, "scope")) readConstant(w, child(path, "scope") as SyntaxNode, "link");
  if (parent) {
    // The superclass is read before the class exists, so `class Error < Error` means one further out.
    const outside = w.text(parent) === w.text(path) && { constants: w.constantScope(w.context.nesting.slice(0, -1)) };
    w.within({ owner: index, ...outside }, () => inherit(w, index, parent));
  }
  const nesting: NestingLevel[] = [...w.context.nesting, { declaration: index, key }];
  const body = child(node, "body");
  w.within({ owner: index, nesting, constants: w.constantScope(nesting) }, () =>
    inClassBody(w, defineeOf(index), body),
  );
  listing.bodyHash = w.hash(body?.children ?? [], w.generating);
  if (w.generating.size > 0) listing.wholeHash = w.hash(body?.children ?? []);
}

/** Which of the calls that make a class this is, if any. */
export function factoryOf(w: Walker, node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "call" || !isConstant(child(node, "receiver"))) return undefined;
  const called = `${w.text(child(node, "receiver"))}.${w.text(child(node, "method"))}`;
  return /^(?:::)?(Class|Module|Struct(?=\.new)|Data(?=\.define))\.(new|define)$/.exec(called)?.[1];
}

function inherit(w: Walker, index: number, parent: SyntaxNode): void {
  if (factoryOf(w, parent)) fillFromFactory(w, index, parent);
  else addBase(w, index, baseOf(w, parent));
}

function fillFromFactory(w: Walker, index: number, call: SyntaxNode): void {
  const factory = factoryOf(w, call);
  const args = child(call, "arguments")?.children ?? [];
  if (factory === "Class" && args[0]) inherit(w, index, args[0]);
  if (factory === "Struct" || factory === "Data") {
    addBase(w, index, baseOf(w, child(call, "receiver") as SyntaxNode));
    for (const field of args) {
      const names = field.type === "splat_argument" ? namesIn(w, field.children[0]) : undefined;
      if (field.type !== "simple_symbol") w.visit(field);
      for (const name of names ?? (field.type === "simple_symbol" ? [w.text(field).slice(1)] : []))
        declareAttribute(
          w,
          defineeOf(index),
          { id: field, name, whole: field },
          factory === "Data" ? "attr_reader" : "attr_accessor",
        );
    }
  }
  inClassBody(w, defineeOf(index), child(child(call, "block"), "body"), w.context.locals);
}

export function anonymousClass(w: Walker, call: SyntaxNode): Expr {
  const declaration = declareClass(w, { name: "", kind: factoryOf(w, call) === "Module" ? "namespace" : "class" });
  fillFromFactory(w, declaration, call);
  return { is: "declaration", declaration };
}

/** A module whose methods become class methods of whatever includes `home`. */
function classMethodsOf(w: Walker, home: number, at: SyntaxNode): Definee {
  const declaration = declareClass(w, { name: "", kind: "namespace" });
  const line = w.out.lines.line(at.start);
  addBase(w, home, { type: { is: "named", name: { is: "declaration", declaration } }, line, mixin: "includer" });
  return defineeOf(declaration);
}

export function classMethodsBlock(w: Walker, home: number, block: SyntaxNode): void {
  inClassBody(w, classMethodsOf(w, home, block), child(block, "body"), w.context.locals);
}

/** Where the class methods go that are defined at some place in a class's body. */
export function classSideOf(w: Walker, { of, declaration, qualifier, inIncluder }: Definee, at: SyntaxNode): Definee {
  if (inIncluder && declaration !== undefined) return classMethodsOf(w, declaration, at);
  return { of, declaration, qualifier, static: true };
}

export function assignConstant(w: Walker, path: SyntaxNode, whole: SyntaxNode, right: SyntaxNode | undefined): void {
  const name = w.text(child(path, "name") ?? path);
  const factory = factoryOf(w, right);
  const shown = right && { start: right.start, end: (factory && child(right, "block")?.start) || right.end };
  const listing = listConstant(w, path, whole, w.signature(path, shown));
  if (right && factory) {
    const kind = factory === "Module" ? "namespace" : "class";
    const index = declareClass(w, { name, kind, mergeKey: keyOf(w, pathOf(w, path)), listing });
    bindClass(w, path, index, true);
    w.within({ owner: index }, () => fillFromFactory(w, index, right));
  } else {
    const declaration = w.out.declare({ name, kind: "constant", listing });
    const names = namesIn(w, right);
    if (names) w.nameLists.set(name, names);
    else w.nameLists.delete(name);
    const value = w.within({ owner: declaration }, () => w.visit(right));
    // Where the assignment doesn't run, the constant is some other class.
    const isChoice = isConstant(right) && (w.context.conditional || whole.type === "operator_assignment");
    w.out.bind(homeOf(w, path), { name, declaration, value: isChoice ? perhaps(value) : value });
  }
  listing.bodyHash = w.hash([right]);
}

export const constantHandlers: Handlers = {
  class: classStatement,
  module: classStatement,
  constant: (w, node) => readConstant(w, node),
  scope_resolution: (w, node) => readConstant(w, node),
};
