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
    const page = withShortLinks(readFileSync(path.join(bundleDir, name), "utf8"), name);
    writeFileSync(target, name.startsWith("code/") ? compacted(page) : page);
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

const FENCED = /^(`{3,})[^`\n]*\n[\s\S]*?^\1$/.source;
const SIGNATURE = /^\*([a-z]+, lines? [\d to]+)\*\n\n```[\w-]*\n([^`\n]+)\n```$/.source;
const HEADING = /^(#{3,4}) <a id="s-[^"]*"><\/a>(.*)\n/.source;
const ANCHOR = /(?<=: |`, )<a id="s-[^"]*"><\/a>/.source;
const RELATIONS = /^- \*\*([A-Z][a-z ]+:)\*\* (.*)/.source;
const IMPORT = /^- \[((?:\\.|[^\\\]\n])+)\]\([^#)]*\)/.source;
const BREADCRUMBS = /^\[Overview\]\(.*\n\n/.source;
const COMPACTED = new RegExp([FENCED, SIGNATURE, ANCHOR, RELATIONS, IMPORT, HEADING, BREADCRUMBS].join("|"), "gm");

/**
 * Agents read a module's page as plain text and pay for each token, so what only repeats something goes: an anchor
 * repeats its symbol's name, an import's link its path, and the breadcrumbs the front matter. Fenced code stays as it is.
 */
function compacted(markdown: string): string {
  return markdown.replace(COMPACTED, (whole: string, ...groups: (string | undefined)[]) => {
    const [fence, place, signature, label, links, imported, level, name] = groups;
    if (fence) return whole;
    if (place) return `${place}: \`${signature}\``;
    if (links) return `- ${label} ${unescaped(withoutAnchors(links))}`;
    if (level) return `${level} ${unescaped(name ?? "")}`;
    return imported ? `- ${unescaped(imported)}` : "";
  });
}

/** A search for `__init__` should find it. */
const unescaped = (text: string): string => text.replaceAll("\\_", "_");

const LINK = /\[((?:\\.|[^\\\]])*)\]\(([^#)]*)#s-[^)]*\)/g;
const BETWEEN_LINKS_TO_ONE_PAGE = /\]\(([^)]+)\)( \(possible\))?, \[(?=(?:\\.|[^\\\]])*\]\(\1\))/g;

/** A symbol of the same page needs no link, and neighbours from one other page share theirs. */
const withoutAnchors = (links: string): string =>
  links
    .replace(LINK, (_, name: string, page: string) => (page ? `[${name}](${page})` : name))
    .replace(BETWEEN_LINKS_TO_ONE_PAGE, "$2, ");
