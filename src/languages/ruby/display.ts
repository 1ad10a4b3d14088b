import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    ruby: () => import("shiki/langs/ruby.mjs"),
    erb: () => import("shiki/langs/erb.mjs"),
  },
};
