import type { Display } from "../contract/site-display.ts";

export const display: Display = {
  grammars: {
    java: () => import("shiki/langs/java.mjs"),
    kotlin: () => import("shiki/langs/kotlin.mjs"),
  },
};
