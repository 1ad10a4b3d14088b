import { context } from "@actions/github";
import { type Api, describeFault, withRetries } from "./api.ts";
import { log } from "./text.ts";

/** A page that every atlas has, and no other site is likely to. */
const PROBE_PAGE = "reports/resolution/";

/** None when Pages is off, or the token may not ask. */
async function pagesAddress(api: Api | undefined): Promise<URL | undefined> {
  if (!api) return undefined;
  try {
    const { data } = await withRetries(() => api.rest.repos.getPages(context.repo));
    return data.html_url ? new URL(data.html_url.replace(/\/*$/, "/")) : undefined;
  } catch (error) {
    log(`GitHub gave no address for this repository's Pages site (${describeFault(error)})`);
    return undefined;
  }
}

/** Only GitHub knows of a custom domain. Where it does not answer, this follows its rule for other addresses. */
export async function pagesPath(api: Api | undefined): Promise<string> {
  const { owner, repo } = context.repo;
  const usual = repo.toLowerCase() === `${owner}.github.io`.toLowerCase() ? "/" : `/${repo}/`;
  return (await pagesAddress(api))?.pathname ?? usual;
}

/** The atlas's address on Pages, if one is there now: the site may be something else, or not deployed yet. */
export async function publishedAtlas(api: Api | undefined, subfolder: string): Promise<string | undefined> {
  const site = await pagesAddress(api);
  if (!site) return undefined;
  const atlas = `${site.href}${subfolder}`;
  const request = { method: "HEAD", signal: AbortSignal.timeout(5000) };
  const answer = await fetch(`${atlas}${PROBE_PAGE}`, request).catch(() => undefined);
  // A site with access control redirects to a page for signing in.
  return answer?.ok && answer.url.endsWith(PROBE_PAGE) ? atlas : undefined;
}

/** Some events do not say. A repository that cannot be shown to be public counts as private. */
export async function isPublicRepository(api: Api | undefined): Promise<boolean> {
  const stated = context.payload.repository?.private;
  if (typeof stated === "boolean" || !api) return stated === false;
  const asked = withRetries(() => api.rest.repos.get(context.repo));
  return asked.then(({ data }) => data.private === false).catch(() => false);
}
