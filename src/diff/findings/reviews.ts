import { indexed } from "../../graph/indexed.ts";
import { unique } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { REVIEWS_FILE, type ReviewEvent } from "../../model/review.ts";
import { claimsAbout } from "../../review/claims/mine.ts";
import { Decisions } from "../../review/decisions.ts";
import { claimItem, factItems } from "../../review/items.ts";
import type { FindingDraft } from "../finding-draft.ts";

const NOUNS = { approve: "approval", reject: "rejection", defer: "deferral", comment: "comment" };

/** The standing decisions that hold for a graph. A model's claims are not mined here, so only their code is compared. */
function holding(
  graph: Graph,
  events: ReviewEvent[],
): { holds: Set<ReviewEvent>; places: Map<string, { file: string; line: number }> } {
  const decisions = new Decisions(graph, events);
  const { standing } = decisions;
  const subjects = unique(standing.flatMap((event) => (event.id.startsWith("f-") ? [] : event.subjects)));
  const claims = subjects.flatMap((id) => claimsAbout(graph, id));
  const facts = standing.some(({ id }) => id.startsWith("f-")) ? factItems(decisions.reviewed()) : [];
  const items = new Map(
    [...claims.map(claimItem), ...facts].map((item) => decisions.asDecided(item)).map((item) => [item.id, item]),
  );
  return {
    holds: new Set(standing.filter((event) => decisions.hashOf(items.get(event.id) ?? event) === event.hash)),
    places: new Map(
      standing.flatMap(({ id, subjects: [subject = ""] }) => {
        const place = indexed(graph).symbol(subject) ?? items.get(id)?.evidence[0];
        return place ? [[id, { file: place.file, line: place.line }]] : [];
      }),
    ),
  };
}

/** Decisions that the change outdates. One on code that is now gone has no line to be reported at, and shows in the queue alone. */
export function staleReviews(base: Graph, head: Graph, events: ReviewEvent[], inBase: ReviewEvent[]): FindingDraft[] {
  if (events.length === 0) return [];
  const [before, after] = [holding(base, events), holding(head, events)];
  const known = new Set(inBase.map(({ id, at }) => `${id} ${at}`));
  return new Decisions(head, events).standing.flatMap((event) => {
    const { id, action, text, at } = event;
    const place = after.places.get(id);
    const isNews = before.holds.has(event) || !known.has(`${id} ${at}`);
    if (!place || after.holds.has(event) || !isNews) return [];
    const message = `The ${NOUNS[action]} of \`${id}\` in ${REVIEWS_FILE} is stale, since what it judged has changed: ${text}`;
    return { rule: "stale-review", ...place, message, identity: `${id} ${at}` };
  });
}
