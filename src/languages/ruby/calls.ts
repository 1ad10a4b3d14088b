import type { Argument, Expr, Use } from "../contract/facts.ts";
import { forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { passBlock, readBlock, type Taker } from "./blocks.ts";
import { anonymousClass, factoryOf } from "./constants.ts";
import { declareGenerated } from "./generated.ts";
import { hashOf, isSymbolKey, readPair } from "./literals.ts";
import { noteComputedMembers, readMacro } from "./macros.ts";
import { readMixinFromOutside } from "./mixins.ts";
import { openRefinements } from "./refinements.ts";
import { readRequire } from "./requires.ts";
import { addCall, readWord, superTarget, targetOf } from "./targets.ts";
import { type Handlers, methodName, perhaps, type Walker } from "./walker.ts";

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

/** What a call hands to its block. */
const handedBy = (use: number): Expr => ({ is: "parameter", of: { is: "expected", use, argument: 0 }, position: 0 });

/** What a block's parameters hold. `each` gives two of them a hash's key and value, and one a list's item. */
function yielded(w: Walker, block: SyntaxNode, callee: string, receiver: Expr, use: number): Expr[] {
  const element = handedBy(use);
  const count = child(block, "parameters")?.children.length ?? 0;
  if (!/^each(_pair|_key)?$/.test(callee) || count === 0) return [element];
  const loop = w.out.loop(receiver, block);
  if (count === 1 && callee === "each") return [{ is: "turn", loop, part: "item", of: element }];
  return [
    { is: "turn", loop, part: "key", of: UNKNOWN },
    { is: "turn", loop, part: "item", of: UNKNOWN },
  ];
}

const SENDS = /^((public_)?send|__send__|try!?)$/;

/** `send(:total)` calls the method that it names, and `method(:total)` hands it on. */
function readNamedMethod(
  w: Walker,
  { name, receiver }: Taker,
  id: SyntaxNode | undefined,
  args: Argument[],
): Expr | undefined {
  // A socket's `send` takes a text.
  const named = name === "send" && id?.type === "string" && receiver ? undefined : w.literal(id);
  if (!id || !named) return undefined;
  const self = receiver ?? w.context.self;
  const of: Expr = name.endsWith("instance_method") ? { is: "typed", type: { is: "named", name: self } } : self;
  const target: Expr = { is: "member", of, name: methodName(named) };
  if (SENDS.test(name))
    return addCall(w, target, { start: id.start + 1, end: id.start + 1 + named.length }, args.slice(1));
  if (/^(public_)?(instance_)?method$/.test(name))
    w.out.mention("reference", target, named, id.start + 1, w.context.owner);
  return undefined;
}

/** `map(&:total)` calls that method of each item. */
function readBlockArgument(w: Walker, argument: SyntaxNode, taker: Taker): void {
  const [given] = argument.children;
  if (given?.type !== "simple_symbol") passBlock(w, argument, taker);
  else if (taker.use !== undefined && /^:\w/.test(w.text(given))) {
    const target: Expr = { is: "member", of: handedBy(taker.use), name: methodName(w.text(given).slice(1)) };
    addCall(w, target, { start: given.start + 1, end: given.end });
  }
}

/** Some calls change what the names in the code after them mean. */
function noteChange(w: Walker, { name, object }: Taker, first: SyntaxNode | undefined, value: Expr = UNKNOWN): void {
  if (name === "instance_variable_set") w.out.writeMember(w.literal(first) ?? "");
  else if (name === "using" && !object) openRefinements(w, value);
  else if (name === "extend" && !object && w.context.method)
    w.context = { ...w.context, methods: w.withSelf(perhaps(w.context.self)).methods };
}

function call(w: Walker, node: SyntaxNode): Expr {
  if (factoryOf(w, node)) return anonymousClass(w, node);
  const id = child(node, "method");
  const name = w.text(id);
  const object = child(node, "receiver");
  const nodes = child(node, "arguments")?.children ?? [];
  if (readRequire(w, node, name, nodes)) return UNKNOWN;
  const isOnSelf = !object || object.type === "self";
  // The project may have its own version of any macro, so that is still a call.
  if (id && isOnSelf && readMacro(w, node, name, nodes)) return addCall(w, targetOf(w, id, undefined), id);
  const receiver = object && w.visit(object);
  if (receiver && name === "class") return { is: "class-of", of: receiver };
  if (object && readMixinFromOutside(w, object, name, nodes)) return UNKNOWN;
  if (isOnSelf) noteComputedMembers(w, name, nodes);
  const args = w.within((!object && declareGenerated(w, node, name, nodes)) || {}, () => readArguments(w, nodes));
  // `action.(1)` is short for `action.call(1)`.
  const target: Expr = id
    ? targetOf(w, id, receiver)
    : { is: "member", of: receiver ?? UNKNOWN, name: methodName("call") };
  const result = addCall(w, target, id ?? { start: object?.end ?? node.start, end: 0 }, args, id ? name : "call");
  const taker: Taker = { name, object, receiver, use: result.use };
  noteChange(w, taker, nodes[0], args[0]?.value);
  const sent = readNamedMethod(w, taker, nodes[0], args);
  const [block, passed] = [child(node, "block"), nodes.find(({ type }) => type === "block_argument")];
  if (passed) readBlockArgument(w, passed, taker);
  if (block) {
    const held = receiver ? yielded(w, block, name, receiver, result.use) : [];
    (w.out.facts.uses[result.use] as Use).block = readBlock(w, block, taker, held);
  }
  return receiver && name === "freeze" ? receiver : (sent ?? result);
}

export const callHandlers: Handlers = {
  call,
  identifier: readWord,
  super: (w, node) => addCall(w, superTarget(w), node),
  self: (w) => w.context.self,
  lambda: (w, node) => forTracing({ is: "declaration", declaration: readBlock(w, node, { name: "lambda" }) }),
};
