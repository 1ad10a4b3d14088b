import { CodeOwners } from "../analysis/owners/ownership.ts";
import { globMatcher } from "../model/globs.ts";
import { codeownersAt, codeownersIn } from "../snapshot/codeowners.ts";
import type { Analysis } from "./graph.ts";

/** The code owners. Undefined if the repository has no CODEOWNERS file, or the config excludes it. */
export function ownersOf({
  root,
  listing,
  settings,
}: Pick<Analysis, "root" | "listing" | "settings">): CodeOwners | undefined {
  const { gitPrefix = "", commit, files, links, submodules } = listing;
  // The file lies at the repository's root, which the listing of a folder beneath it does not reach.
  const codeowners = gitPrefix && commit ? codeownersAt(root, commit) : codeownersIn(listing);
  if (!codeowners || globMatcher(settings.exclude)(codeowners.path)) return undefined;
  return new CodeOwners(codeowners, gitPrefix, new Set([...files, ...links.keys(), ...submodules]));
}
