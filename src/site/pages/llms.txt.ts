import { tokensOf } from "../../analysis/agents/schema.ts";
import { CATEGORIES } from "../../model/categories.ts";
import { agentTexts, sections, summary, textResponse } from "../data/agents.ts";
import { atlas } from "../data/atlas.ts";
import { pageHref } from "../routes.ts";
import { count } from "../text/numbers.ts";

// Laid out as llmstxt.org asks: a title, a quoted summary, prose, then lists of links.

/** The repository's own words stay on one line, and make no link or markup. */
const plain = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\`*[\]<>]/g, "\\$&");

const link = (label: string, name: string, note: string): string =>
  `- [${label}](${pageHref(`llms/${name}`)}): ${note}`;

function textLink(label: string, name: string, note: string): string[] {
  const lines = agentTexts.get(name);
  return lines ? [link(label, `${name}.txt`, `${note} About ${count(tokensOf(lines), "token")}.`)] : [];
}

export function GET(): Response {
  const { manifest, overview } = atlas;
  const lines = [
    `# ${plain(manifest.repository.title)}`,
    "",
    `> ${plain(overview.description ?? overview.readme?.paragraphs[0] ?? "The architecture of this repository.")}`,
    "",
    `An architecture atlas, made by parsing the source${manifest.commit ? ` ${manifest.uncommitted ? "with uncommitted changes since" : "at"} commit ${manifest.commit}` : ""}.`,
    "Start with the summary below, list one category, then read the pages of the few modules that matter.",
    `A module's page is at ${pageHref("llms/code/")}PATH.md, and gives its symbols, callers, imports and impact.`,
    "In PATH, a leading dot and any character but letters, digits and ._-@+ is written ~ and two hex digits.",
    'A link marked "possible" is not proven.',
    "",
    ...summary.map((line) => line && `    ${line}`),
    "",
    "## Start here",
    "",
    ...textLink("Bearings", "bearings", "The summary above."),
    link("Overview", "overview.md", "Components, entry points and the main modules."),
    ...textLink("Service map", "services", "Services, stores, endpoints, tables and channels, and what joins them."),
    ...sections.flatMap(({ category }) => textLink(category, `bearings/${category}`, CATEGORIES[category].meaning)),
    "",
    "## Optional",
    "",
    ...textLink("All modules", "bearings/all", "A line for each."),
    ...textLink("Index", "index", "A line for each symbol."),
    link("Cycles", "reports/cycles.md", "Import cycles, and where to cut them."),
    link("Coverage", "reports/coverage.md", "What was not analysed."),
  ];
  return textResponse(`${lines.join("\n")}\n`);
}
