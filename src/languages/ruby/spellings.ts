import { MOST_ITEMS } from "../contract/facts.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import type { Walker } from "./walker.ts";

// Methods are often made in a loop over names that are written out. Those names are known without running it.

const isKnown = (names: (string | undefined)[]): names is string[] => names.every((name) => name !== undefined);

/** The names in a list, or a hash's keys, that is written out here or given to a constant above. */
export function namesIn(w: Walker, node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "constant") return w.nameLists.get(w.text(node));
  if (node?.type === "call" && /^(freeze|keys)$/.test(w.text(child(node, "method"))))
    return namesIn(w, child(node, "receiver"));
  if (!node || !/^((string_|symbol_)?array|hash)$/.test(node.type) || node.children.length > MOST_ITEMS)
    return undefined;
  const names = node.children.map((item) => w.literal(item.type === "pair" ? child(item, "key") : item));
  return isKnown(names) ? names : undefined;
}

function spelt(w: Walker, node: SyntaxNode | undefined, variable: string, value: string): string | undefined {
  if (node?.type === "identifier") return w.text(node) === variable ? value : undefined;
  if (node?.type === "string_content") return w.text(node);
  if (node?.type === "call" && /^to_(s|sym)$/.test(w.text(child(node, "method"))))
    return spelt(w, child(node, "receiver"), variable, value);
  if (!node || !/^(string|delimited_symbol|interpolation)$/.test(node.type)) return undefined;
  const pieces = node.children.map((piece) => spelt(w, piece, variable, value));
  return isKnown(pieces) ? pieces.join("") : undefined;
}

/** Every name that an argument gives, in all turns of the loop around it. Nothing where they are not known. */
export function spellingsOf(w: Walker, node: SyntaxNode | undefined): string[] | undefined {
  const [literal, { loop }] = [w.literal(node), w.context];
  if (literal !== undefined) return [literal];
  if (node?.type === "splat_argument") return namesIn(w, node.children[0]);
  const names = loop?.names.map((value) => spelt(w, node, loop.variable, value));
  return names && isKnown(names) ? names : undefined;
}
