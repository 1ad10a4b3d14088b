import { UserError } from "../model/errors.ts";
import { REVIEWS_FILE, REVIEWS_VERSION, type ReviewEvent, reviewEventSchema } from "../model/review.ts";

const LEFT_ALONE = "archatlas has not changed the file.";

function parseEvent(written: string, line: number): ReviewEvent {
  const refuse = (cause: string, fix: string): never => {
    throw new UserError({ at: { file: REVIEWS_FILE, line }, cause, fix: `${fix} ${LEFT_ALONE}` });
  };
  if (/^(<{7}|={7}|>{7}|\|{7})/.test(written))
    refuse(
      "this is a marker of a merge conflict",
      "Delete the marker lines and keep both sides; their order doesn't matter.",
    );
  let data: unknown;
  try {
    data = JSON.parse(written);
  } catch {
    refuse(
      "this line is damaged: it is not one whole JSON object",
      "Restore it from git, or delete it and decide again.",
    );
  }
  const parsed = reviewEventSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { version } = Object(data) as { version?: unknown };
  if (typeof version === "number" && version > REVIEWS_VERSION)
    refuse(
      `this decision has version ${version}, and this archatlas reads version ${REVIEWS_VERSION}`,
      "Upgrade archatlas.",
    );
  const [issue] = parsed.error.issues;
  return refuse(
    `this line is damaged (${issue?.path.join(".") || "its content"}: ${issue?.message})`,
    "Restore it from git, or delete it and decide again.",
  );
}

/** The events of a reviews file, oldest first. A line that a merge repeated counts once. */
export function parseReviews(text: string): ReviewEvent[] {
  const events = new Map<string, ReviewEvent>();
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const event = parseEvent(line, index + 1);
    events.set(JSON.stringify(event), event);
  }
  return [...events]
    .sort(([a, first], [b, second]) => Date.parse(first.at) - Date.parse(second.at) || (a < b ? -1 : 1))
    .map(([, event]) => event);
}
