import react from "@astrojs/react";
import { defineConfig, passthroughImageService } from "astro/config";
import { keepRenderer } from "./tools/renderer.ts";

// `npm run build` compiles the site once, for every repository and base path. `npm run dev` serves it in place.
export default defineConfig({
  srcDir: "src/site",
  // Not in node_modules, which may be shared or read-only.
  cacheDir: ".astro/cache",
  trailingSlash: "always",
  integrations: [react(), keepRenderer()],
  devToolbar: { enabled: false },
  markdown: { syntaxHighlight: false },
  image: { service: passthroughImageService() },
  build: { assets: "assets", inlineStylesheets: "never" },
  vite: {
    cacheDir: ".astro/vite",
    // Without these, Vite looks for PostCSS settings in the folders above, and for .env files.
    css: { postcss: {} },
    envDir: false,
    // Scripts and styles find each other from where they are, so that they are the same under any base path.
    experimental: {
      renderBuiltUrl: (file, { hostType }) => (hostType === "css" ? `../${file}` : { relative: true }),
    },
    // An inlined script would be repeated in every one of thousands of pages.
    build: { assetsInlineLimit: 0 },
    // Astro's own names are 60 characters long, and each page has several.
    environments: { client: { build: { rolldownOptions: { output: { entryFileNames: "assets/[hash].js" } } } } },
    worker: { format: "es" },
  },
});
