// Bundles the command and the library into dist/. The site is compiled apart, by astro.mjs.
import { readFileSync, rmSync } from "node:fs";
import { defineConfig, type Plugin } from "rolldown";
import { codeVersion } from "../src/system/code-version.ts";
import { licencesOf } from "./licences.ts";

/** What runs in a thread or a process of its own. The source finds each with `programFile`. */
const PROGRAMS = {
  "extract-worker": "src/pipeline/extraction/worker.ts",
  "isolated-process": "src/pipeline/extraction/isolated-process.ts",
  "render-pages": "src/publish/steps/render-pages.ts",
  "index-search": "src/publish/steps/index-search.ts",
  sweeper: "src/system/sweeper.ts",
};

/** A dependency is loaded from the user's install, and all else is bundled. Zod is installed only for its types. */
const external = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies)
  .filter((name) => name !== "zod")
  .map((name) => new RegExp(`^${name}(/|$)`));

const archatlas: Plugin = {
  name: "archatlas",
  load: {
    filter: { id: /code-version\.ts$/ },
    handler: () => `export const codeVersion = () => ${JSON.stringify(codeVersion())};`,
  },
  generateBundle(_, bundle) {
    rmSync("dist/lib", { recursive: true, force: true });
    const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    this.emitFile({ type: "asset", fileName: "lib/LICENCES.txt", source: licencesOf(modules) });
  },
};

export default defineConfig({
  input: {
    index: "src/index.ts",
    "cli/main": "src/cli/main.ts",
    ...Object.fromEntries(Object.entries(PROGRAMS).map(([name, file]) => [`lib/${name}`, file])),
  },
  platform: "node",
  external,
  // As Node would not: some packages' `main` is a UMD file, whose own imports a bundler cannot see.
  resolve: { mainFields: ["module", "main"] },
  // No module of ours is imported for its effects, so a command loads only those that it uses.
  treeshake: { moduleSideEffects: (id) => (id.includes("node_modules") ? undefined : false) },
  plugins: [archatlas],
  // An import that is not found would otherwise be left for the user's Node to fail on.
  onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
  checks: { pluginTimings: false },
  output: { dir: "dist", chunkFileNames: "lib/[name]-[hash].js", comments: { legal: true, jsdoc: false } },
});
