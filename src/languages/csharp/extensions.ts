import type { Declaration } from "../contract/facts.ts";
import { extensionName } from "../contract/overloading.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { bindParameters, bindTypeParameters, type ReadParameter, readParameters, typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

/** Offers a member as one of the type that it extends: in its namespace, and wherever its class is opened. */
export function offerAsExtension(
  w: Walker,
  index: number,
  receiver: ReadParameter,
  changes: Partial<Declaration>,
): void {
  const { prefix, type = 0 } = w.context;
  const { name, sealed, parameterKey = [], typeParameters, type: gives } = w.out.declarationAt(index);
  const declaration = w.out.declare({
    name,
    kind: "method",
    sealed,
    parameterKey,
    typeParameters,
    type: gives,
    standsFor: index,
    receiverType: receiver.type,
    ...changes,
  });
  w.out.bind(w.out.facts.exports, { name: prefix + extensionName(name), declaration });
  w.out.bind(w.out.declarationAt(type).statics ?? 0, { name: extensionName(name), declaration });
}

/** The parser is given such a block as a class. */
export const isExtensionBlock = (w: Walker, node: SyntaxNode): boolean =>
  w.context.type !== undefined && w.code.startsWith("extension", node.start);

/** The members of `extension(Type name) { … }` belong to the class around it. */
export function walkExtensionBlock(w: Walker, node: SyntaxNode): void {
  w.within({ scope: w.out.scope("block", w.context.scope) }, () => {
    const typeParameters = bindTypeParameters(w, node) ?? [];
    const named = readParameters(w, childOfType(node, "parameter_list"));
    bindParameters(w, named);
    const bare = childOfType(node, "base_list")?.children[0];
    const receiver = named[0] ?? { node, name: "", written: w.text(bare), type: typeOf(w, bare) };
    w.within({ extension: { receiver, typeParameters } }, () => {
      for (const each of child(node, "body")?.children ?? []) w.visit(each);
    });
  });
}
