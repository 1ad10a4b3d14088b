import { isUtf8 } from "node:buffer";
import { appendFileSync, existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseReviews } from "../config/reviews.ts";
import { UserError } from "../model/errors.ts";
import { REVIEWS_FILE, type ReviewEvent } from "../model/review.ts";
import { askGit, gitLine } from "../snapshot/git.ts";
import type { FileListing } from "../snapshot/listing.ts";
import { decodeDocument, encodingOf } from "../snapshot/snapshot.ts";

const ATTRIBUTES = ".gitattributes";

/** Tells git to keep both sides' lines where two branches have added some. */
const UNION_MERGE = `/${REVIEWS_FILE} merge=union`;

const notAFile = (file: string): UserError =>
  new UserError({ at: { file }, cause: "it is a link, or cannot be read", fix: "Make it a plain file." });

/** The decisions of a working tree or a commit, oldest first. */
export function readReviews(listing: FileListing): ReviewEvent[] {
  if (listing.links.has(REVIEWS_FILE) || listing.unreadable.has(REVIEWS_FILE)) throw notAFile(REVIEWS_FILE);
  if (!listing.files.has(REVIEWS_FILE)) return [];
  const bytes = listing.read(REVIEWS_FILE);
  return parseReviews(decodeDocument(bytes), encodingOf(bytes) === "utf-8" && !isUtf8(bytes));
}

/** One write in append mode, so that two commands at once both land whole. It keeps to the file's encoding. */
function appendLines(root: string, file: string, lines: string[]): void {
  const path = join(root, file);
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) throw notAFile(file);
  const before = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const text = `${/[^\n]$/.test(decodeDocument(before)) ? "\n" : ""}${lines.join("\n")}\n`;
  const encoding = encodingOf(before);
  const added = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
  appendFileSync(path, encoding === "utf-16be" ? added.swap16() : added, { flush: true });
}

/** Adds events to a working tree's file. Returns the files that it changed. */
export function appendReviews(root: string, listing: FileListing, events: ReviewEvent[]): string[] {
  const inGit = listing.gitPrefix !== undefined;
  if (inGit && askGit(root, ["check-ignore", "--quiet", "--", REVIEWS_FILE]) !== undefined)
    throw new UserError({
      at: { file: REVIEWS_FILE },
      cause: "git ignores it, so a decision in it would count nowhere",
      fix: `Add "!${REVIEWS_FILE}" to .gitignore.`,
    });
  const needsAttribute = inGit && gitLine(root, ["check-attr", "merge", "--", REVIEWS_FILE]).endsWith("unspecified");
  if (needsAttribute) appendLines(root, ATTRIBUTES, [UNION_MERGE]);
  appendLines(
    root,
    REVIEWS_FILE,
    events.map((event) => JSON.stringify(event)),
  );
  return needsAttribute ? [REVIEWS_FILE, ATTRIBUTES] : [REVIEWS_FILE];
}
