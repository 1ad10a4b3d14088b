import { UserError } from "../model/errors.ts";
import { REVIEWS_FILE, REVIEWS_VERSION, type ReviewEvent, reviewEventSchema } from "../model/review.ts";

const LEFT_ALONE = "archatlas has not changed the file.";

const RESTORE = "Mend the line, or restore it from git.";

function parseEvent(written: string, line: number, lostBytes: boolean): ReviewEvent {
  const refuse = (cause: string, fix: string): never => {
    throw new UserError({ at: { file: REVIEWS_FILE, line }, cause, fix: `${fix} ${LEFT_ALONE}` });
  };
  if (/^(<{7}|={7}|>{7}|\|{7})/.test(written))
    refuse(
      "this is a marker of a merge conflict",
      "Delete the marker lines and keep both sides; their order doesn't matter.",
    );
  if (written.includes("\0"))
    refuse("this line is UTF-16, with no byte order mark at the start of the file", "Save the whole file as UTF-8.");
  const refuseIfLost = (text: string): void => {
    if (lostBytes && text.includes("\ufffd"))
      refuse("this line holds a letter that is not UTF-8, as Latin-1 would save it", "Save the file as UTF-8.");
  };
  let data: unknown;
  try {
    data = JSON.parse(written);
  } catch {
    refuseIfLost(written);
    refuse("this line is damaged: it is not one whole JSON object", RESTORE);
  }
  const parsed = reviewEventSchema.safeParse(data);
  if (parsed.success) {
    // A lost letter in a reason does no harm. In an id or a subject, the decision would match no fact.
    refuseIfLost([parsed.data.id, ...parsed.data.subjects].join());
    return parsed.data;
  }
  const { version } = Object(data) as { version?: unknown };
  if (typeof version === "number" && version > REVIEWS_VERSION)
    refuse(
      `this decision has version ${version}, and this archatlas reads version ${REVIEWS_VERSION}`,
      "Upgrade archatlas.",
    );
  const [issue] = parsed.error.issues;
  return refuse(`this line is damaged (${issue?.path.join(".") || "its content"}: ${issue?.message})`, RESTORE);
}

/**
 * The events of a reviews file, oldest first. A line that a merge repeated counts once.
 * `lostBytes` says that some of the file's bytes could not be decoded.
 */
export function parseReviews(text: string, lostBytes = false): ReviewEvent[] {
  const events = new Map<string, ReviewEvent>();
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    // Trimming also drops the byte order mark that a merge can leave in the middle.
    const event = parseEvent(line.trim(), index + 1, lostBytes);
    events.set(JSON.stringify(event), event);
  }
  return [...events]
    .sort(([a, first], [b, second]) => Date.parse(first.at) - Date.parse(second.at) || (a < b ? -1 : 1))
    .map(([, event]) => event);
}
