import { basename } from "node:path";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { baseNameOf, folderOf } from "../model/paths.ts";
import { originOf, type Remote } from "../snapshot/remote.ts";
import { differsFromCommit } from "../snapshot/uncommitted.ts";
import type { Analysis } from "./graph.ts";

export interface Repository {
  title: string;
  url?: string;
  commit: string | null;
  uncommitted?: true;
  sourceUrl?: string;
}

const BLOB_ROUTES = new Map([
  ["github.com", "blob"],
  ["gitlab.com", "-/blob"],
]);

/** Names that a workspace's root manifest has for want of a real one. */
const PLACEHOLDER_NAME = /^(@.*\/)?(root|monorepo|workspace)$/;

const remoteOf = ({ root, listing }: Analysis): Remote | undefined =>
  listing.gitPrefix === undefined ? undefined : originOf(root);

export function titleOf(analysis: Analysis): string {
  const { root, listing, settings, graph } = analysis;
  const manifestName = graph.projects.find(
    ({ folder, name }) => folder === "" && name && !PLACEHOLDER_NAME.test(name),
  )?.name;
  return (
    settings.title ??
    manifestName ??
    (listing.gitPrefix ? baseNameOf(listing.gitPrefix) : remoteOf(analysis)?.name) ??
    basename(root)
  );
}

export function sourceUrlOf(analysis: Analysis): string | undefined {
  const { gitPrefix, commit } = analysis.listing;
  const remote = remoteOf(analysis);
  const route = remote && commit ? BLOB_ROUTES.get(remote.host) : undefined;
  const prefix = gitPrefix ? `${gitPrefix.split("/").map(encodeURIComponent).join("/")}/` : "";
  return analysis.settings.sourceUrl ?? (route && `${remote?.url}/${route}/{commit}/${prefix}{path}#L{line}`);
}

/** Only the files that the atlas rests on count, so a stray log or note leaves it the commit's. */
function isUncommitted(analysis: Analysis): boolean {
  const { root, listing, graph, settings } = analysis;
  const sources = unique([
    ...graph.files.flatMap(({ path, status }) => (status === "skipped" ? [] : path)),
    ...graph.projects.map(({ manifest }) => manifest),
    ...graph.relations.map(({ file }) => file),
    settings.file,
    readmeOf(analysis)?.file ?? "",
  ]);
  return differsFromCommit(root, listing, sources);
}

/** What the atlas says of the repository itself. */
export function describeRepository(analysis: Analysis): Repository {
  const { settings, listing } = analysis;
  const sourceUrl = sourceUrlOf(analysis);
  if (settings.source === "link" && !sourceUrl) {
    throw new UserError({
      at: { file: settings.file },
      cause: '"source: link" needs an address, and there is no commit with a GitHub or GitLab remote to make one from',
      fix: 'Set "source_url", such as https://git.example.com/repo/blob/{commit}/{path}#L{line}.',
    });
  }
  return {
    title: titleOf(analysis),
    url: remoteOf(analysis)?.url,
    commit: listing.commit,
    uncommitted: isUncommitted(analysis) || undefined,
    sourceUrl,
  };
}

export function readmeOf({ tree }: Analysis): { file: string; text: string } | undefined {
  const candidates = tree.paths.filter(
    (path) => /^(|\.github|docs)$/.test(folderOf(path)) && /^readme(\.(md|markdown|rst|txt))?$/i.test(baseNameOf(path)),
  );
  const file = candidates.find((path) => folderOf(path) === "") ?? candidates[0];
  const text = file && tree.text(file);
  return file && text ? { file, text } : undefined;
}
