import { readFileSync } from "node:fs";
import { formatCount, plural, shorten } from "../analysis/wording.ts";
import { markdownText } from "../report/escape.ts";
import { type Content, Html, html } from "../site/text/html.ts";
import { packageFile } from "../system/package-files.ts";
import type { Part } from "./part.ts";

// Plain templates, so that the job that joins needs neither Astro nor Pagefind.

export interface Front {
  title: string;
  basePath: string;
  commit: string | null;
  repositoryUrl?: string;
  parts: (Part & { route: string })[];
}

const relationTo = (parts: Part[]): string =>
  parts.some(({ uncommitted }) => uncommitted) ? "with uncommitted changes since" : "at";

const UNSEEN =
  "Each part was analysed alone. Imports and calls from one part to another are not seen, so callers, impact, " +
  "cycles and search stop at a part's edge. Files outside these folders are in no part.";

/** The choice of light or dark that the parts' own switch stores. */
const APPLY_THEME = `try{const t=localStorage.getItem("archatlas:v1:theme");if(t)document.documentElement.dataset.theme=t}catch{}`;

const STYLES = ["src/site/styles/tokens.css", "src/site/styles/base.css", "src/site/styles/front-page.css"];
const SHOWN_LANGUAGES = 5;
const LONGEST_DESCRIPTION = 160;

const shipped = (path: string): string => readFileSync(packageFile(path), "utf8");

const descriptionOf = ({ description = "" }: Part): string => shorten(description, LONGEST_DESCRIPTION);

function totalsOf(parts: Part[]): string {
  const sum = (key: "modules" | "symbols" | "lines"): number => parts.reduce((all, { totals }) => all + totals[key], 0);
  return [plural(sum("modules"), "module"), plural(sum("symbols"), "symbol"), plural(sum("lines"), "line")].join(", ");
}

function languagesHtml({ languages }: Part): Content {
  const shown = languages.slice(0, SHOWN_LANGUAGES);
  const others = languages.length - shown.length;
  const items = [
    shown.map(({ label, lines }) => html`<li>${label} <span>${plural(lines, "line")}</span></li>`),
    others > 0 && html`<li><span>and ${formatCount(others)} more</span></li>`,
  ];
  return shown.length > 0 && html`<ul class="languages">${items}</ul>`;
}

function partHtml(part: Front["parts"][number], basePath: string): Html {
  const description = descriptionOf(part);
  return html`
    <li>
      <h2><a href="${basePath}${part.route}">${part.repository.title}</a></h2>
      <code>${part.folder}/</code>
      <p class="size">${totalsOf([part])}</p>
      ${languagesHtml(part)}
      ${description && html`<p>${description}</p>`}
    </li>`;
}

function page({ title, basePath, commit, repositoryUrl, parts }: Front, name: string, opening: Html): string {
  const atCommit = commit ? html`, ${relationTo(parts)} commit <code>${commit.slice(0, 10)}</code>` : "";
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
          <ul class="parts">${parts.map((part) => partHtml(part, basePath))}</ul>
          <p><small>
            Made by archatlas from the source alone${atCommit}.
            Agents can start at <a href="${basePath}llms.txt">llms.txt</a>.
          </small></p>
        </main>
      </body>
    </html>`.markup;
}

/** Laid out as llmstxt.org asks. */
function llmsText({ title, basePath, commit, parts }: Front): string {
  const links = parts.map((part) => {
    const languages = part.languages.map(({ label }) => label).join(", ");
    const note = `${part.folder}/. ${totalsOf([part])}${languages && ` of ${languages}`}. ${descriptionOf(part)}`;
    return `- [${markdownText(part.repository.title)}](${basePath}${part.route}llms.txt): ${markdownText(note)}`;
  });
  return `# ${markdownText(title)}

> An architecture atlas in ${plural(parts.length, "part")}, made by parsing the source${commit ? ` ${relationTo(parts)} commit ${markdownText(commit)}` : ""}.

${UNSEEN}

## Parts

${links.join("\n")}
`;
}

/** The files at the root of a joined site, by name. */
export function frontFiles(front: Front): Record<string, string> {
  const { title, parts } = front;
  const welcome = html`
    <h1>${title}</h1>
    <p class="lead">An architecture atlas in ${plural(parts.length, "part")}. ${totalsOf(parts)}.</p>
    <p class="unseen"><b>Arrows between parts are not shown.</b> ${UNSEEN}</p>`;
  const notFound = html`
    <h1>Page not found</h1>
    <p class="lead">This atlas has no such page. The file may have been moved or removed since the link was made.
    Open the part that held it, and search there.</p>`;
  return {
    "index.html": page(front, `${title} · architecture atlas`, welcome),
    "404.html": page(front, `Page not found · ${title}`, notFound),
    "llms.txt": llmsText(front),
    "favicon.svg": shipped("public/favicon.svg"),
  };
}
