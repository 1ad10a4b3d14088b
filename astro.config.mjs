import react from "@astrojs/react";
import { defineConfig } from "astro/config";

// `archatlas build` runs this in a scratch copy (src/publish/workspace.ts); `npm run dev` runs it in place.
export default defineConfig({
  srcDir: "src/site",
  base: process.env.ARCHATLAS_BASE_PATH ?? "/",
  trailingSlash: "always",
  integrations: [react()],
  devToolbar: { enabled: false },
  markdown: { syntaxHighlight: false },
  // One page is rendered while others are being written.
  build: { assets: "assets", inlineStylesheets: "never", concurrency: 4 },
  vite: {
    // Without these, Vite looks for PostCSS settings in the folders above, and for .env files.
    css: { postcss: {} },
    envDir: false,
    // An inlined script would be repeated in every one of thousands of pages.
    build: { assetsInlineLimit: 0 },
    // Astro's own names are 60 characters long, and each page has several.
    environments: { client: { build: { rolldownOptions: { output: { entryFileNames: "assets/[hash].js" } } } } },
    worker: { format: "es" },
  },
});
