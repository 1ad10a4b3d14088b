import { basename } from "node:path";
import { projectNameOf } from "../analysis/conventions.ts";
import { groupBy, unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Project } from "../model/graph.ts";
import { baseNameOf, folderOf } from "../model/paths.ts";
import { originOf, type Remote } from "../snapshot/remote.ts";
import { differsFromCommit } from "../snapshot/uncommitted.ts";
import type { Analysis } from "./graph.ts";

export interface RepositoryInfo {
  title: string;
  fullName?: string;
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

const remotes = new WeakMap<Analysis["listing"], Remote | undefined>();

/** Git is asked once for each listing. */
export function remoteOf({ root, listing }: Pick<Analysis, "root" | "listing">): Remote | undefined {
  if (listing.gitPrefix !== undefined && !remotes.has(listing)) remotes.set(listing, originOf(root));
  return remotes.get(listing);
}

const rootProjectOf = ({ graph }: Analysis): Project | undefined =>
  graph.projects.find(({ folder, name }) => folder === "" && name && !PLACEHOLDER_NAME.test(name));

export function titleOf(analysis: Analysis): string {
  const { root, listing, settings } = analysis;
  const project = rootProjectOf(analysis);
  return (
    settings.title ??
    (project?.name && projectNameOf(project.name, project.family)) ??
    (listing.gitPrefix ? baseNameOf(listing.gitPrefix) : remoteOf(analysis)?.name) ??
    basename(root)
  );
}

export function sourceUrlOf(analysis: Pick<Analysis, "root" | "listing" | "settings">): string | undefined {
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
    readmeFinder(analysis)("")?.file ?? "",
  ]);
  return differsFromCommit(root, listing, sources);
}

/** What the atlas says of the repository itself. */
export function describeRepository(analysis: Analysis): RepositoryInfo {
  const { settings, listing } = analysis;
  const sourceUrl = sourceUrlOf(analysis);
  if (settings.source === "link" && !sourceUrl) {
    throw new UserError({
      at: { file: settings.file },
      cause: '"source: link" needs an address, and there is no commit with a GitHub or GitLab remote to make one from',
      fix: 'Set "source_url", such as https://git.example.com/repo/blob/{commit}/{path}#L{line}.',
    });
  }
  const [title, fullName] = [titleOf(analysis), settings.title ?? rootProjectOf(analysis)?.name];
  return {
    title,
    fullName: fullName === title ? undefined : fullName,
    url: remoteOf(analysis)?.url,
    commit: listing.commit,
    uncommitted: isUncommitted(analysis) || undefined,
    sourceUrl,
  };
}

/** Gives a folder's README. The root's may also be where its host looks for one. */
export function readmeFinder({ tree }: Analysis): (folder: string) => { file: string; text: string } | undefined {
  const readmes = groupBy(
    tree.paths.filter((path) => /(^|\/)readme(\.(md|markdown|rst|txt))?$/i.test(path)),
    folderOf,
  );
  return (folder) => {
    const [file] = (folder === "" ? ["", ".github", "docs"] : [folder]).flatMap((each) => readmes.get(each) ?? []);
    const text = file && tree.text(file);
    return file && text ? { file, text } : undefined;
  };
}
