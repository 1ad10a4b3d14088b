import { groundedIn } from "../model/grounding.ts";
import type { ReviewEvent } from "../model/review.ts";
import type { Decisions } from "./decisions.ts";
import type { Unjudged } from "./items.ts";

const LOST = " This is no longer found; it may have been renamed.";

/**
 * The decisions whose claim or fact went with a change to its code. Each waits in the queue, so that it can be made
 * again under the new name, until it is answered with any decision.
 */
export function orphanItems(decisions: Decisions, found: ReadonlySet<string>): Unjudged[] {
  const isOutdated = (event: ReviewEvent): boolean =>
    event.id.startsWith("f-")
      ? decisions.hashOf(event) !== event.hash
      : !event.subjects.every((id) => decisions.knows(id));
  return decisions.standing
    .filter((event) => !found.has(event.id) && !event.text.endsWith(LOST) && isOutdated(event))
    .map(({ id, text, subjects }) => ({
      id,
      key: id,
      kind: "decision",
      text: text + LOST,
      subjects,
      evidence: [],
      grounding: groundedIn("declared", "review/decision@v1"),
      needsDecision: true,
    }));
}
