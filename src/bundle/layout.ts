import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { WINDOWS_RESERVED } from "../model/file-names.ts";
import { escapedPath } from "../model/ids.ts";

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

const digestOf = (name: string): string => createHash("sha256").update(name).digest("hex").slice(0, 16);

function shortened(name: string): string {
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  return `${[...name].slice(0, KEPT_CHARACTERS).join("")}~~${digestOf(name)}`;
}

/** A path or id as part of a file's name. */
function storedName(path: string): string {
  // Otherwise a folder named `a.ts.md` would collide with the page of `a.ts`.
  const slug = escapedPath(path).replace(/\.(?=(?:md|jsonl?)\/)/g, "~2E");
  return slug
    .split("/")
    .map(shortened)
    .join("/")
    .replace(WINDOWS_RESERVED, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Where a second copy is kept of each file whose name differs from another's only by case. */
export const twinName = (name: string): string => `state/twins/${digestOf(name)}`;

/** Earlier bundles left the names that Windows reserves as they were. */
const earlierName = (name: string): string =>
  name.replace(/(?<=\/)~([46][13CE]|[57]0)|~(2E)(?=\/)/g, (_, letter, dot) =>
    String.fromCharCode(Number.parseInt(letter ?? dot, 16)),
  );

/** The name under which a bundle really holds the file of a module. */
export const locate = (contentDir: string, name: string): string =>
  [twinName(name), name, earlierName(name)].find((each) => existsSync(join(contentDir, each))) ?? name;
