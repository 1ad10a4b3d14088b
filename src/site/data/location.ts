/** The bundle that the pages are made of. The default is where `npm run dev` writes this repository's own. */
export const bundleDir = process.env.ARCHATLAS_BUNDLE ?? "content/atlas/content";
