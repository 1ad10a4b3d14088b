import type { Base, Expr, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { tableOf } from "../shared/tables.ts";
import { addBase, baseOf, isConstant, partOf } from "./constants.ts";
import { methodName, perhaps, type Walker } from "./walker.ts";

export const MIXINS = tableOf<NonNullable<Base["mixin"]>>({ after: "include", before: "prepend", static: "extend" });

export function mixIn(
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
    if (mixin === "after" && /^(::)?Singleton$/.test(w.text(arg))) {
      const type: TypeExpr = { is: "named", name: { is: "declaration", declaration: home } };
      w.out.bind(statics, {
        name: methodName("instance"),
        declaration: w.out.declare({ name: "", kind: "function", type }),
      });
    }
    if (mixin === "static" && /^(::)?ActiveSupport::Concern$/.test(w.text(arg))) {
      const classMethods: Expr = { is: "name", name: "ClassMethods", scope: statics };
      addBase(w, home, { type: { is: "named", name: classMethods }, line, mixin: "includer" });
    }
  }
}

/** In `def self.included(base)`, the module whose includer `object` is. */
export function includerHook(w: Walker, object: SyntaxNode | undefined): number | undefined {
  const { method, owner = -1 } = w.context;
  const isHook = method?.in?.static && /^(included|prepended)$/.test(method.name);
  const base = w.out.facts.declarations[owner]?.parameters?.[0]?.name;
  return isHook && w.text(object) === base ? method.in?.declaration : undefined;
}

/** Marks a variable as partly unknown, since its object gets methods that its class lacks. */
export function noteSingleton(w: Walker, object: SyntaxNode | undefined): void {
  const name = w.text(object);
  const local = object?.type === "identifier" ? w.out.find(w.context.locals, name) : undefined;
  if (local) w.out.bind(local.scope, { name, value: UNKNOWN });
  else if (object?.type === "instance_variable") w.out.writeMember(name);
}

/** Reads `Order.prepend(Audit)`, and the same on an includer or through `send`. True if it needs no further reading. */
export function readMixinFromOutside(
  w: Walker,
  object: SyntaxNode,
  name: string,
  args: readonly SyntaxNode[],
): boolean {
  const isSent = /^(send|__send__)$/.test(name);
  const [mixin, modules] = [MIXINS.get(isSent ? (w.literal(args[0]) ?? "") : name), args.slice(Number(isSent))];
  if (mixin === "static" || name === "define_singleton_method") noteSingleton(w, object);
  if (!mixin || modules.length === 0 || !modules.every(isConstant)) return false;
  const hook = includerHook(w, object);
  if (hook !== undefined) mixIn(w, hook, mixin === "static" ? "includer" : mixin, modules);
  else if (isConstant(object)) {
    // No edge can start at a part that is no symbol, so the code here refers to the modules.
    for (const module of modules) w.visit(module);
    mixIn(w, partOf(w, object), mixin, modules, w.context.conditional || w.context.deferred);
  }
  return hook !== undefined || isConstant(object);
}
