import type { Claim } from "../model/claims.ts";
import { groupBy, memoize, once } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import type { ReviewStatus } from "../model/review.ts";
import { claimsAbout } from "./claims/mine.ts";
import type { Decisions } from "./decisions.ts";
import { claimItem } from "./items.ts";

export type JudgedClaim = Claim & { status: ReviewStatus };

/** Gives a symbol's claims, each with where it stands, without mining those of the rest. */
export function judgedClaims(
  graph: Graph,
  decisions: Decisions,
  fromModel: () => Claim[],
): (id: string) => JudgedClaim[] {
  const added = once(() => groupBy(fromModel(), ({ subject }) => subject));
  return memoize((id) =>
    [...claimsAbout(graph, id), ...(added().get(id) ?? [])].map((claim) => ({
      ...claim,
      status: decisions.statusOf(claimItem(claim)),
    })),
  );
}
