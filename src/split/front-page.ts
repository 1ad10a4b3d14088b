import { formatCount, plural, shorten } from "../analysis/wording.ts";
import { type PageFrame, pageHtml, shipped } from "../portal/frame.ts";
import { overviewHtml } from "../portal/overview.ts";
import { SystemRoutes, unreadHtml } from "../portal/pieces.ts";
import { innerFiles, type SiteFiles, systemJsonLine } from "../portal/system.ts";
import { markdownText } from "../report/escape.ts";
import { type Content, type Html, html } from "../site/text/html.ts";
import type { SystemView } from "../views/system/schema.ts";
import type { SitePart } from "./part.ts";

export interface FrontPage {
  title: string;
  basePath: string;
  commit: string | null;
  repositoryUrl?: string;
  parts: (SitePart & { route: string })[];
  /** What joins the parts. Absent where all were built before parts had surfaces. */
  system?: SystemView;
}

/** In a part's route, only hex digits follow a tilde. */
const SYSTEM_FOLDER = "~system/";

const relationTo = (parts: SitePart[]): string =>
  parts.some(({ uncommitted }) => uncommitted) ? "with uncommitted changes since" : "at";

const UNSEEN =
  "Each part was analysed alone. Imports and calls from one part to another are not seen, so callers, impact, " +
  "cycles and search stop at a part's edge. Files outside these folders are in no part.";

const LINKED =
  "Each part was analysed alone, and then matched with the others by endpoints, channels, tables and exports. " +
  "An import by a relative path is not seen to cross, and files outside these folders are in no part.";

const SHOWN_LANGUAGES = 5;
const LONGEST_DESCRIPTION = 160;

const descriptionOf = ({ description = "" }: SitePart): string => shorten(description, LONGEST_DESCRIPTION);

function totalsOf(parts: SitePart[]): string {
  const sum = (key: "modules" | "symbols" | "lines"): number => parts.reduce((all, { totals }) => all + totals[key], 0);
  return [plural(sum("modules"), "module"), plural(sum("symbols"), "symbol"), plural(sum("lines"), "line")].join(", ");
}

function languagesHtml({ languages }: SitePart): Content {
  const shown = languages.slice(0, SHOWN_LANGUAGES);
  const others = languages.length - shown.length;
  const items = [
    shown.map(({ label, lines }) => html`<li>${label} <span>${plural(lines, "line")}</span></li>`),
    others > 0 && html`<li><span>and ${formatCount(others)} more</span></li>`,
  ];
  return shown.length > 0 && html`<ul class="languages">${items}</ul>`;
}

function partHtml(part: FrontPage["parts"][number], basePath: string): Html {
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

/** Laid out as llmstxt.org asks. */
function llmsText({ title, basePath, commit, parts, system }: FrontPage, frame: PageFrame): string {
  const links = parts.map((part) => {
    const languages = part.languages.map(({ label }) => label).join(", ");
    const note = `${part.folder}/. ${totalsOf([part])}${languages && ` of ${languages}`}. ${descriptionOf(part)}`;
    return `- [${markdownText(part.repository.title)}](${basePath}${part.route}llms.txt): ${markdownText(note)}`;
  });
  return `# ${markdownText(title)}

> An architecture atlas in ${plural(parts.length, "part")}, made by parsing the source${commit ? ` ${relationTo(parts)} commit ${markdownText(commit)}` : ""}.

${system ? `${LINKED}\n\n## System\n\n${systemJsonLine(frame)}` : UNSEEN}

## Parts

${links.join("\n")}
`;
}

/** The files of a joined site that belong to no part, by name. */
export function frontFiles(front: FrontPage): SiteFiles {
  const { title, basePath, commit, repositoryUrl, parts, system } = front;
  const provenance = commit ? html`, ${relationTo(parts)} commit <code>${commit.slice(0, 10)}</code>` : "";
  const hasSearch = system !== undefined;
  const frame: PageFrame = {
    title,
    basePath,
    folder: SYSTEM_FOLDER,
    repositoryUrl,
    provenance,
    noun: ["part", "parts"],
    hasSearch,
  };
  const routes = system && new SystemRoutes(frame, system);
  const caveat = system
    ? html`<p class="quiet">${LINKED}</p>${unreadHtml(system, frame)}`
    : html`<p class="unseen"><b>Arrows between parts are not shown.</b> ${UNSEEN}</p>`;
  const welcome = html`
    <h1>${title}</h1>
    <p class="lead">An architecture atlas in ${plural(parts.length, "part")}. ${totalsOf(parts)}.</p>
    ${caveat}`;
  const notFound = html`
    <h1>Page not found</h1>
    <p class="lead">This atlas has no such page. The file may have been moved or removed since the link was made.
    Open the part that held it, and search there.</p>`;
  const cards = html`<ul class="parts">${parts.map((part) => partHtml(part, basePath))}</ul>`;
  return {
    ...(routes && innerFiles(frame, routes, system)),
    "index.html": pageHtml(frame, `${title} · architecture atlas`, welcome, [
      cards,
      routes && overviewHtml(frame, routes, system),
    ]),
    "404.html": pageHtml(frame, `Page not found · ${title}`, notFound, cards),
    "llms.txt": llmsText(front, frame),
    "favicon.svg": shipped("public/favicon.svg"),
  };
}
