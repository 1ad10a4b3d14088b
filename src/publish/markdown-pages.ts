import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { memoize } from "../model/collections.ts";

/** Copies the bundle's Markdown pages to `llms/`. They keep their places, so their links to each other hold. */
export function copyMarkdownPages(bundleDir: string, siteDir: string): void {
  const made = memoize((folder: string) => mkdirSync(folder, { recursive: true }));
  const pagesIn = (folder: string): string[] =>
    readdirSync(path.join(bundleDir, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = path.posix.join(folder, entry.name);
      if (entry.isDirectory()) return /^(code|components|reports)(\/|$)/.test(name) ? pagesIn(name) : [];
      return name.endsWith(".md") ? [name] : [];
    });
  for (const name of pagesIn("")) {
    const target = path.join(siteDir, "llms", name);
    made(path.dirname(target));
    writeFileSync(target, withShortLinks(readFileSync(path.join(bundleDir, name), "utf8"), name));
  }
}

/** The bundle's links climb to its root and come down again, which is a quarter of a page's bytes. */
function withShortLinks(markdown: string, name: string): string {
  const folders = name.split("/").slice(0, -1);
  // From the deepest folder up, so that each link takes the shortest way.
  return folders.reduceRight(
    (text, _, depth) =>
      text.replaceAll(`](${"../".repeat(folders.length)}${folders.slice(0, depth + 1).join("/")}/`, () =>
        depth === folders.length - 1 ? "](" : `](${"../".repeat(folders.length - depth - 1)}`,
      ),
    markdown,
  );
}
