import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import markdownIt from "markdown-it";
import { expect, test } from "vitest";
import { projectRoot } from "../support/package.ts";

const markdown = markdownIt({ html: true });

function filesIn(folder: string, name: RegExp): string[] {
  const paths = readdirSync(join(projectRoot, folder), { recursive: true, encoding: "utf8" });
  return paths.filter((path) => name.test(path)).map((path) => posix.join(folder, path.replaceAll("\\", "/")));
}

const read = (path: string): string => readFileSync(join(projectRoot, path), "utf8");

const PAGES = ["README.md", ...filesIn("docs", /\.md$/)];

/** Spells each heading as GitHub does in an anchor. */
function anchorsOf(page: string): string[] {
  return [...markdown.render(read(page)).matchAll(/<h\d>(.*)<\/h\d>/g)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/<.*?>|&\w+;|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

/** The page's relative links and pictures, from the repository's root. */
function linksOf(page: string): string[] {
  return [...markdown.render(read(page)).matchAll(/ (?:href|src|srcset)="(?!\w+:)([^"]+)"/g)].map(([, link = ""]) =>
    link.startsWith("#") ? page + link : posix.join(posix.dirname(page), decodeURI(link)),
  );
}

function resolves(link: string): boolean {
  const [path = "", anchor] = link.split("#");
  return existsSync(join(projectRoot, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

test("every relative link in the manual leads to a file, and to a heading if it names one", () => {
  expect(["docs/cli.md#the-api", "docs/cli.md#gone", "docs/gone.md"].map(resolves)).toEqual([true, false, false]);
  const broken = PAGES.flatMap((page) => linksOf(page).flatMap((link) => (resolves(link) ? [] : `${page}: ${link}`)));
  expect(broken).toEqual([]);
});

test("the README links to every page, and every picture is shown", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(PAGES.slice(1)));
  expect(PAGES.flatMap(linksOf)).toEqual(expect.arrayContaining(filesIn("docs/images", /\.\w+$/)));
});

test("every page that the code names is there", () => {
  const sources = ["src", "action", "templates", "tools", "bench"].flatMap((dir) => filesIn(dir, /\.(ts|astro|yml)$/));
  const named = ["action.yml", "archatlas.schema.json", ...sources].flatMap(
    (path) => read(path).match(/(?<![\w/])docs\/[\w/-]+\.md(#[\w-]+)?/g) ?? [],
  );
  expect(named).toContain("docs/gitlab.md");
  expect(named.filter((link) => !resolves(link))).toEqual([]);
});
