import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bearingsListing, bearingsSections, bearingsSummary } from "../../model/bearings-wording.ts";
import { atlas } from "./atlas.ts";
import { bundleDir } from "./location.ts";

const { agents, history } = atlas;

export const sections = agents ? bearingsSections(agents.bearings, history) : [];
export const summary = agents ? bearingsSummary(agents.bearings, sections) : [];

/** The texts under `llms/`, by name. A bundle from before they existed has none. */
export const agentTexts = new Map<string, string[]>(
  agents && [
    ["bearings", summary],
    ["bearings/all", bearingsListing(sections, history)],
    ...sections.map((each): [string, string[]] => [`bearings/${each.category}`, bearingsListing([each], history)]),
    ["index", agents.index],
  ],
);

/** The bundle's Markdown pages, without their extension. They keep their places, so their links to each other hold. */
export const markdownPages = (): string[] =>
  readdirSync(bundleDir, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => /^(overview|(code|components|reports)\/.*)\.md$/.test(name))
    .map((name) => name.slice(0, -".md".length));

export const markdownPage = (name: string): string => readFileSync(join(bundleDir, `${name}.md`), "utf8");

export const textResponse = (text: string): Response =>
  new Response(text, { headers: { "Content-Type": "text/plain; charset=utf-8" } });
