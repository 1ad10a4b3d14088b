import { hostHrefAmong, type LineTargets, lineHrefAmong } from "../text/line-href.ts";
import { atlas, isModule } from "./atlas.ts";

const { source, sourceUrl, commit, repository } = atlas.manifest;

/** These addresses come from the analysed repository's settings, so any other scheme is dropped. */
const webOnly = (url: string | undefined): string | undefined => (url && /^https?:\/\//i.test(url) ? url : undefined);

export const repositoryHref = webOnly(repository.url);

export const lineTargets: LineTargets = {
  embedded: source === "embed",
  host: source === "none" ? undefined : webOnly(sourceUrl)?.replaceAll("{commit}", commit ?? "HEAD"),
};

/** A line on the code's host. */
export const hostHref = (file: string, line?: number): string | undefined => hostHrefAmong(lineTargets, file, line);

/** Where a line of any file can be read. Only modules have pages. */
export const lineHref = (file: string, line?: number, from?: string): string | undefined =>
  isModule(file) ? lineHrefAmong(lineTargets, file, line, from) : hostHref(file, line);
