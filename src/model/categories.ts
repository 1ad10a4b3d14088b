import { z } from "zod";

/** The kinds of module, each with its tag in the compact index and the words that explain it. */
export const CATEGORIES = {
  core_logic: { tag: "CORE", meaning: "Code that fits no narrower category." },
  data_model: { tag: "MODEL", meaning: "Models, schemas and types." },
  api_endpoint: { tag: "API", meaning: "Handles requests." },
  router: { tag: "ROUTE", meaning: "Maps addresses to handlers." },
  auth: { tag: "AUTH", meaning: "Signing in, and permissions." },
  cli: { tag: "CLI", meaning: "Commands for a terminal." },
  extension: { tag: "EXT", meaning: "Plugins, middleware and optional parts." },
  utility: { tag: "UTIL", meaning: "Helpers for the rest of the code." },
  config: { tag: "CONF", meaning: "Settings." },
  constants: { tag: "CONST", meaning: "Declares only fixed values." },
  exceptions: { tag: "EXC", meaning: "Declares errors." },
  init: { tag: "INIT", meaning: "Opens a package, and gathers what is in it." },
  migration: { tag: "MIGR", meaning: "One change to a database's schema." },
  template: { tag: "TMPL", meaning: "Markup that code renders." },
  docs: { tag: "DOCS", meaning: "Documentation and examples." },
  test: { tag: "TEST", meaning: "Tests and their helpers." },
} as const;
export type Category = keyof typeof CATEGORIES;

export const CATEGORY_NAMES = Object.keys(CATEGORIES) as Category[];
export const categorySchema = z.enum(CATEGORY_NAMES);

/** What code has to do with, as its imports and names suggest. */
export const DOMAINS = {
  HTTP: "requests and responses",
  DB: "databases",
  AUTH: "signing in and permissions",
  FS: "files",
  UI: "the user interface",
  CLI: "the command line",
  NET: "sockets and other protocols",
  MSG: "queues and messages",
  CACHE: "caching",
  CRYPTO: "cryptography",
  MAIL: "email",
  LOG: "logs and metrics",
  ASYNC: "threads and concurrency",
  PARSE: "parsing and serialising",
  I18N: "translation",
} as const;
export type Domain = keyof typeof DOMAINS;

export const DOMAIN_NAMES = Object.keys(DOMAINS) as Domain[];
