import { baseNameOf, folderOf } from "../../model/paths.ts";
import { isFolder, isModule } from "../data/atlas.ts";
import { lineHref } from "../data/source-links.ts";
import { folderHref, moduleHref } from "../routes.ts";
import { escapeAttribute, escapeText } from "./html.ts";

// `here` is the module whose page the link is on, if it is on one.

/** A link with a class, or text that looks the same where there is nowhere to go. */
export const markedHtml = (className: string, href: string | undefined, labelHtml: string): string =>
  href
    ? `<a class="${className}" href="${escapeAttribute(href)}">${labelHtml}</a>`
    : `<span class="${className}">${labelHtml}</span>`;

/** A module or a package's folder. Any other file has no page, and is plain text. */
export function moduleLinkHtml(path: string, here?: string): string {
  const href = isModule(path) ? moduleHref(path, here) || "#main" : isFolder(path) && folderHref(path);
  if (!href) return markedHtml("path", undefined, escapeText(path));
  const folder = folderOf(path);
  return markedHtml(
    "path",
    href,
    (folder && `<span>${escapeText(folder)}/</span>`) + escapeText(baseNameOf(path) || "."),
  );
}

/** A short one says only the line, where the file has just been named. */
export function lineLinkHtml({ file, line }: { file: string; line?: number }, here?: string, short = false): string {
  const label = short && line ? `line ${line}` : `${file}${line ? `:${line}` : ""}`;
  return markedHtml("at", lineHref(file, line, here), escapeText(label));
}
