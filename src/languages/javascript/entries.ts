import { asRecord, asText } from "../../model/data.ts";
import type { EntrySignal } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import { lineOf } from "../shared/lines.ts";
import type { FileFinder, ResolvedFile } from "./files.ts";
import type { NpmPackage } from "./packages.ts";

const RUNNER =
  /\b(?:node|nodemon|tsx|ts-node|ts-node-dev|bun|deno|vite-node|electron|pm2)\s[^&|;]*?([\w./-]+\.[cm]?[jt]sx?|(?<=\s)\.?[\w.-]*\/[\w./-]+)(?=\s|$)/g;

/** Scripts of these names start the program; others are chores. */
const STARTS_PROGRAM = /^(start|serve|dev)\b/;

/** Where each framework starts unless told otherwise, most telling first. */
const FRAMEWORK_STARTS = new Map([
  ["next", ["app/layout", "src/app/layout", "pages/_app", "src/pages/_app", "pages/index", "src/pages/index"]],
  ["@sveltejs/kit", ["src/routes/+page.svelte", "src/routes/+layout.svelte"]],
  ["astro", ["src/pages/index.astro"]],
  ["nuxt", ["app.vue", "app/app.vue", "pages/index.vue"]],
  ["expo-router", ["src/app/_layout", "app/_layout", "src/app/index", "app/index"]],
  ["@remix-run/react", ["app/root"]],
  ["@react-router/dev", ["app/root"]],
  ["react-scripts", ["src/index"]],
  ["@vue/cli-service", ["src/main"]],
]);

/** A package's entry may be a shim that only loads a build of `src/index`. */
function librarySource(owner: NpmPackage, finder: FileFinder, tree: Tree): ResolvedFile | undefined {
  const found = finder.inPackage(owner, "", ["import"]);
  const source = joinPath(owner.folder, "src");
  const isShim =
    found &&
    !isInside(found.file, source) &&
    /["']\.\/(dist\/|build\/|index\.js["'])/.test(tree.text(found.file) ?? "");
  const index = isShim ? finder.atPath(source, true, true) : undefined;
  return index ? { file: index, rule: "guessed-path" } : found;
}

/** The ways in that one `package.json` names. */
export function packageEntries(owner: NpmPackage, finder: FileFinder, tree: Tree): EntrySignal[] {
  const { data, manifest } = owner;
  const text = tree.text(manifest) ?? "";
  const signal = (
    found: ResolvedFile | undefined,
    kind: EntrySignal["kind"],
    reason: string,
    ...keys: string[]
  ): EntrySignal[] => {
    const line = keys.map((key) => lineOf(text, `"${key}"`)).find(Boolean);
    const doubt = found?.rule === "guessed-path" ? " (its source, going by the name)" : "";
    return found ? [{ file: found.file, kind, reason: reason + doubt, seenAt: { file: manifest, line } }] : [];
  };
  const find = (path: string | undefined): ResolvedFile | undefined =>
    path ? (finder.target(owner, path) ?? finder.guessTarget(owner, path)) : undefined;
  const title = owner.name ?? "the package";

  const commands = typeof data.bin === "string" ? { [title.replace(/^@.*\//, "")]: data.bin } : asRecord(data.bin);
  const subpaths = Object.keys(asRecord(data.exports)).filter((key) => key.startsWith("./") && !key.includes("*"));
  const isLibrary =
    ["exports", "main", "module", "types"].some((field) => data[field]) || (owner.name && !data.private);
  return [
    ...Object.entries(commands).flatMap(([name, path]) =>
      signal(find(asText(path)), "command", `is the "${name}" command`, "bin"),
    ),
    ...(isLibrary
      ? signal(
          librarySource(owner, finder, tree),
          owner.name || !owner.folder ? "library" : "subpackage",
          `is what importing ${title} gives`,
          "exports",
          "main",
          "module",
        )
      : []),
    ...[...FRAMEWORK_STARTS].flatMap(([framework, paths]) => {
      const file =
        owner.dependencies.has(framework) &&
        paths.map((path) => finder.atPath(joinPath(owner.folder, path), true)).find(Boolean);
      return file
        ? signal({ file, rule: "package-manifest" }, "app", `is where the ${framework} application starts`, framework)
        : [];
    }),
    ...subpaths.flatMap((key) =>
      signal(
        finder.inPackage(owner, key.slice(2), ["import"]),
        "subpackage",
        `is exported as ${title}${key.slice(1)}`,
        key,
      ).map((each) => ({ ...each, specifier: `${title}${key.slice(1)}` })),
    ),
    ...Object.entries(asRecord(data.scripts)).flatMap(([name, command]) =>
      [...String(command).matchAll(RUNNER)].flatMap(([, path]) =>
        signal(find(path), STARTS_PROGRAM.test(name) ? "app" : "script", `is run by the "${name}" script`, name),
      ),
    ),
  ];
}

const PAGE_SCRIPT =
  /<!--[\s\S]*?(?:-->|$)|<script\b[^<>]*\ssrc=["']?([^"':\s>?]+)["'\s>?]|\b(?:import|from)\s*\(?["']([./][^"']*)["']/g;

/** The scripts that a page loads, by `src` or by an import of its own, which is how a browser application starts. */
export function pageEntries(page: string, tree: Tree): EntrySignal[] {
  const text = tree.text(page) ?? "";
  return [...text.matchAll(PAGE_SCRIPT)].flatMap(([tag, source, imported = source]): EntrySignal[] => {
    if (imported === undefined) return [];
    // A path from the root starts at the folder that is served, which may lie above the page's.
    const folders = imported.startsWith("/") ? foldersAbove(page) : [folderOf(page)];
    const file = folders.map((folder) => tree.file(joinPath(folder, imported))).find(Boolean);
    const seenAt = { file: page, line: lineOf(text, tag) };
    return file ? [{ file, kind: "app", reason: `is loaded by ${baseNameOf(page)}`, seenAt }] : [];
  });
}
