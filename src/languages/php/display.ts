import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    php: () => import("shiki/langs/php.mjs"),
    blade: () => import("shiki/langs/blade.mjs"),
    twig: () => import("shiki/langs/twig.mjs"),
  },
};
