import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { entriesOfCommit, LINK_MODE, SUBMODULE_MODE } from "./commit.ts";
import { type FileListing, rethrowIfFatal } from "./listing.ts";

const SHA1_LENGTH = 40;

/** Whether a file is the blob with this id, also where a checkout gave it CRLF line ends. */
function isBlob(bytes: Uint8Array, id: string): boolean {
  const hashes = (content: Uint8Array): boolean =>
    createHash(id.length === SHA1_LENGTH ? "sha1" : "sha256")
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest("hex") === id;
  return hashes(bytes) || hashes(Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
}

/**
 * Whether a working tree has lost a file since its commit, or one of `paths` is new or changed. `git status` is not
 * asked, since it runs the filters that a repository's config names.
 */
export function differsFromCommit(root: string, listing: FileListing, paths: string[]): boolean {
  if (!listing.workingTree || !listing.commit) return false;
  const committed = entriesOfCommit(root, listing.commit).filter(
    ({ mode }) => mode !== LINK_MODE && mode !== SUBMODULE_MODE,
  );
  const isGone = (path: string): boolean =>
    !listing.files.has(path) && !listing.unreadable.has(path) && !existsSync(join(root, path));
  const ids = new Map(committed.map(({ path, id }) => [path, id]));
  const isNewOrChanged = (path: string): boolean => {
    const id = ids.get(path);
    try {
      return listing.files.has(path) && (id === undefined || !isBlob(listing.read(path), id));
    } catch (error) {
      // The analysis could not read it either, and has warned of that.
      rethrowIfFatal(error);
      return false;
    }
  };
  return committed.some(({ path }) => isGone(path)) || paths.some(isNewOrChanged);
}
