import { blankRanges } from "../shared/lines.ts";

export interface Embedded {
  /** The file with all but its scripts blanked, so that offsets and lines hold. */
  script: string;
  markup: string;
  typescript: boolean;
  jsx: boolean;
  /** Scripts that are loaded by `src`. */
  sources: { specifier: string; start: number }[];
}

const SCRIPT_OR_COMMENT = /<!--[\s\S]*?-->|<script\b((?:"[^"]*"|'[^']*'|[^'">])*?)(?:\/>|>([\s\S]*?)<\/script\s*>)/dg;
const FRONTMATTER = /^\s*---[ \t]*\n([\s\S]*?)^---[ \t]*$/dm;

const attribute = (attributes: string, name: string): string | undefined =>
  new RegExp(`(?:^|\\s)${name}\\s*=\\s*["']?([^"'\\s]+)`).exec(attributes)?.[1];

/** Finds the code in a `.vue`, `.svelte` or `.astro` file. */
export function embeddedScripts(text: string, extension: string): Embedded {
  const ranges: { start: number; end: number }[] = [];
  const sources: Embedded["sources"] = [];
  const languages = extension === ".astro" ? ["ts"] : [];
  const frontmatter = extension === ".astro" ? FRONTMATTER.exec(text) : null;
  const [start, end] = frontmatter?.index === 0 ? (frontmatter.indices?.[1] ?? []) : [];
  if (start !== undefined && end !== undefined) ranges.push({ start, end });

  for (const match of blankRanges(text, ranges).matchAll(SCRIPT_OR_COMMENT)) {
    const attributes = match[1];
    if (attributes === undefined || !/^(module|.*(java|type)script)$/.test(attribute(attributes, "type") ?? "module"))
      continue;
    const specifier = attribute(attributes, "src");
    if (specifier?.startsWith(".")) sources.push({ specifier, start: match.index + match[0].indexOf(specifier) });
    const body = match.indices?.[2];
    if (body) ranges.push({ start: body[0], end: body[1] });
    languages.push(attribute(attributes, "lang") ?? "js");
  }

  const gaps = [0, ...ranges.map((range) => range.end)].map((from, index) => ({
    start: from,
    end: ranges[index]?.start ?? text.length,
  }));
  return {
    // Two scripts may stand on one line, so each ends with a semicolon in place of its closing `<`.
    script: ranges.reduce(
      (script, { end: at }) => `${script.slice(0, at)};${script.slice(at + 1)}`,
      blankRanges(text, gaps),
    ),
    markup: blankRanges(text, ranges),
    typescript: languages.some((language) => /^(tsx?|typescript)$/.test(language)),
    jsx: languages.some((language) => language.endsWith("sx")),
    sources,
  };
}
