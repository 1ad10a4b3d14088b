/** The forms of import that the workspace resolves by rules of their own. */
export const FORM = {
  /** The specifier is a name that the file uses and does not declare. */
  free: "free",
  glob: "glob",
  /** The specifier is a glob, and the member a regular expression that narrows it. */
  context: "context",
  /** The specifier is a glob, of which the running program picks one file. */
  variable: "variable",
  worker: "worker",
  jestMock: "jest-mock",
  vitestMock: "vitest-mock",
  jsxRuntime: "jsx-runtime",
} as const;

/** Stands between the patterns of one glob import. */
export const PATTERN_SEPARATOR = " + ";

/** Such an import gives a file's text, its address or a worker's constructor, and does not run it here. */
export const INERT_SPECIFIER = /[?&](raw|url|worker|sharedworker)(&|$)|(^|!)(raw|url|file|worker)-loader[?!]/;

/** Nuxt's modules, which pass on all that it would import unasked. */
export const NUXT_BARRELS = /^#(imports|components)$/;
