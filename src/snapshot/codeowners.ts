import type { Codeowners } from "../model/history.ts";
import { Blobs } from "./blobs.ts";
import { gitEntries } from "./git.ts";
import type { FileListing } from "./listing.ts";
import { decodeDocument } from "./snapshot.ts";

/** In the order in which GitHub and GitLab look. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
const GITLAB_PIPELINE = ".gitlab-ci.yml";

/** The CODEOWNERS among the files of a repository's root. */
export function codeownersIn(listing: Pick<FileListing, "files" | "read">): Codeowners | undefined {
  const path = PLACES.find((each) => listing.files.has(each));
  if (path === undefined) return undefined;
  return { path, text: decodeDocument(listing.read(path)), hasGitlabPipeline: listing.files.has(GITLAB_PIPELINE) };
}

/** The repository's CODEOWNERS at a commit, wherever in the repository `root` lies. */
export function codeownersAt(root: string, commit: string): Codeowners | undefined {
  const ids = new Map<string, string>();
  for (const entry of gitEntries(root, ["ls-tree", "--full-tree", "-z", commit, "--", ...PLACES, GITLAB_PIPELINE])) {
    const [, type, id = "", path = ""] = entry.split(/\s/);
    if (type === "blob") ids.set(path, id);
  }
  return codeownersIn({ files: new Set(ids.keys()), read: (path) => new Blobs(root, commit, ids).read(path) });
}
