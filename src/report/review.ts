import { formatCount } from "../analysis/wording.ts";
import { QUALITY_LABELS } from "../model/grounding.ts";
import type { ReviewEvent, ReviewItem } from "../model/review.ts";
import { printable } from "./escape.ts";

const said = ({ action, why, by }: Pick<ReviewEvent, "action" | "why" | "by">): string =>
  `${action}${by ? ` by ${by}` : ""}: ${why}`;

function itemLines({
  id,
  status,
  kind,
  claimKind,
  text,
  evidence,
  omittedEvidence,
  dispute,
  grounding,
  events,
}: ReviewItem): string[] {
  const { quality, source, evidence: found } = grounding;
  const how = [...found.extractors, ...(found.fallbacksApplied ?? [])].join(", ");
  return [
    `${id}  ${status}  ${claimKind ? `${claimKind} claim` : kind}  ${QUALITY_LABELS[quality]} (${source}: ${how})`,
    `  ${text}`,
    ...(dispute ? [`  Disputed: ${dispute}`] : []),
    ...(evidence.length > 0
      ? [
          `  at ${evidence.map(({ file, line }) => `${file}:${line}`).join(", ")}${omittedEvidence ? ` and ${formatCount(omittedEvidence)} more` : ""}`,
        ]
      : []),
    ...events.map((event) => `  ${said(event)}`),
  ];
}

/** The first items of a queue, for a terminal. */
export function formatQueue(items: ReviewItem[], limit: number): string {
  if (items.length === 0) return "Nothing of that kind awaits review.";
  const cut =
    items.length > limit
      ? `The first ${formatCount(limit)} of ${formatCount(items.length)}; narrow them, or raise --limit. `
      : "";
  const closing = `${cut}Decide with: archatlas review approve|reject|defer|comment ID --why TEXT`;
  return [...items.slice(0, limit).flatMap(itemLines), "", closing].map(printable).join("\n");
}

export function formatLog(events: (ReviewEvent & { status: string })[]): string {
  const lines = events.flatMap((event) => [
    `${event.at}  ${event.id}  now ${event.status}`,
    `  ${event.text}`,
    `  ${said(event)}`,
  ]);
  return lines.map(printable).join("\n") || "Nobody has recorded a decision.";
}
