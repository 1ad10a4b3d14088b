/** The bundle that the pages are made of. The default is where `npm run dev` writes this repository's own. */
export const bundleDir = process.env.ARCHATLAS_BUNDLE ?? "content/atlas/content";

/** Set where this atlas is one part of a joined site. */
export const frontPageHref = process.env.ARCHATLAS_FRONT_PAGE;
