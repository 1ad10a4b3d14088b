import { baseNameOf, folderOf } from "../../model/paths.ts";
import { isFolder, isModule } from "../data/atlas.ts";
import { lineHref } from "../data/source-links.ts";
import { folderHref, moduleHref } from "../routes.ts";
import { type Content, type Html, html } from "./html.ts";

// `here` is the module whose page the link is on, if it is on one.

/** A link with a class, or text that looks the same where there is nowhere to go. */
export const markedHtml = (className: string, href: string | undefined, label: Content): Html =>
  href ? html`<a class="${className}" href="${href}">${label}</a>` : html`<span class="${className}">${label}</span>`;

/** A module or a package's folder. Any other file has no page, and is plain text. */
export function moduleLinkHtml(path: string, here?: string): Html {
  const href = isModule(path) ? moduleHref(path, here) || "#main" : isFolder(path) && folderHref(path);
  if (!href) return markedHtml("path", undefined, path);
  const folder = folderOf(path);
  return markedHtml("path", href, [folder && html`<span>${folder}/</span>`, baseNameOf(path) || "."]);
}

/** A short one says only the line, where the file has just been named. */
export function lineLinkHtml({ file, line }: { file: string; line?: number }, here?: string, short = false): Html {
  const label = short && line ? `line ${line}` : `${file}${line ? `:${line}` : ""}`;
  return markedHtml("at", lineHref(file, line, here), label);
}
