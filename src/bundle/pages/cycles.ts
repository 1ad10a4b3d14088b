import type { Cycle } from "../../analysis/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { markdownText } from "../../report/escape.ts";
import { LAYOUT } from "../layout.ts";
import { describeCycles } from "../summary.ts";
import { bullets, labelled, linksFrom, type PageBlock, page } from "./markdown.ts";

const MAX_CYCLES = 100;
const MAX_MEMBERS = 40;
const MAX_HOPS = 40;
const MAX_CUTS = 5;
const HOW = { load: "at load time", deferred: "through deferred imports", type: "through type imports" };

const links = linksFrom(LAYOUT.cyclesPage);

export function cyclesPage(cycles: Cycle[]): string[] {
  return page([
    "# Cycles",
    links.to("Overview", LAYOUT.overviewPage),
    `Groups that import each other for certain: ${describeCycles(cycles)}.`,
    "Only a cycle at load time can fail at start-up. The others are coupling.",
    ...cycles.slice(0, MAX_CYCLES).flatMap(describeCycle),
    cycles.length > MAX_CYCLES ? `\`${LAYOUT.cycles}\` holds the other ${cycles.length - MAX_CYCLES}.` : undefined,
  ]);
}

function describeCycle({ timing, level, members, loop, cuts, omittedCuts = 0, searchCut }: Cycle): PageBlock[] {
  const member = (name: string): string => (level === "file" ? links.module(name) : markdownText(name));
  const unlisted = Math.max(0, cuts.length - MAX_CUTS) + omittedCuts;
  return [
    `## ${plural(members.length, level)}${level === "file" ? `, ${HOW[timing]}` : ""}`,
    labelled("Members", members, member, MAX_MEMBERS),
    "One shortest loop:",
    bullets(
      loop,
      (hop) =>
        `${links.module(hop.file, hop.line)} imports ${member(hop.to)}${level === "file" ? ` (${hop.timing})` : ""}`,
      MAX_HOPS,
    ),
    cuts.length > 0 ? "Where to cut:" : `No single import ${searchCut ? "that was tried " : ""}frees a ${level}.`,
    bullets(
      cuts.slice(0, MAX_CUTS),
      ({ file, to, lines, freed }) =>
        `Remove the import of ${member(to)} from ${links.module(file)} (${lines.length > 1 ? "lines" : "line"} ` +
        `${lines.join(", ")}), and ${plural(freed, `${level} leaves`, `${level}s leave`)} the cycle.`,
    ),
    unlisted > 0 ? `Not listed: ${plural(unlisted, "more cut")}.` : undefined,
    searchCut ? "The group is too large to search in full, so a shorter loop or a better cut may exist." : undefined,
  ];
}
