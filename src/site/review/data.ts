import type { Claim } from "../../model/claims.ts";
import { groupBy } from "../../model/collections.ts";
import { keyOf, type Reviewable, type ReviewItem, type ReviewStatus } from "../../model/review.ts";
import type { Passage } from "../../views/narration/schema.ts";
import { atlas } from "../data/atlas.ts";

const { claims = [], review } = atlas.knowledge ?? {};

const claimsByFile = groupBy(claims, ({ file }) => file);
const touched = new Map(review?.items.filter(({ events }) => events.length > 0).map((item) => [item.key, item]));

const passages = new Map(atlas.narration?.passages.map((passage) => [`${passage.about} ${passage.subject}`, passage]));

export const passageOn = (about: Passage["about"], subject: string): Passage | undefined =>
  passages.get(`${about} ${subject}`);

export const claimsIn = (path: string): Claim[] => claimsByFile.get(path) ?? [];

/** What people have said of a claim or fact, if anything. */
export const reviewOf = (fact: Reviewable): ReviewItem | undefined =>
  touched.size > 0 ? touched.get(keyOf(fact)) : undefined;

export const STATUSES: Record<ReviewStatus, { label: string; look: string }> = {
  stale: { label: "stale", look: "tag warn" },
  pending: { label: "needs approval", look: "tag" },
  deferred: { label: "deferred", look: "tag" },
  approved: { label: "approved", look: "tag good" },
  rejected: { label: "rejected", look: "tag warn rejected" },
  usable: { label: "usable", look: "tag" },
};
