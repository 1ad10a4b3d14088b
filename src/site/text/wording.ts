import type { Cycle, Entry } from "../../analysis/schema.ts";
import type { SkipReason, Timing } from "../../model/graph.ts";
import type { Tally } from "../../views/reports/schema.ts";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const IMPORT_TIMINGS: Record<Timing, string> = { load: "at load", deferred: "deferred", type: "type only" };

export const CYCLE_KINDS: Record<Timing, { name: string; heading: string; meaning: string }> = {
  load: {
    name: "load-time cycle",
    heading: "At load time",
    meaning: "These imports run as the files load, so the order of loading matters and start-up can fail.",
  },
  deferred: {
    name: "deferred cycle",
    heading: "Through deferred imports",
    meaning: "These close only through an import inside a function. They are coupling, and cannot fail at start-up.",
  },
  type: {
    name: "type-only cycle",
    heading: "Through type-only imports",
    meaning: "These close only through an import that is erased before the code runs. They are only coupling.",
  },
};

export const canFailAtStartUp = ({ timing, level }: Cycle): boolean => timing === "load" && level === "file";

export const cycleName = (cycle: Cycle): string =>
  cycle.level === "package" ? "package cycle" : CYCLE_KINDS[cycle.timing].name;

export const ENTRY_KINDS: Record<Entry["kind"], string> = {
  configured: "configured",
  command: "command",
  app: "application",
  script: "script",
  main: "runs by itself",
  library: "public API",
  subpackage: "public module",
};

export const SKIP_REASONS: Record<SkipReason, string> = {
  "unsupported-language": "in a language that isn't read",
  minified: "minified",
  binary: "binary",
  oversized: "over the size limit",
  unreadable: "unreadable",
  submodule: "in another repository (submodule)",
};

export const totalOf = ({ certain, possible, external, unresolved }: Tally): number =>
  certain + possible + external + unresolved;
