import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatCount, plural } from "../analysis/wording.ts";
import { markdownText } from "../report/escape.ts";
import { html } from "../site/text/html.ts";
import type { SystemView } from "../views/system/schema.ts";
import { type PageFrame, pageHtml, shipped } from "./frame.ts";
import { areaPage, overviewHtml } from "./overview.ts";
import { SystemRoutes, unreadHtml } from "./pieces.ts";
import { repositoryPage } from "./repository.ts";

const SYSTEM_FORMAT = 1;

/** By name, from the base path. */
export type SiteFiles = Record<string, string>;

/** The search's index: for each repository its name, its page, and rows of a name, a kind and an anchor. */
function searchIndex(routes: SystemRoutes, { repositories }: SystemView): unknown {
  return repositories.map(({ name, members, contracts, unusedExports }) => [
    name,
    routes.repository(name),
    [
      [name, "", ""],
      ...members.flatMap(({ id, label }) => (id === name ? [] : [[label, "service", ""]])),
      ...contracts.map((each) => [each.name, each.kind, each.anchor]),
      ...unusedExports.map((each) => [each.name, "export", "other-exports"]),
    ],
  ]);
}

function systemJson({ repositories, unread, members, links, cycles }: SystemView): string {
  return JSON.stringify({
    format: SYSTEM_FORMAT,
    repositories: [
      ...repositories.map(({ name, commit, uncommitted, atlasUrl, unseen }) => ({
        name,
        commit,
        uncommitted,
        atlasUrl,
        unseen,
      })),
      ...unread,
    ],
    members,
    links,
    cycles: cycles.map(({ kind, members: among }) => ({ kind, members: among.map(({ id }) => id) })),
  });
}

/** All of a system's files but its front page. */
export function innerFiles(frame: PageFrame, routes: SystemRoutes, view: SystemView): SiteFiles {
  return Object.fromEntries([
    ...view.repositories.map((each) => [
      `${routes.repositoryFolder(each.name)}index.html`,
      repositoryPage(frame, routes, view, each),
    ]),
    ...view.areas.map((each) => [`${routes.areaFolder(each.id)}index.html`, areaPage(frame, routes, view, each)]),
    [`${frame.folder}search.json`, JSON.stringify(searchIndex(routes, view))],
    [`${frame.folder}search.js`, shipped("dist/lib/portal-search.js")],
    [`${frame.folder}system.json`, systemJson(view)],
  ]);
}

export const systemJsonLine = ({ basePath, folder }: PageFrame): string =>
  `- [Links](${basePath}${folder}system.json): Every link between them, by endpoint, channel, table or export, and their cycles.`;

/** Laid out as llmstxt.org asks. */
function llmsText(frame: PageFrame, routes: SystemRoutes, { repositories, unread }: SystemView): string {
  const lines = repositories.map(({ name, usedBy, dependsOn, commit }) => {
    const note = `Uses ${dependsOn.join(", ") || "none"}. Used by ${usedBy.join(", ") || "none"}.${commit ? ` At commit ${commit}.` : ""}`;
    return `- [${markdownText(name)}](${routes.repository(name)}): ${markdownText(note)}`;
  });
  const unseen = unread.map(
    ({ name, problem }) => `${markdownText(`${name} could not be read, so its links are missing. ${problem}`)}\n\n`,
  );
  return `# ${markdownText(frame.title)}

> The atlas of a system of ${plural(repositories.length, ...frame.noun)}, made by parsing their source.

${unseen.join("")}## System

${systemJsonLine(frame)}

## Repositories

${lines.join("\n")}
`;
}

/** The whole site of a system of repositories. */
export function systemFiles(title: string, basePath: string, view: SystemView): SiteFiles {
  const frame: PageFrame = { title, basePath, folder: "", noun: ["repository", "repositories"], hasSearch: true };
  const routes = new SystemRoutes(frame, view);
  const contracts = view.repositories.flatMap((each) => each.contracts);
  const used = contracts.filter(({ users }) => users.length > 0).length;
  const welcome = html`
    <h1>${title}</h1>
    <p class="lead">A system of ${plural(view.repositories.length, ...frame.noun)}. Of its ${plural(contracts.length, "contract")}, another service is seen to use ${formatCount(used)}.</p>
    ${unreadHtml(view, frame)}`;
  const notFound = html`<h1>Page not found</h1><p class="lead">This atlas has no such page. Search for it, or go to <a href="${basePath}">the front page</a>.</p>`;
  return {
    ...innerFiles(frame, routes, view),
    "index.html": pageHtml(frame, `${title} · system atlas`, welcome, overviewHtml(frame, routes, view)),
    "404.html": pageHtml(frame, `Page not found · ${title}`, notFound, undefined),
    "llms.txt": llmsText(frame, routes, view),
    "favicon.svg": shipped("public/favicon.svg"),
  };
}

export function writeFiles(folder: string, files: SiteFiles): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
