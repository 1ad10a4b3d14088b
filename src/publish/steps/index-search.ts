import { readOwnBundle } from "../../bundle/read.ts";
import { copyMarkdownPages } from "../markdown-pages.ts";
import { writeSearchIndex } from "../search-index.ts";

const [bundleDir, siteDir] = [process.env.ARCHATLAS_BUNDLE, process.argv[2]];
if (!bundleDir || !siteDir) throw new Error("this step needs ARCHATLAS_BUNDLE and the site's folder");
await writeSearchIndex(readOwnBundle(bundleDir), siteDir);
copyMarkdownPages(bundleDir, siteDir);
