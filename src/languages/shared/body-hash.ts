import type { Listing } from "../contract/facts.ts";
import { hashNodes, type SyntaxNode } from "./syntax.ts";

/**
 * Narrows or widens what a listing's `bodyHash` covers. Review decisions are bound to the hash that it had, which is
 * kept as `wholeHash`.
 */
export function withBody(code: string, listing: Listing, body: (SyntaxNode | undefined)[]): Listing {
  const bodyHash = hashNodes(code, body);
  return bodyHash === listing.bodyHash ? listing : { ...listing, bodyHash, wholeHash: listing.bodyHash };
}
