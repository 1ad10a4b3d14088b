import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    javascript: () => import("shiki/langs/javascript.mjs"),
    typescript: () => import("shiki/langs/typescript.mjs"),
    jsx: () => import("shiki/langs/jsx.mjs"),
    tsx: () => import("shiki/langs/tsx.mjs"),
    vue: () => import("shiki/langs/vue.mjs"),
    svelte: () => import("shiki/langs/svelte.mjs"),
    astro: () => import("shiki/langs/astro.mjs"),
    "angular-html": () => import("shiki/langs/angular-html.mjs"),
  },
  grammarByExtension: { ".jsx": "jsx", ".tsx": "tsx" },
  snippetGrammars: { vue: "typescript", svelte: "typescript", astro: "typescript" },
  untypedDialects: ["javascript"],
};
