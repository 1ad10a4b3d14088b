import { readOwnBundle } from "../../bundle/read.ts";
import { once } from "../../model/collections.ts";

/** The bundle that the pages are made of. The default is where `npm run dev` writes this repository's own. */
export const bundleDir = process.env.ARCHATLAS_BUNDLE ?? "content/atlas/content";

/** Astro loads the collections' definitions while it compiles, when there may be no bundle yet. */
export const openBundle = once(() => readOwnBundle(bundleDir));

/** Set where this atlas is one part of a joined site. */
export const frontPageHref = process.env.ARCHATLAS_FRONT_PAGE;
export const partFolder = process.env.ARCHATLAS_PART;
