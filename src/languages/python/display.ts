import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    python: () => import("shiki/langs/python.mjs"),
    jinja: () => import("shiki/langs/jinja.mjs"),
  },
  restDialects: ["python"],
};
