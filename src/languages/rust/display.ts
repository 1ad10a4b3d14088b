import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    rust: () => import("shiki/langs/rust.mjs"),
  },
};
