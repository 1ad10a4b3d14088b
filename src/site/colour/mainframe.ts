import type { LanguageRegistration } from "shiki";

// Shiki has no grammar for these two.

export const jcl: LanguageRegistration = {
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

export const csd: LanguageRegistration = {
  name: "csd",
  scopeName: "source.csd",
  repository: {},
  patterns: [
    { match: "^\\*.*", name: "comment.line" },
    { match: "^\\s*(DEFINE|ADD|ALTER|DELETE|LIST|REMOVE)\\b", name: "keyword" },
    { match: "(?<=\\()[^()]+", name: "string" },
  ],
};
