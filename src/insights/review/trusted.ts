import type { Claim } from "../../model/claims.ts";
import { once } from "../../model/collections.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import { isTrusted } from "../../model/review.ts";
import { claimMiner } from "../claims/mine.ts";
import type { Decisions } from "./decisions.ts";
import { claimItem } from "./items.ts";

export type TrustedClaim = Claim & { approved: boolean };

/** A symbol's claims that an agent may be handed: never one that is rejected, stale or awaiting approval. */
export function trustedClaims(graph: Graph, decisions: Decisions): (symbol: SymbolRecord) => TrustedClaim[] {
  const mine = once(() => claimMiner(graph));
  return (symbol) =>
    mine()(symbol).flatMap((claim) => {
      const status = decisions.statusOf(claimItem(claim));
      return isTrusted(status) ? { ...claim, approved: status === "approved" } : [];
    });
}
