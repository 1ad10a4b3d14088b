import type { SymbolListing } from "../contract/facts.ts";
import type { SignatureText } from "./source-code.ts";
import { hashNodes, type SyntaxNode } from "./syntax.ts";
import { TreeWalker } from "./tree-walker.ts";

/** A walker for languages in which one node spans a whole declaration, and splits into a head and a body. */
export abstract class ListingWalker<Context extends { owner?: number }> extends TreeWalker<Context> {
  protected abstract docOf(whole: SyntaxNode): string | undefined;

  protected abstract isPublic(whole: SyntaxNode): boolean;

  listing(
    id: SyntaxNode,
    whole: SyntaxNode,
    signature: SignatureText,
    parts: { head: (SyntaxNode | undefined)[]; body: (SyntaxNode | undefined)[] },
  ): SymbolListing {
    return {
      parent: this.context.owner,
      ...this.out.linesOf(id.start, whole),
      ...signature,
      doc: this.docOf(whole),
      exported: this.isPublic(whole),
      signatureHash: hashNodes(this.code, parts.head),
      bodyHash: hashNodes(this.code, parts.body),
    };
  }
}

/**
 * Changes which nodes a listing's `bodyHash` covers. Stored review decisions are bound to the earlier hash, so that is
 * kept as `wholeHash`.
 */
export function withBody(code: string, listing: SymbolListing, body: (SyntaxNode | undefined)[]): SymbolListing {
  const bodyHash = hashNodes(code, body);
  return bodyHash === listing.bodyHash ? listing : { ...listing, bodyHash, wholeHash: listing.bodyHash };
}
