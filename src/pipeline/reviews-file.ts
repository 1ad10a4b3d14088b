import { appendFileSync, existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseReviews } from "../config/reviews.ts";
import { UserError } from "../model/errors.ts";
import { REVIEWS_FILE, type ReviewEvent } from "../model/review.ts";
import { git } from "../snapshot/git.ts";
import type { Listing } from "../snapshot/listing.ts";
import { decode } from "../snapshot/snapshot.ts";

const ATTRIBUTES = ".gitattributes";

/** Tells git to keep both sides' lines where two branches have added some. */
const UNION_MERGE = `/${REVIEWS_FILE} merge=union`;

const notAFile = (file: string): UserError =>
  new UserError({ at: { file }, cause: "it is a link, or cannot be read", fix: "Make it a plain file." });

/** The decisions of a working tree or a commit, oldest first. */
export function readReviews(listing: Listing): ReviewEvent[] {
  if (listing.links.has(REVIEWS_FILE) || listing.unreadable.has(REVIEWS_FILE)) throw notAFile(REVIEWS_FILE);
  return listing.files.has(REVIEWS_FILE) ? parseReviews(decode(listing.read(REVIEWS_FILE))) : [];
}

/** One write in append mode, so that two commands at once both land whole. */
function appendLines(root: string, file: string, lines: string[]): void {
  const path = join(root, file);
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) throw notAFile(file);
  const lacksLineEnd = existsSync(path) && /[^\n]$/.test(readFileSync(path, "latin1"));
  appendFileSync(path, `${lacksLineEnd ? "\n" : ""}${lines.join("\n")}\n`, { flush: true });
}

/** Adds events to a working tree's file. Returns the files that it changed. */
export function appendReviews(root: string, listing: Listing, events: ReviewEvent[]): string[] {
  const inGit = listing.gitPrefix !== undefined;
  if (inGit && git(root, ["check-ignore", "--quiet", "--", REVIEWS_FILE]))
    throw new UserError({
      at: { file: REVIEWS_FILE },
      cause: "git ignores it, so a decision in it would count nowhere",
      fix: `Add "!${REVIEWS_FILE}" to .gitignore.`,
    });
  const needsAttribute =
    inGit &&
    String(git(root, ["check-attr", "merge", "--", REVIEWS_FILE]))
      .trim()
      .endsWith("unspecified");
  if (needsAttribute) appendLines(root, ATTRIBUTES, [UNION_MERGE]);
  appendLines(
    root,
    REVIEWS_FILE,
    events.map((event) => JSON.stringify(event)),
  );
  return needsAttribute ? [REVIEWS_FILE, ATTRIBUTES] : [REVIEWS_FILE];
}
