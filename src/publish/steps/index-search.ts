// The process that indexes a site for search. Its input is the site's folder, which it is sent once the bundle is written.
import { text } from "node:stream/consumers";
import { readOwnBundle } from "../../bundle/read.ts";
import { copyMarkdownPages } from "../markdown-pages.ts";
import { writeSearchIndex } from "../search-index.ts";

const [bundleDir, siteDir] = [process.env.ARCHATLAS_BUNDLE, await text(process.stdin)];
if (!bundleDir || !siteDir) throw new Error("this step needs ARCHATLAS_BUNDLE and the site's folder");
process.chdir(siteDir);
await writeSearchIndex(readOwnBundle(bundleDir), siteDir);
copyMarkdownPages(bundleDir, siteDir);
