import { indexed } from "../../graph/indexed.ts";
import { baseNameOf, folderOf, joinPath } from "../../model/paths.ts";
import type { FoundChange } from "../changes.ts";
import type { Comparison } from "../comparison.ts";

const PROSE =
  /\.(mdx?|rst|adoc)$|^(licen[cs]e|copying|notice|authors|contributors|changelog|changes|readme|codeowners)(\.txt)?$/i;
const PICTURE = /\.(png|jpe?g|gif|svg|webp|avif|ico)$/i;
const HOUSEKEEPING =
  /(^|\/)(\.(github|gitlab|circleci|vscode|idea|devcontainer|husky|changeset|archatlas)\/|(\.(git|docker|npm|prettier|eslint)ignore|\.editorconfig|\.mailmap|\.gitlab-ci\.yml|\.pre-commit-config\.yaml|archatlas\.ya?ml)$)/;
const DOCUMENTATION = /^(docs?|documentation)\//;
const TEST_DATA = /(^|\/)(_*(tests?|specs?|fixtures?|snapshots?)_*|testdata)\//;

/** The changed files of which the graph knows nothing: lock files, configs, fixtures, prose. */
export function filesOutside({ base, head, changedFiles }: Comparison, changes: FoundChange[]): string[] {
  const known = new Set(changes.map(({ file }) => file));
  const isCode = (path: string): boolean => [base, head].some(({ graph }) => indexed(graph).file(path));
  return changedFiles.flatMap(({ path, manifest }) => (manifest || known.has(path) || isCode(path) ? [] : path));
}

/** Whether a file is for people or for other tools, and so matters only to a test that names it. */
export const isInert = (path: string): boolean =>
  !TEST_DATA.test(path) &&
  (PROSE.test(baseNameOf(path)) || PICTURE.test(path) || HOUSEKEEPING.test(path) || DOCUMENTATION.test(path));

/** The test file that Jest or Vitest keeps a snapshot for. */
export const snapshotOwnerOf = (path: string): string | undefined =>
  /(^|\/)__snapshots__\/[^/]+\.snap$/.test(path)
    ? joinPath(folderOf(folderOf(path)), baseNameOf(path).replace(/\.snap$/, ""))
    : undefined;
