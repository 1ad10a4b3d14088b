import { docStems, indexStems, sourceFolders } from "../model/conventions.generated.ts";
import type { Project } from "../model/graph.ts";
import { shortPackageName, withoutDomain } from "../model/package-names.ts";
import { baseNameOf, folderOf, foldersAbove, relativeTo, stemOf } from "../model/paths.ts";

// What the names of files and folders say about them, in any language.

const PASS_THROUGH = new Set(["src", "source", "sources", "lib", "main", ...sourceFolders]);
const AUXILIARY =
  /^[._]?(examples?|samples?|demos?|docs?|docs_src|documentation|website|scripts?|tools|bench|benchmarks?|playground|sandbox|fixtures|testdata|tests?|e2e|vendor|third_party)$|^\./i;
const FRONT_FILE = new Set([...indexStems, ...docStems]);

export { stemOf };

/** Whether a folder's name says nothing of what is in it. */
export const isPassThrough = (folder: string): boolean => PASS_THROUGH.has(baseNameOf(folder).toLowerCase());

/** Whether a file speaks for its folder, as `index.ts` does. */
export const isFrontFile = (path: string): boolean => FRONT_FILE.has(stemOf(path));

/** Tells the code that surrounds a product, such as examples and build scripts, from the product. */
export function auxiliaryTest(projects: Project[]): (path: string) => boolean {
  // Only directly under a project's root: deeper down, `tools` and `example` are ordinary package names.
  const roots = new Set(["", ...projects.map((project) => project.folder)]);
  return (path) =>
    (roots.has(folderOf(path)) && /\.config\.\w+$|^\./.test(baseNameOf(path))) ||
    foldersAbove(path).some(
      (folder) => folder !== "" && roots.has(folderOf(folder)) && AUXILIARY.test(relativeTo(folder, folderOf(folder))),
    );
}

/** What people call the project of a root manifest: `memos` for `github.com/usememos/memos`, `shop` for `@shop/source`. */
export const projectNameOf = (manifestName: string, family?: string): string =>
  shortPackageName(withoutDomain(manifestName, family))
    .replace(/^@([^/]+)\/(\1|source|repo|main|app|core|framework|platform)$/, "$1")
    .replace(/(?<=.)[-_.](monorepo|workspaces?|root|parent)$/, "");

/** What a project's generator wrote, and nobody replaced. */
const PLACEHOLDER_DESCRIPTION =
  /^(add your description|demo project for spring boot|the (skeleton application for the )?laravel framework|a new flutter|todo\b|[#<![])/i;

export const descriptionOf = (project: Project | undefined): string | undefined =>
  project?.description && !PLACEHOLDER_DESCRIPTION.test(project.description) ? project.description : undefined;
