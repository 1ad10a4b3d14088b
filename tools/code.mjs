// Stands in for Rolldown's command line, which lists every chunk. Node 20 could not load the config itself.
import { build } from "rolldown";
import { loadConfig } from "rolldown/config";

await build(/** @type {import("rolldown").BuildOptions} */ (await loadConfig("tools/code.config.ts")));

// The search of a system's pages runs in a browser, so it shares no chunk with the rest.
await build({ input: "src/site/portal/search.ts", output: { file: "dist/lib/portal-search.js", minify: true } });
