import { Fingerprint } from "../shared/fingerprint.ts";

/** Where a node stands, and how a literal or a shorthand is spelt, are a formatter's business. */
const LAYOUT_KEYS = new Set(["start", "end", "raw", "shorthand"]);

function add(hash: Fingerprint, value: unknown): void {
  if (typeof value !== "object" || value instanceof RegExp) hash.add(String(value));
  else if (Array.isArray(value)) {
    for (const item of value) add(hash, item);
    hash.add("]");
  } else if (value) addNode(hash, value as Record<string, unknown>);
}

function addNode(hash: Fingerprint, node: Record<string, unknown>): void {
  if (node.type === "EmptyStatement") return;
  if (node.type === "JSXText") {
    const words = String(node.value).trim().replace(/\s+/g, " ");
    if (words) hash.add(words);
    return;
  }
  for (const key in node) {
    const value = node[key];
    const absent = value === null || value === undefined || (value === false && key !== "value");
    if (absent || LAYOUT_KEYS.has(key)) continue;
    if (value === true) hash.add(key);
    add(hash, value);
  }
  hash.add(")");
}

/** A hash of syntax that ignores layout and comments. */
export function hashSyntax(...parts: unknown[]): string {
  const hash = new Fingerprint();
  for (const part of parts) add(hash, part ?? "");
  return hash.digest();
}
