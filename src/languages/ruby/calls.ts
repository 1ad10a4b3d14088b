import type { Argument, Expr, Use } from "../contract/facts.ts";
import { either, forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { anonymousClass, factoryOf } from "./constants.ts";
import { hashOf, isSymbolKey, readPair } from "./literals.ts";
import { readIncludedHook, readMacro } from "./macros.ts";
import { readParameters } from "./methods.ts";
import { readRequire } from "./requires.ts";
import { addCall, readWord, superTarget, targetOf } from "./targets.ts";
import { type Context, type Handlers, methodName, perhaps, selfOf, type Walker } from "./walker.ts";

const REBINDS_SELF = /^((instance|class|module)_(eval|exec)|define_\w+|refine)$/;

/** Whoever is given a block may run it on another object, and outside methods that is the usual reason for one. */
function blockContext(w: Walker, callee: string): Partial<Context> {
  const { definee, method, self } = w.context;
  const onInstance = typeof definee === "object" && perhaps(selfOf(definee));
  if (callee === "define_method" && onInstance) return w.withSelf(onInstance);
  if (REBINDS_SELF.test(callee)) return w.withSelf(UNKNOWN);
  if (method) return callee === "new" ? w.withSelf(perhaps(self)) : {};
  return onInstance ? w.withSelf(either([self, onInstance])) : {};
}

function readBlock(w: Walker, code: SyntaxNode, callee: string, held?: Expr[]): number {
  const { method, deferred, locals, owner } = w.context;
  const changes: Partial<Context> = {
    ...blockContext(w, callee),
    locals: w.out.scope("function", locals),
    definee: undefined,
    // A lambda's `return` is its own.
    method: method && callee === "lambda" ? { ...method, returned: [] } : method,
    deferred: deferred || !/^(each|tap)/.test(callee),
  };
  return w.within(changes, () => {
    const parameters = readParameters(w, child(code, "parameters"), held);
    const inline = w.out.inline(w.code, code, owner);
    const declaration = w.out.declare({ name: "", kind: "function", inline, parameters, scope: changes.locals });
    w.visit(child(code, "body"));
    return declaration;
  });
}

/**
 * Keywords may fill keyword parameters or one positional hash, so they count as any number of arguments. They come last,
 * as one map. A pair with another kind of key, as in `get "/a" => "b#c"`, is a tuple.
 */
function readArguments(w: Walker, nodes: readonly SyntaxNode[]): Argument[] {
  const keywords: [Expr, Expr][] = [];
  const args = nodes.flatMap((node): Argument[] => {
    if (node.type === "pair") {
      const items = readPair(w, node);
      if (!isSymbolKey(node)) return [{ value: forTracing({ is: "tuple", items }), spread: true }];
      keywords.push(items);
      return [];
    }
    const value = node.type.endsWith("splat_argument") ? forTracing(w.visit(node.children[0])) : w.visit(node);
    if (node.type === "block_argument" || node.type === "heredoc_body") return [];
    return [/^((hash_)?splat|forward)_argument$/.test(node.type) ? { value, spread: true } : { value }];
  });
  return keywords.length > 0 ? [...args, { value: hashOf(keywords), spread: true }] : args;
}

/** What a block's parameters hold. `each` gives two of them a hash's key and value, and one a list's item. */
function yielded(w: Walker, block: SyntaxNode, callee: string, receiver: Expr, use: number): Expr[] {
  const element: Expr = { is: "parameter", of: { is: "expected", use, argument: 0 }, position: 0 };
  const count = child(block, "parameters")?.children.length ?? 0;
  if (!/^each(_pair|_key)?$/.test(callee) || count === 0) return [element];
  const loop = w.out.loop(receiver, block);
  if (count === 1 && callee === "each") return [{ is: "turn", loop, part: "item", of: element }];
  return [
    { is: "turn", loop, part: "key", of: UNKNOWN },
    { is: "turn", loop, part: "item", of: UNKNOWN },
  ];
}

function call(w: Walker, node: SyntaxNode): Expr {
  if (factoryOf(w, node)) return anonymousClass(w, node);
  const id = child(node, "method");
  const name = w.text(id);
  const object = child(node, "receiver");
  const nodes = child(node, "arguments")?.children ?? [];
  if (readRequire(w, node, name, nodes) || readIncludedHook(w, node, name, nodes)) return UNKNOWN;
  if ((!object || object.type === "self") && readMacro(w, node, name, nodes)) return UNKNOWN;
  const receiver = object && w.visit(object);
  if (receiver && name === "class") return { is: "class-of", of: receiver };
  if (receiver && name === "freeze") return receiver;
  const args = readArguments(w, nodes);
  const named = /^(method|(public_)?send|__send__)$/.test(name) ? w.literal(nodes[0]) : undefined;
  if (named && nodes[0]) {
    const target: Expr = { is: "member", of: receiver ?? w.context.self, name: methodName(named) };
    w.out.mention("reference", target, named, nodes[0].start + 1, w.context.owner);
  }
  const result = id && addCall(w, targetOf(w, id, receiver), id, args);
  const block = child(node, "block");
  const held = block && result && receiver ? yielded(w, block, name, receiver, result.use) : [];
  const declaration = block && readBlock(w, block, name, held);
  if (result && block) (w.out.facts.uses[result.use] as Use).block = declaration;
  return result ?? UNKNOWN;
}

export const callHandlers: Handlers = {
  call,
  identifier: readWord,
  super: (w, node) => addCall(w, superTarget(w), node),
  self: (w) => w.context.self,
  lambda: (w, node) => forTracing({ is: "declaration", declaration: readBlock(w, node, "lambda") }),
};
