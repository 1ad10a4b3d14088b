import { readFileSync } from "node:fs";
import { memoize } from "../model/collections.ts";
import { type Content, Html, html } from "../site/text/html.ts";
import { packageFile } from "../system/package-files.ts";

// Plain templates, so that the job that joins atlases needs neither Astro nor Pagefind.

export interface PageFrame {
  title: string;
  basePath: string;
  /** Where all but the front page lie, from the base path. */
  folder: string;
  repositoryUrl?: string;
  /** Ends "Made by archatlas from the source alone". */
  provenance?: Content;
  /** What one of the atlases is called. */
  noun: [one: string, many: string];
  hasSearch: boolean;
}

/** The choice of light or dark that the atlases' own switch stores. */
const APPLY_THEME = `try{const t=localStorage.getItem("archatlas:v1:theme");if(t)document.documentElement.dataset.theme=t}catch{}`;

const STYLES = ["tokens", "base", "front-page", "diagram", "portal"].map((name) => `src/site/styles/${name}.css`);

export const shipped = memoize((path: string): string => readFileSync(packageFile(path), "utf8"));

const searchHtml = ({ basePath, folder }: PageFrame): Html => html`
  <search hidden data-index="${basePath}${folder}search.json">
    <input type="search" aria-label="Search the whole system" placeholder="Search endpoints, channels, tables, exports (Ctrl K)" autocomplete="off">
    <p role="status"></p>
    <ul class="rows"></ul>
  </search>
  <script type="module" src="${basePath}${folder}search.js"></script>`;

export function pageHtml(frame: PageFrame, name: string, opening: Content, content: Content): string {
  const { title, basePath, repositoryUrl, provenance, hasSearch } = frame;
  return html`
    <!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${name}</title>
        <link rel="icon" href="${basePath}favicon.svg">
        <script>${new Html(APPLY_THEME)}</script>
        <style>${new Html(STYLES.map(shipped).join(""))}</style>
      </head>
      <body>
        <header>
          <a class="brand" href="${basePath}"><img src="${basePath}favicon.svg" alt=""><span><b>${title}</b> atlas</span></a>
          ${/^https?:\/\//i.test(repositoryUrl ?? "") && html`<a href="${repositoryUrl}">Repository</a>`}
        </header>
        <main>
          ${opening}
          ${hasSearch && searchHtml(frame)}
          ${content}
          <p class="colophon"><small>
            Made by archatlas from the source alone${provenance}.
            Agents can start at <a href="${basePath}llms.txt">llms.txt</a>.
          </small></p>
        </main>
      </body>
    </html>`.markup;
}
