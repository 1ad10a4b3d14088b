import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    c: () => import("shiki/langs/c.mjs"),
    cpp: () => import("shiki/langs/cpp.mjs"),
  },
};
