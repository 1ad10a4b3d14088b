import type { ObjectProperty } from "oxc-parser";
import { Fingerprint } from "../shared/fingerprint.ts";
import { isCode, keyName } from "./walker.ts";

/** Where a node stands, and how a literal or a shorthand is spelt, are a formatter's business. */
const LAYOUT_KEYS = new Set(["start", "end", "raw", "shorthand"]);

class Hash extends Fingerprint {
  /** Leaves out the methods of object literals, which are symbols with hashes of their own. */
  skipsMethods = false;
  skipped: ReadonlySet<unknown> | undefined;
}

function add(hash: Hash, value: unknown): void {
  if (typeof value !== "object" || value instanceof RegExp) hash.add(String(value));
  else if (Array.isArray(value)) {
    for (const item of value) if (!hash.skipped?.has(item)) add(hash, item);
    hash.add("]");
  } else if (value) addNode(hash, value as Record<string, unknown>);
}

function addNode(hash: Hash, node: Record<string, unknown>): void {
  if (node.type === "EmptyStatement") return;
  if (node.type === "JSXText") {
    const words = String(node.value).trim().replace(/\s+/g, " ");
    if (words) hash.add(words);
    return;
  }
  if (node.type === "Property" && !node.computed) {
    const { key, value, kind } = node as unknown as ObjectProperty;
    if (hash.skipsMethods && isCode(value)) return;
    // Quotes around a key are optional.
    for (const part of [kind, keyName(key, false), value]) add(hash, part);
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
  const hash = new Hash();
  for (const part of parts) add(hash, part ?? "");
  return hash.digest();
}

/** The same, less some items of its lists. */
export function hashWithout(part: unknown, skipped: ReadonlySet<unknown>): string {
  const hash = new Hash();
  hash.skipped = skipped;
  add(hash, part);
  return hash.digest();
}

/** The same for module-level code, whose object literals' methods are hashed as symbols. */
export function hashData(part: unknown): string {
  const hash = new Hash();
  hash.skipsMethods = true;
  add(hash, part ?? "");
  return hash.digest();
}
