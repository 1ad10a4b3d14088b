import type { Base, Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { tableOf } from "../shared/tables.ts";
import { addBase, baseOf, classMethodsBlock, inClassBody, isConstant } from "./constants.ts";
import { aliasMethod, declareAttribute, defineMethod } from "./methods.ts";
import { type Definee, type Handlers, methodName, perhaps, selfOf, type Walker } from "./walker.ts";

const MIXINS = tableOf<NonNullable<Base["mixin"]>>({ after: "include", before: "prepend", static: "extend" });

/** Rails names the methods that it is to call by symbols. */
const CALLBACK = /^((before|after|around)_\w+|validate|helper_method)$/;

function mixIn(
  w: Walker,
  home: number,
  mixin: Base["mixin"],
  args: readonly SyntaxNode[],
  conditional?: boolean,
): void {
  // The last module to be mixed in comes first, but of one statement's modules the first does.
  for (const arg of args.toReversed()) {
    const { type, line } = baseOf(w, arg);
    if (type.is !== "named") continue;
    const name: Expr = arg.type === "self" ? { is: "declaration", declaration: home } : type.name;
    addBase(w, home, { type: { is: "named", name: conditional ? perhaps(name) : name }, line, mixin });
    const statics = w.out.declarationAt(home).statics as number;
    if (mixin === "static" && /^(::)?ActiveSupport::Concern$/.test(w.text(arg))) {
      const classMethods: Expr = { is: "name", name: "ClassMethods", scope: statics };
      addBase(w, home, { type: { is: "named", name: classMethods }, line, mixin: "includer" });
    }
  }
}

/** `def self.included(base) = base.extend(ClassMethods)` gives every includer those class methods. */
export function readIncludedHook(w: Walker, call: SyntaxNode, name: string, args: readonly SyntaxNode[]): boolean {
  const { method, owner } = w.context;
  const home = method?.name === "included" && method.in?.static ? method.in.declaration : undefined;
  if (home === undefined || owner === undefined || name !== "extend") return false;
  const base = w.out.declarationAt(owner).parameters?.[0]?.name;
  if (w.text(child(call, "receiver")) !== base || !args.every(isConstant)) return false;
  mixIn(w, home, "includer", args);
  return true;
}

function setVisibility(w: Walker, definee: Definee, macro: string, args: readonly SyntaxNode[]): void {
  const mode = macro === "module_function" ? macro : macro.startsWith("public") ? undefined : "private";
  const named = macro.endsWith("_class_method") ? { ...definee, static: true } : definee;
  if (args.length === 0 && named === definee) definee.mode = mode;
  for (const arg of args) {
    w.within({ definee: { ...definee, mode } }, () => w.visit(arg));
    const name = w.literal(arg) ?? (arg.type === "singleton_method" ? w.text(child(arg, "name")) : "");
    for (const binding of w.definedIn(named, name)) {
      const listing = w.out.facts.declarations[binding.declaration ?? -1]?.listing;
      if (mode === "module_function") w.addMember({ ...definee, static: true }, { ...binding });
      else if (listing) listing.exported = !mode;
    }
  }
}

/** Reads a call in a class's body that shapes the class. True if there is no more to it. */
export function readMacro(w: Walker, call: SyntaxNode, name: string, args: readonly SyntaxNode[]): boolean {
  const { definee } = w.context;
  if (typeof definee !== "object") return false;
  const [first, second] = args.map((arg) => w.literal(arg));
  const block = child(call, "block");
  const mixin = MIXINS.get(name);
  if (mixin && definee.declaration !== undefined && !(definee.static && mixin === "static")) {
    mixIn(w, definee.declaration, definee.static ? "static" : mixin, args, w.context.conditional);
  } else if (/^attr(_reader|_writer|_accessor)?$/.test(name)) {
    for (const arg of args) {
      declareAttribute(w, definee, arg, call, name);
      w.visit(arg);
    }
  } else if (/^(private|protected|public|module_function|(private|public)_class_method)$/.test(name)) {
    setVisibility(w, definee, name, args);
  } else if (name === "alias_method" && first && second) {
    aliasMethod(w, definee, first, second);
  } else if (/^define_(singleton_)?method$/.test(name) && first && block) {
    const home = name === "define_method" ? definee : { ...definee, static: true };
    defineMethod(w, home, { id: args[0] as SyntaxNode, name: first, whole: call, code: block });
  } else if (name === "class_methods" && block && definee.declaration !== undefined) {
    classMethodsBlock(w, definee.declaration, block);
  } else {
    noteNamedMethods(w, definee, name, args);
    return false;
  }
  return true;
}

function noteNamedMethods(w: Walker, definee: Definee, macro: string, args: readonly SyntaxNode[]): void {
  const symbols = args.filter((arg) => arg.type === "simple_symbol");
  // A delegated or undefined method hides the one that the class inherits.
  const hiding = /^(delegate|undef_method|define_method)$/.test(macro)
    ? symbols
    : /^def_(instance_)?delegators?$/.test(macro)
      ? symbols.filter((arg) => (macro.endsWith("s") ? arg !== args[0] : arg === args.at(-1)))
      : [];
  for (const arg of hiding) w.addMember(definee, { name: methodName(w.literal(arg) ?? ""), value: UNKNOWN });
  for (const arg of CALLBACK.test(macro) ? symbols : []) {
    const name = w.literal(arg) ?? "";
    const target: Expr = { is: "member", of: perhaps(selfOf(definee)), name: methodName(name) };
    w.out.mention("reference", target, name, arg.start + 1, w.context.owner);
  }
}

/** The class side of what `def object.name` or `class << object` names, if that is a class. */
function singletonOf(w: Walker, object: SyntaxNode | undefined): Definee | undefined {
  const { definee } = w.context;
  if (object?.type === "self" && typeof definee === "object" && !definee.static)
    return { of: definee.of, declaration: definee.declaration, static: true };
  const of = w.visit(object);
  return isConstant(object) ? { of, static: true } : undefined;
}

function definition(w: Walker, node: SyntaxNode): void {
  const id = child(node, "name");
  const definee = node.type === "method" ? w.context.definee : singletonOf(w, child(node, "object"));
  if (id) defineMethod(w, definee, { id, name: w.text(id), whole: node, code: node });
}

export const macroHandlers: Handlers = {
  method: definition,
  singleton_method: definition,
  singleton_class: (w, node) => {
    const definee = singletonOf(w, child(node, "value"));
    const body = child(node, "body");
    if (definee) inClassBody(w, definee, body);
    else w.within({ ...w.withSelf(UNKNOWN), definee: undefined }, () => w.visit(body));
  },
  alias: (w, node) => {
    const { definee } = w.context;
    const [name, old] = node.children.map((each) => w.literal(each) ?? w.text(each));
    if (typeof definee === "object" && name && old) aliasMethod(w, definee, name, old);
  },
  undef: (w, node) => {
    const { definee } = w.context;
    if (typeof definee !== "object") return;
    for (const each of node.children)
      w.addMember(definee, { name: methodName(w.literal(each) ?? w.text(each)), value: UNKNOWN });
  },
};
