import { moduleHref } from "../routes.ts";
import { atlas, isModule } from "./atlas.ts";

const { source, sourceUrl, commit, repository } = atlas.manifest;

/** These addresses come from the analysed repository's settings, so any other scheme is dropped. */
const webOnly = (url: string | undefined): string | undefined => (url && /^https?:\/\//i.test(url) ? url : undefined);

export const repositoryHref = webOnly(repository.url);

const template = source === "none" ? undefined : webOnly(sourceUrl);

/** A line on the code's host. */
export function hostHref(file: string, line = 1): string | undefined {
  const values: Record<string, string> = {
    commit: commit ?? "HEAD",
    path: file.split("/").map(encodeURIComponent).join("/"),
    line: String(line),
  };
  return template?.replace(/\{(commit|path|line)\}/g, (_, name: string) => values[name] ?? "");
}

/** Where a line can be read: in the atlas if it holds the source, else on the host, else nowhere. */
export function lineHref(file: string, line?: number, from?: string): string | undefined {
  if (source !== "embed" || !isModule(file)) return hostHref(file, line);
  return `${moduleHref(file, from)}#${line ? `L${line}` : "source"}`;
}
