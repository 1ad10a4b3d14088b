import { createHash } from "node:crypto";
import type { Claim } from "../../model/claims.ts";
import type { SymbolRecord } from "../../model/graph.ts";

export const shortHash = (...parts: string[]): string =>
  createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 12);

export const claimId = (subject: string, kind: Claim["kind"], about = ""): string =>
  `c-${shortHash(subject, kind, about)}`;

/** `about` tells apart a symbol's claims of one kind. It must be made of names alone. */
export function claimOn(
  { id: subject, file }: SymbolRecord,
  about: string,
  parts: Pick<Claim, "kind" | "text" | "evidence" | "tier" | "grounding" | "dispute">,
): Claim {
  return { id: claimId(subject, parts.kind, about), subject, file, about: about || undefined, ...parts };
}
