import type { Implementation } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, childOfType, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { conditionOf } from "./conditions.ts";
import { consumingMethods } from "./derives.ts";
import { bindSelf, type MemberBlock, readMember } from "./items.ts";
import { bindTypeParameters, borrowOf, typeOf } from "./types.ts";
import { type Handlers, inTypes, type Walker } from "./walker.ts";

/** The bare name in a type: `Cart` in `&'a shop::Cart<T>`. */
function bareName(w: Walker, node: SyntaxNode | undefined): string {
  const inner = child(node, "name") ?? child(node, "type") ?? child(node, "trait");
  return inner ? bareName(w, inner) : w.identifier(node).replace(/[^\p{L}\p{N}_]+/gu, "") || "unit";
}

/** The name of what a smart pointer holds: `T` in `Box<T>`. */
function pointeeName(w: Walker, node: SyntaxNode | undefined): string {
  const name = bareName(w, node);
  const [held] = child(node, "type_arguments")?.children ?? [];
  return held && /^(Box|Rc|Arc|Pin)$/.test(name) ? pointeeName(w, held) : name;
}

/** The traits that a block demands of its type parameters. */
const boundNames = (w: Walker, block: SyntaxNode): string[] =>
  [child(block, "type_parameters"), childOfType(block, "where_clause")]
    .flatMap((list) => list?.children ?? [])
    .flatMap((each) => child(each, "bounds")?.children ?? [])
    .map((bound) => bareName(w, bound));

function implement(w: Walker, node: SyntaxNode): void {
  const [written, promised, body] = [child(node, "type"), child(node, "trait"), child(node, "body")];
  const { attributes } = w.context;
  const isConditional = conditionOf(w) !== undefined;
  w.within({ scope: w.out.scope("block", w.context.items) }, () => {
    const parameters = bindTypeParameters(w, node);
    const isParameter = (name: string): boolean => parameters.some((each) => each.is === "name" && each.name === name);
    const [type, trait] = [typeOf(w, written), promised && typeOf(w, promised)];
    const qualifier = bareName(w, written);
    const tag = promised && bareName(w, promised);
    const demandsOwnTrait = tag && boundNames(w, node).includes(tag);
    // `impl Cache<u8>` gives nothing to a cache of anything else.
    const typeArguments = child(written, "type_arguments")?.children ?? [];
    const isForSome = typeArguments.some((each) => each.type !== "lifetime" && !isParameter(w.text(each)));
    bindSelf(w, type);
    const block: Implementation = {
      type: type.is === "named" && !isParameter(qualifier) ? inTypes(type.name) : UNKNOWN,
      trait: trait && (trait.is === "named" ? inTypes(trait.name) : UNKNOWN),
      line: w.out.lines.line(node.start),
      members: [],
      blanket: isParameter(pointeeName(w, written)) ? (demandsOwnTrait ? "forwarding" : "bounded") : undefined,
      borrowed: borrowOf(written),
    };
    // The trait is in scope in the block, however it is named.
    if (block.trait) w.out.bind(w.context.scope, { name: "_", space: "type", alias: true, value: block.trait });
    // `impl !Send for T` promises the opposite.
    if (!node.tokens.includes("!")) w.out.facts.implementations?.push(block);
    const holder: MemberBlock = {
      listing: tag ? { qualifier, tag, exported: true } : { qualifier },
      mayBeAbsent: isConditional || isForSome,
      isSelfPlain: !block.borrowed && pointeeName(w, written) === qualifier,
      bind: (binding) => block.members.push(binding),
    };
    w.each(body?.children ?? [], (each) => readMember(w, each, holder));
    // The block is no symbol, so a change to its head shows in its members.
    const head = hashNodes(w.code, [...attributes, ...node.children.filter((each) => each !== body)]);
    for (const { declaration } of block.members) {
      const listed = w.out.facts.declarations[declaration ?? -1]?.listing;
      if (listed) listed.bodyHash += head;
    }
    if (tag) block.members.push(...consumingMethods(tag, block.members));
  });
}

export const implementationHandlers: Handlers = { impl_item: implement };
