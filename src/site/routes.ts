import { memoize } from "../model/collections.ts";
import { anchorOf, entityRoute, slugOf } from "../model/ids.ts";

// Addresses within the site. This runs in the browser too, so it reads nothing from the bundle.

function basePath(): string {
  if (import.meta.env.SSR) return process.env.ARCHATLAS_BASE_PATH ?? "/";
  // The same compiled scripts serve every site, from its `assets/`.
  return import.meta.env.DEV ? "/" : new URL(/* @vite-ignore */ "..", import.meta.url).pathname;
}

const BASE_PATH = basePath();

export const pageHref = (route: string): string => BASE_PATH + route;

/** A folder named `index.html` would need the same name on disk as its parent's page. */
export const folderSlug = (path: string): string =>
  slugOf(path).replace(/(?<=^|\/)(index)\.(html)(?=\/|$)/gi, "$1~2E$2");

export const folderHref = (path: string): string => pageHref(path ? `files/${folderSlug(path)}/` : "files/");

export const componentHref = (id: string): string => pageHref(`components/${folderSlug(id)}/`);

export const packageAnchor = (name: string): string => `p-${slugOf(name)}`;

export const packageHref = (name: string): string => pageHref(`packages/#${packageAnchor(name)}`);

export const entityHref = (id: string): string => pageHref(entityRoute(id));

export const entityKindHref = (kind: string): string => pageHref(`services/${kind}/`);

export const featureHref = (screen: string): string => pageHref(`features/${folderSlug(screen)}/`);

export const groundingHref = (): string => pageHref("reports/grounding/");

/** `home` is for a journey or a tour that is from one Home among several. */
export const galaxyHref = (
  layer: "focus" | "journey" | "cycle" | "impact" | "changes" | "tour",
  id: string,
  home?: string,
): string => pageHref(`galaxy/#${new URLSearchParams({ [layer]: id, ...(home !== undefined && { home }) })}`);

/** The layers from a Home, given by its position among them all. */
export const mapHref = (position: number): string => pageHref(position === 0 ? "map/" : `map/home/${position + 1}/`);

export const cycleHref = (id: string): string => pageHref(`cycles/#${id}`);

/** From one module's page to another's the link is relative: such links are much of a large site's weight. */
export function moduleHref(path: string, from?: string): string {
  if (from === undefined) return pageHref(`modules/${slugOf(path)}/`);
  if (latest.from !== from) latest = { from, hrefOf: memoize((to) => relativeHref(to, from)) };
  return latest.hrefOf(path);
}

/** A page links to the same few modules hundreds of times. */
let latest: { from?: string; hrefOf(path: string): string } = { hrefOf: String };

function relativeHref(path: string, from: string): string {
  if (from === path) return "";
  const [here, there] = [from.split("/"), slugOf(path).split("/")];
  const segments = path.split("/");
  let shared = 0;
  while (shared < here.length - 1 && shared < there.length - 1 && here[shared] === segments[shared]) shared++;
  return `${"../".repeat(here.length - shared)}${there.slice(shared).join("/")}/`;
}

/** `id` is a symbol of `file`, or the file itself. */
export function symbolHref(id: string, file: string, from?: string): string {
  if (id === file) return moduleHref(file, from) || "#main";
  return `${moduleHref(file, from)}#${anchorOf(id, file)}`;
}
