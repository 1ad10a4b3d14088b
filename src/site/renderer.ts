// The entry of the compiled site. It reads no bundle until it is asked for the files.

import { StaticPaths } from "astro:static-paths";
import { renderForPrerender } from "astro/app";
import { createApp } from "astro/app/entrypoint";
import { pageHref } from "./routes.ts";

export interface SiteFile {
  /** From the site's root, with `/`. */
  name: string;
  /** Nothing for a route that has no content in this atlas. */
  render(): Promise<Uint8Array | undefined>;
}

const app = createApp({ streaming: false });
// The site was compiled for `/`. Astro reads this as it renders, for the links to scripts and styles.
app.manifest.base = pageHref("");

/** Every page and data file of the site, in an order that depends only on the bundle. */
export async function siteFiles(): Promise<SiteFile[]> {
  const files = new Map<string, SiteFile>();
  for (const { pathname, route } of await new StaticPaths(app).getAll()) {
    const path = pathname.replace(/^\/|\/$/g, "");
    const address = route.type === "page" && path ? `${path}/` : path;
    const name = route.type !== "page" ? path : path === "404" ? "404.html" : `${address}index.html`;
    const render = async (): Promise<Uint8Array | undefined> => {
      const request = new Request(new URL(pageHref(encodeURI(address)), "http://localhost"));
      const { response } = await renderForPrerender(app, request, { routeData: route });
      return response.body ? new Uint8Array(await response.arrayBuffer()) : undefined;
    };
    // Where two routes give one address, Astro lists first the one that wins.
    if (!files.has(name)) files.set(name, { name, render });
  }
  return [...files.values()];
}
