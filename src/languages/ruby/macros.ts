import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { classMethodsBlock, classSideOf, inClassBody, isConstant } from "./constants.ts";
import { aliasMethod, declareAttribute, defineMethod } from "./methods.ts";
import { MIXINS, mixIn, noteSingleton } from "./mixins.ts";
import { readRefinement } from "./refinements.ts";
import { spellingsOf } from "./spellings.ts";
import { type Definee, type Handlers, methodName, perhaps, selfOf, type Walker } from "./walker.ts";

/** Rails names the methods that it is to call by symbols. */
const CALLBACK = /^((before|after|around)_\w+|validate)$/;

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

/** Gives the class a `method_missing`, since it makes members under computed names and may have any. */
function addCatchAll(w: Walker, definee: Definee): void {
  w.addMember({ ...definee, static: false }, { name: methodName("method_missing"), value: UNKNOWN });
}

const MAKES_MEMBERS =
  /^(define_(singleton_)?method|alias_method|(class|module)_eval|const_set|attr_\w+|delegate_missing_to)$/;

/** Notes a call on `self` that makes members, and that could not be read as a macro. */
export function noteComputedMembers(w: Walker, name: string, args: readonly SyntaxNode[]): void {
  const { definee, likelyDefinee, method } = w.context;
  const home = typeof definee === "object" ? definee : (method?.in ?? likelyDefinee);
  const isSpread = /^(delegate|def_\w+)$/.test(name) && args.some(({ type }) => type === "splat_argument");
  if (home && args.length > 0 && (MAKES_MEMBERS.test(name) || isSpread)) addCatchAll(w, home);
}

/** Reads a call in a class's body that shapes the class. True if the call needs no further reading. */
export function readMacro(w: Walker, call: SyntaxNode, name: string, args: readonly SyntaxNode[]): boolean {
  const { definee } = w.context;
  if (typeof definee !== "object") return false;
  const [first, second] = args.map((arg) => w.literal(arg));
  const block = child(call, "block");
  const defined = block && /^define_(singleton_)?method$/.test(name) ? spellingsOf(w, args[0]) : undefined;
  const mixin = MIXINS.get(name);
  if (mixin && definee.declaration !== undefined && !(definee.static && mixin === "static")) {
    const side = definee.static || mixin === "static" ? (definee.inIncluder ? "includer" : "static") : mixin;
    mixIn(w, definee.declaration, side, args, w.context.conditional);
  } else if (/^attr(_reader|_writer|_accessor)?$/.test(name)) {
    for (const arg of args) {
      const names = spellingsOf(w, arg);
      if (!names && arg.type !== "pair") addCatchAll(w, definee);
      for (const each of names ?? []) declareAttribute(w, definee, { id: arg, name: each, whole: call }, name);
      w.visit(arg);
    }
  } else if (/^(private|protected|public|module_function|(private|public)_class_method)$/.test(name)) {
    setVisibility(w, definee, name, args);
  } else if (name === "alias_method" && first && second) {
    aliasMethod(w, definee, first, second);
  } else if (defined && block) {
    const home = name === "define_method" ? definee : classSideOf(w, definee, call);
    for (const each of defined)
      defineMethod(w, home, { id: args[0] as SyntaxNode, name: each, whole: call, code: block });
  } else if (name === "refine" && block) {
    w.visit(args[0]);
    readRefinement(w, definee, block);
  } else if (name === "remove_method") {
    // The class may inherit another, or define it again further down.
    for (const each of args.map((arg) => w.literal(arg) ?? "").filter((each) => w.definedIn(definee, each).length > 0))
      w.addMember(definee, { name: methodName(each), value: UNKNOWN });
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
  // A forwarded or undefined method hides the one that the class inherits.
  const hiding = /^(undef_method|define_method)$/.test(macro)
    ? symbols
    : /^def_(instance_)?delegators?$/.test(macro)
      ? symbols.filter((arg) => (macro.endsWith("s") ? arg !== args[0] : arg === args.at(-1)))
      : [];
  for (const arg of hiding) w.addMember(definee, { name: methodName(w.literal(arg) ?? ""), value: UNKNOWN });
  for (const arg of symbols) {
    const name = w.literal(arg) ?? "";
    const target: Expr = { is: "member", of: perhaps(selfOf(definee)), name: methodName(name) };
    if (CALLBACK.test(macro)) w.out.mention("reference", target, name, arg.start + 1, w.context.owner);
    // Any other macro may make methods of the names that it is given.
    else for (const ending of ["", "=", "?"]) w.out.writeMember(methodName(name + ending));
  }
}

/** The class side of what `def object.name` or `class << object` names, if that is a class. */
function singletonOf(w: Walker, object: SyntaxNode | undefined): Definee | undefined {
  const { definee } = w.context;
  if (object?.type === "self" && typeof definee === "object" && !definee.static) return classSideOf(w, definee, object);
  noteSingleton(w, object);
  const of = w.visit(object);
  return isConstant(object) ? { of, static: true } : undefined;
}

function definition(w: Walker, node: SyntaxNode): void {
  const id = child(node, "name");
  const { definee: sure, likelyDefinee, conditional } = w.context;
  const definee = node.type === "method" ? (sure ?? likelyDefinee) : singletonOf(w, child(node, "object"));
  if (!id) return;
  if (typeof definee === "object" && definee.static && /^(method|const)_missing$/.test(w.text(id)))
    addCatchAll(w, definee);
  w.within({ conditional: conditional || (node.type === "method" && !sure) }, () =>
    defineMethod(w, definee, { id, name: w.text(id), whole: node, code: node }),
  );
}

export const macroHandlers: Handlers = {
  method: definition,
  singleton_method: definition,
  singleton_class: (w, node) => {
    const definee = singletonOf(w, child(node, "value"));
    const body = child(node, "body");
    if (definee) inClassBody(w, definee, body);
    else w.within({ ...w.withSelf(UNKNOWN), definee: undefined, likelyDefinee: undefined }, () => w.visit(body));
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
