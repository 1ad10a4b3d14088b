import { cpSync, writeFileSync } from "node:fs";
import type { AstroIntegration } from "astro";
import type { Plugin } from "vite";
import { licencesOf } from "./licences.ts";

/**
 * Has `astro build` keep its compiled pages in place of rendering them: there is no bundle yet. `browser/` gets the
 * files that every site holds, and `renderer/` the code that makes the rest, with no need of an installed Astro.
 */
export function keepRenderer(): AstroIntegration {
  const modules = new Set<string>();
  const noteModules = (): Plugin => ({
    name: "note-modules",
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === "chunk") for (const id of file.moduleIds) modules.add(id);
    },
  });
  const inSite = (name: string): URL => new URL(`../dist/site/${name}`, import.meta.url);
  const output = { entryFileNames: "prerender-entry.mjs" };
  return {
    name: "keep-renderer",
    hooks: {
      "astro:config:setup": ({ command, updateConfig }) => {
        if (command !== "build") return;
        updateConfig({
          outDir: inSite("browser/"),
          vite: {
            plugins: [noteModules()],
            worker: { plugins: () => [noteModules()] },
            define: { "process.env.NODE_ENV": '"production"' },
            environments: { prerender: { resolve: { noExternal: true }, build: { rolldownOptions: { output } } } },
          },
        });
      },
      "astro:config:done": ({ setAdapter }) =>
        setAdapter({
          name: "keep-renderer",
          entrypointResolution: "auto",
          adapterFeatures: { buildOutput: "static" },
          supportedAstroFeatures: { staticOutput: "stable" },
        }),
      "astro:build:setup": ({ updateConfig }) =>
        updateConfig({
          environments: { prerender: { build: { rolldownOptions: { input: "src/site/renderer.ts" } } } },
        }),
      "astro:build:start": ({ setPrerenderer }) =>
        setPrerenderer((usual, { outputDirectories }) => ({
          name: "keep-renderer",
          setup: async () =>
            cpSync(outputDirectories.prerender, inSite("renderer/"), {
              recursive: true,
              filter: (file) => !file.endsWith(".css"),
            }),
          getStaticPaths: async () => [],
          render: usual.render,
        })),
      "astro:build:done": () => {
        writeFileSync(inSite("LICENCES.txt"), licencesOf(modules));
        writeFileSync(inSite("modules.json"), JSON.stringify([...modules]));
      },
    },
  };
}
