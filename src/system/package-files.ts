import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Found by the package's own name, which works from the source and from any file of `dist/` alike.
const root = dirname(createRequire(import.meta.url).resolve("archatlas/package.json"));

/** The place of a file that is shipped with the package, given its path from the package's root. */
export const packageFile = (path: string): string => join(root, path);

/** The built file of one of the programs that tools/code.config.ts lists. */
export const programFile = (name: string): string => packageFile(`dist/lib/${name}.js`);
