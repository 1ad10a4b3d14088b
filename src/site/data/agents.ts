import { bearingsListing, bearingsSections, bearingsSummary } from "../../report/wording/bearings.ts";
import { serviceMapLines } from "../services/text.ts";
import { atlas } from "./atlas.ts";

const { agents, history } = atlas;

export const sections = agents ? bearingsSections(agents.bearings, history) : [];
export const summary = agents ? bearingsSummary(agents.bearings, sections) : [];

const serviceMap = serviceMapLines();

/** The texts under `llms/`, by name. A bundle from before they existed has none. */
export const agentTexts = new Map<string, string[]>(
  agents && [
    ["bearings", summary],
    ["bearings/all", bearingsListing(sections, history)],
    ...sections.map((each): [string, string[]] => [`bearings/${each.category}`, bearingsListing([each], history)]),
    ["index", agents.index],
    ...(serviceMap.length > 0 ? [["services", serviceMap] satisfies [string, string[]]] : []),
  ],
);

export const textResponse = (text: string): Response =>
  new Response(text, { headers: { "Content-Type": "text/plain; charset=utf-8" } });
