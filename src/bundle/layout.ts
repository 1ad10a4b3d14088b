import { createHash } from "node:crypto";
import { slugOf } from "../model/ids.ts";

/** Where each part of an atlas lies in a bundle. */
export const LAYOUT = {
  manifest: "manifest.yaml",
  overviewPage: "overview.md",
  overview: "state/overview.json",
  modules: "state/modules.jsonl",
  components: "state/components.jsonl",
  cycles: "state/cycles.jsonl",
  entries: "state/entries.jsonl",
  packages: "state/packages.jsonl",
  changes: "state/changes.json",
  changesPage: "reports/changes.md",
  validation: "reports/validation.json",
  validationPage: "reports/validation.md",
  warnings: "state/warnings.jsonl",
  coverage: "reports/coverage.json",
  coveragePage: "reports/coverage.md",
  gaps: "state/gaps.jsonl",
  unreached: "state/unreached.jsonl",
  resolution: "reports/resolution.json",
  resolutionPage: "reports/resolution.md",
  doubtfulImports: "state/doubtful-imports.jsonl",
  cyclesPage: "reports/cycles.md",
  module: (path: string): string => `state/modules/${storedName(path)}.jsonl`,
  modulePage: (path: string): string => `code/${storedName(path)}.md`,
  componentPage: (id: string): string => `components/${storedName(id)}.md`,
  source: (path: string): string => `source/${storedName(path)}.json`,
} as const;

// File systems allow 255 bytes in a name, and escaping can triple one.
const MAX_NAME_BYTES = 240;
const KEPT_CHARACTERS = 48;

function shortened(name: string): string {
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  const digest = createHash("sha256").update(name).digest("hex").slice(0, 16);
  return `${[...name].slice(0, KEPT_CHARACTERS).join("")}~~${digest}`;
}

/** A path or id as part of a file's name. */
export function storedName(path: string): string {
  // Otherwise a folder named `a.ts.md` would collide with the page of `a.ts`.
  const slug = slugOf(path).replace(/\.(?=(?:md|jsonl?)\/)/g, "~2E");
  return slug.split("/").map(shortened).join("/");
}
