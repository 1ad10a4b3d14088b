// Stands in for Rolldown's command line, which lists every chunk. Node 20 could not load the config itself.
import { build } from "rolldown";
import { loadConfig } from "rolldown/config";

await build(/** @type {import("rolldown").BuildOptions} */ (await loadConfig("tools/code.config.ts")));
