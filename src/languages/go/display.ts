import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    go: () => import("shiki/langs/go.mjs"),
  },
};
