import type { LanguageRegistration } from "shiki";
import type { Display } from "../contract/site-display.ts";

// Shiki has no grammar for JCL or for CICS definitions.

const jcl: LanguageRegistration = {
  name: "jcl",
  scopeName: "source.jcl",
  repository: {},
  patterns: [
    { match: "^//\\*.*", name: "comment.line" },
    {
      begin: "^//(\\S*)\\s+(?:(JOB|EXEC|DD|PROC|PEND|SET|INCLUDE|JCLLIB|IF|ELSE|ENDIF|OUTPUT|EXPORT)\\b(?!=))?",
      beginCaptures: { 1: { name: "entity.name.function" }, 2: { name: "keyword" } },
      end: "$",
      patterns: [
        { match: "'[^']*'?", name: "string" },
        { match: "&+[A-Z#$@][\\w#$@]*", name: "constant" },
        { match: "\\b[A-Z]+(?==)", name: "keyword" },
      ],
    },
  ],
};

const csd: LanguageRegistration = {
  name: "csd",
  scopeName: "source.csd",
  repository: {},
  patterns: [
    { match: "^\\*.*", name: "comment.line" },
    { match: "^\\s*(DEFINE|ADD|ALTER|DELETE|LIST|REMOVE)\\b", name: "keyword" },
    { match: "(?<=\\()[^()]+", name: "string" },
  ],
};

export const display: Display = {
  grammars: {
    cobol: () => import("shiki/langs/cobol.mjs"),
    jcl: async () => ({ default: [jcl] }),
    csd: async () => ({ default: [csd] }),
  },
};
