import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_NAMES, parseSettings } from "../config/settings.ts";
import { compareText } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Graph } from "../model/graph.ts";
import { joinPath } from "../model/paths.ts";
import { REVIEWS_FILE } from "../model/review.ts";
import type { Settings } from "../model/settings.ts";
import { askGit } from "../snapshot/git.ts";
import { type FileListing, failureOf } from "../snapshot/listing.ts";
import { decodeDocument, treeOf } from "../snapshot/snapshot.ts";

const has = ({ files, links, unreadable, workingTree }: FileListing, path: string): boolean =>
  files.has(path) || links.has(path) || unreadable.has(path) || Boolean(workingTree?.ignored.has(path));

/** A config that is there but cannot be read stops the run: the defaults would publish what it may hold back. */
function readConfig(listing: FileListing, name: string, real: string | undefined): string {
  const refuse = (cause: string, fix: string): never => {
    throw new UserError({ at: { file: name }, cause, fix });
  };
  if (listing.links.has(name) && !real)
    refuse("it links to no file of the analysed folder", "Put the file itself in its place.");
  const unreadable = (why: string): never =>
    refuse(`it cannot be read: ${why}`, "Make it a plain file that you may read.");
  const known = listing.unreadable.get(name);
  if (known) unreadable(known);
  let text: string;
  try {
    text = decodeDocument(listing.read(real ?? name));
  } catch (error) {
    return unreadable(failureOf(error));
  }
  return text.includes("\0") ? refuse("it cannot be read as UTF-8 text", "Save it as UTF-8.") : text;
}

/** `config` names a file of the listing, in place of the usual ones. In a working tree, git may ignore it. */
export function readSettings(listing: FileListing, config?: string): Settings {
  const name =
    config === undefined ? CONFIG_NAMES.find((each) => has(listing, each)) : joinPath(config.replaceAll("\\", "/"));
  if (name === undefined) return parseSettings(undefined, CONFIG_NAMES[0] as string);
  const real = listing.files.has(name) ? name : treeOf(listing, []).file(name);
  if (!real && !has(listing, name))
    throw new UserError({
      cause: `there is no config file "${config}" in the analysed folder`,
      fix: listing.workingTree
        ? "Give its path from that folder, outside any folder that git ignores."
        : "Give its path from that folder, and commit it.",
    });
  return parseSettings(readConfig(listing, name, real), name);
}

/** The Action publishes a commit, so a config that only an earlier step wrote, or that git ignores, holds nothing back. */
export function uncommittedConfigWarnings(root: string, listing: FileListing, settings: Settings): Graph["warnings"] {
  if (listing.workingTree || has(listing, settings.file)) return [];
  return CONFIG_NAMES.filter((name) => existsSync(join(root, name)))
    .filter((name) => askGit(root, ["ls-files", "--error-unmatch", "--", name]) === undefined)
    .map((file) => ({ file, message: "Its settings are not in force, since a commit is analysed. Commit it." }));
}

const LIKE_A_CONFIG = /^(\.github\/|\.config\/)?[._]?arch[-_]?atlas([.-]?(config|rc))?\.(ya?ml|toml)(\.ya?ml|\.txt)?$/i;

/** Files that someone would take to be in force, and that are not. */
export function ignoredConfigWarnings(listing: FileListing, settings: Settings): Graph["warnings"] {
  const ignored = listing.workingTree?.ignored ?? new Set<string>();
  // Whoever names a config knows which one is read.
  const isNamed = !CONFIG_NAMES.includes(settings.file);
  const message = has(listing, settings.file)
    ? `Its settings are not in force, since ${settings.file} is the config.`
    : `Its settings are not in force. Name it ${settings.file}, at the top of the analysed folder.`;
  const nearMisses = [...listing.files, ...listing.links.keys(), ...ignored]
    .filter((path) => !isNamed && path !== settings.file && LIKE_A_CONFIG.test(path))
    .filter((path) => !listing.links.get(settings.file)?.endsWith(path))
    .sort(compareText)
    .map((file) => ({ file, message }));
  return ignored.has(REVIEWS_FILE)
    ? [...nearMisses, { file: REVIEWS_FILE, message: "Git ignores it, so its decisions are not in force." }]
    : nearMisses;
}
