import { z } from "zod";
import { type Claim, claimKindSchema, spanSchema } from "./claims.ts";
import { type Edge, edgeKindSchema } from "./graph.ts";
import { groundingSchema } from "./grounding.ts";
import { type Entity, entityKindSchema, type Relation, relationKindSchema } from "./services.ts";

export const REVIEWS_FILE = "archatlas.reviews.jsonl";
export const REVIEWS_VERSION = 1;

export const actionSchema = z.enum(["approve", "reject", "defer", "comment"]);
export type ReviewAction = z.infer<typeof actionSchema>;

/** One line of the reviews file. It says enough to be read after what it judged is gone. */
export const reviewEventSchema = z.object({
  version: z.literal(REVIEWS_VERSION),
  /** Events apply in this order, wherever a merge has put their lines. */
  at: z.iso.datetime({ offset: true }),
  action: actionSchema,
  id: z.string(),
  /** What was judged, in words. */
  text: z.string(),
  why: z.string(),
  by: z.string().optional(),
  /** The symbols and files whose code was judged. */
  subjects: z.array(z.string()),
  /** A hash of `text` and of that code, less its layout and comments. */
  hash: z.string(),
});
export type ReviewEvent = z.infer<typeof reviewEventSchema>;

/** `usable` needs no decision; `pending` awaits one; `stale` had one, on code that has since changed. */
export const statusSchema = z.enum(["stale", "pending", "deferred", "approved", "rejected", "usable"]);
export type ReviewStatus = z.infer<typeof statusSchema>;

export const REVIEW_STATUSES: readonly ReviewStatus[] = statusSchema.options;

export const REVIEW_KINDS: readonly string[] = [
  "claim",
  "decision",
  ...[claimKindSchema, entityKindSchema, relationKindSchema, edgeKindSchema].flatMap(({ options }) => options),
];

/** A claim or an inferred fact, as a reviewer meets it. */
export const reviewItemSchema = z.object({
  id: z.string(),
  /** The id under which it was decided, where its code has another id since. */
  formerId: z.string().optional(),
  /** See `keyOf`. */
  key: z.string(),
  /** `claim`, or the kind of an entity, a relation or an edge. */
  kind: z.string(),
  claimKind: claimKindSchema.optional(),
  /** Plain text, with names between backticks. */
  text: z.string(),
  subjects: z.array(z.string()),
  evidence: z.array(spanSchema),
  /** How many more places say the same. */
  omittedEvidence: z.int().positive().optional(),
  dispute: z.string().optional(),
  grounding: groundingSchema,
  status: statusSchema,
  /** Oldest first. */
  events: z.array(reviewEventSchema.pick({ action: true, why: true, by: true })),
});
export type ReviewItem = z.infer<typeof reviewItemSchema>;

export type Reviewable =
  Pick<Claim, "id" | "subject"> | Pick<Entity, "id"> | Pick<Relation | Edge, "kind" | "from" | "to">;

/** What tells a claim or fact from every other: its id, or an edge's kind and ends. */
export const keyOf = (fact: Reviewable): string => ("id" in fact ? fact.id : `${fact.kind} ${fact.from} ${fact.to}`);

/** Whether an agent may be handed a claim. */
export const isTrusted = (status: ReviewStatus): boolean => status === "usable" || status === "approved";
