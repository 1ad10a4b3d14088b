import type { WrittenName } from "../../model/linked.ts";
import { child, type SyntaxNode, type SyntaxTree } from "../shared/syntax.ts";
import { lastName, plainString, type Walker } from "./walker.ts";

/** A dotted path or a file's name: `shop.cart.Cart`, `shop.wsgi:application`, `shop/cart.html`. */
const PATH = /^[\p{L}_][\p{L}\d_-]*([./][\p{L}\d_-]+)*\.[\p{L}\d_-]+(:\w+)?$|^\w+:\w+$/u;
/** An application or a plugin may be a top-level package, whose name has no dot. */
const LIST_OF_PACKAGES = /^(\w*_APPS|pytest_plugins)\b/;
const LONGEST = 200;

/** The name that a node gives to the part of it that a string stands in. */
function labelOf(w: Walker, node: SyntaxNode, part: SyntaxNode): string | undefined {
  const [first] = node.children;
  if (part === first) return undefined;
  switch (node.type) {
    case "assignment":
    case "augmented_assignment":
      return first?.type === "subscript" ? w.text(first.children[0]) : lastName(w, first);
    case "keyword_argument":
      return w.text(first);
    case "pair":
      return plainString(w, first);
    case "call":
      return `${first && first.end - first.start < LONGEST ? w.text(first).replace(/\s/g, "") : lastName(w, first)}()`;
    case "default_parameter":
    case "typed_default_parameter":
      return w.text(child(node, "name"));
    default:
      return undefined;
  }
}

/** What a string is assigned to, passed to or listed under. A call has `()` after its name. */
function labelsAround(w: Walker, ancestors: SyntaxNode[], depth: number): string[] {
  const labels: string[] = [];
  for (let at = depth - 1; at >= 0 && ancestors[at]?.type !== "block"; at--) {
    const label = labelOf(w, ancestors[at] as SyntaxNode, ancestors[at + 1] as SyntaxNode);
    if (label) labels.unshift(label);
  }
  return labels;
}

/** The strings that may name a module, a symbol or a template. A dictionary's key is of the kind `key`. */
export function writtenNamesIn(w: Walker, { nodes, depths }: SyntaxTree): WrittenName[] {
  const names: WrittenName[] = [];
  const ancestors: SyntaxNode[] = [];
  const listsPackages = /_APPS|pytest_plugins/.test(w.code);
  nodes.forEach((node, at) => {
    const depth = depths[at] as number;
    ancestors[depth] = node;
    const name = node.type === "string" && node.end - node.start < LONGEST ? plainString(w, node) : undefined;
    const parent = ancestors[depth - 1];
    if (!name || parent?.type === "concatenated_string") return;
    const isPath = PATH.test(name);
    if (!isPath && !(listsPackages && /^\w+$/.test(name))) return;
    const within = labelsAround(w, ancestors, depth);
    if (!isPath && !(within.length === 1 && LIST_OF_PACKAGES.test(within[0] as string))) return;
    const kind = parent?.type === "pair" && parent.children[0] === node ? "key" : "string";
    names.push({ kind, name, line: w.out.lines.line(node.start), within });
  });
  return names;
}
