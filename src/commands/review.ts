import { resolve } from "node:path";
import { closest, distance } from "fastest-levenshtein";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { type GroundingFilter, passesFilter, stamped } from "../model/grounding.ts";
import {
  REVIEWS_VERSION,
  type ReviewAction,
  type ReviewEvent,
  type ReviewItem,
  type ReviewStatus,
} from "../model/review.ts";
import { type Gap, gapsOf } from "../model/warnings.ts";
import { type Analysis, analyzeGraph, type GraphOptions, graphWithSourcesOf } from "../pipeline/graph.ts";
import { storedModelClaims } from "../pipeline/narrate.ts";
import { appendReviews, readReviews } from "../pipeline/reviews-file.ts";
import { mineClaims } from "../review/claims/mine.ts";
import { Decisions } from "../review/decisions.ts";
import { reviewItems } from "../review/queue.ts";
import { userNameAt } from "../snapshot/git.ts";
import { openListing } from "../snapshot/snapshot.ts";

export interface ReviewOptions extends GraphOptions, GroundingFilter {
  /** `claim`, a kind of claim, or a kind of entity, relation or edge. */
  kind?: string;
  /** By default what awaits a decision: `pending` and `stale`. */
  status?: ReviewStatus[];
  /** Only what its sources disagree on. */
  disputed?: boolean;
  /** Called with the gaps in the analysis, where a claim or a fact could be missing. */
  onGaps?: (gaps: Gap[]) => void;
}

async function openReview(
  options: GraphOptions,
): Promise<{ analysis: Analysis; decisions: Decisions; items: ReviewItem[] }> {
  // A damaged file is worth hearing of before the analysis, and not after it.
  const events = readReviews(openListing(resolve(options.dir ?? "."), options.commit));
  const analysis = await analyzeGraph(options);
  const { graph, listing } = analysis;
  const decisions = new Decisions(graph, events);
  const claims = [...mineClaims(graph), ...storedModelClaims(graphWithSourcesOf(analysis), options)];
  const items = reviewItems(claims, decisions).map((item) => stamped(item, listing.commit));
  return { analysis, decisions, items };
}

/** Claims and inferred facts, the most urgent first. */
export async function reviewQueue(options: ReviewOptions = {}): Promise<ReviewItem[]> {
  const { kind, status = ["pending", "stale"], disputed } = options;
  const { analysis, items } = await openReview(options);
  options.onGaps?.(gapsOf(analysis.graph));
  return items.filter(
    (item) =>
      status.includes(item.status) &&
      (!kind || kind === item.kind || kind === item.claimKind) &&
      (!disputed || item.dispute) &&
      passesFilter(item.grounding, options),
  );
}

export interface LoggedEvent extends ReviewEvent {
  /** The present status of the claim or fact that the event is about. */
  status: ReviewStatus | "gone";
}

/** Every decision and comment, oldest first. */
export async function reviewLog(options: GraphOptions & { ids?: string[] } = {}): Promise<LoggedEvent[]> {
  const { decisions, items } = await openReview(options);
  const statuses = new Map(
    items.flatMap(
      ({ id, formerId = id, status }) =>
        [
          [formerId, status],
          [id, status],
        ] as const,
    ),
  );
  const wanted = new Set(options.ids?.flatMap((name) => [name, items.find(({ key }) => key === name)?.id]));
  return decisions.events
    .filter(({ id }) => wanted.size === 0 || wanted.has(id))
    .map((event) => ({ ...event, status: statuses.get(event.id) ?? "gone" }));
}

export interface DecideOptions extends Omit<GraphOptions, "commit"> {
  action: ReviewAction;
  /** Ids of claims and facts. An entity's own id does too. */
  ids: string[];
  why: string;
}

function itemNamed(items: ReviewItem[], name: string): ReviewItem {
  const found = items.find(({ id, key }) => id === name || key === name);
  if (found) return found;
  const nearest =
    items.length > 0
      ? closest(
          name,
          items.map(({ id }) => id),
        )
      : "";
  throw new UserError({
    cause: `no claim or inferred fact has the id "${name}", so nothing was recorded`,
    fix:
      nearest && distance(name, nearest) <= 2
        ? `Did you mean "${nearest}"?`
        : '"archatlas review pending" lists the ids.',
  });
}

/** Records one decision on each of some items, or on none if any id is unknown. */
export async function decide(options: DecideOptions): Promise<{ events: ReviewEvent[]; files: string[] }> {
  const { action, ids } = options;
  const why = options.why.trim();
  if (!why)
    throw new UserError({
      cause: "a decision needs a reason",
      fix: 'Give one, as in --why "checked against the code".',
    });
  const { analysis, decisions, items } = await openReview({ ...options, commit: undefined });
  // Another machine's clock may be ahead of this one, and a later decision must still come later.
  const at = new Date(Math.max(Date.now(), Date.parse(decisions.events.at(-1)?.at ?? "1970") + 1)).toISOString();
  const by = userNameAt(analysis.root);
  const events = unique(ids.map((name) => itemNamed(items, name))).map((item): ReviewEvent => {
    const { id, text, subjects } = item;
    return { version: REVIEWS_VERSION, at, action, id, text, why, by, subjects, hash: decisions.hashOf(item) };
  });
  return { events, files: appendReviews(analysis.root, analysis.listing, events) };
}
