import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    csharp: () => import("shiki/langs/csharp.mjs"),
    razor: () => import("shiki/langs/razor.mjs"),
  },
};
