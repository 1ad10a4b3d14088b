import { shorten } from "../analysis/wording.ts";
import type { Companion, ContractChange, DiffReport, Finding, Hotspot } from "../model/diff.ts";
import type { Gap } from "../model/warnings.ts";
import { code, prose, type ReportLinks, someNames } from "./diff-links.ts";
import { siteLink } from "./diff-peers.ts";
import { contractSentence, contractVerdict, verdictOf } from "./wording/diff.ts";

// The pieces of Markdown that the short comment and the whole report share.

export type MarkdownBlock = string | false | undefined;

export const join = (blocks: MarkdownBlock[]): string => blocks.filter(Boolean).join("\n\n");

export const fold = (summary: string, ...blocks: MarkdownBlock[]): MarkdownBlock =>
  blocks.some(Boolean) && `<details><summary>${summary}</summary>\n\n${join(blocks)}\n\n</details>`;

export const headline = (report: DiffReport): string =>
  `**archatlas${report.folder ? ` ${code(report.folder)}` : ""}:** ${verdictOf(report)}`;

export const commitsOf = ({ base, head }: DiffReport): string =>
  `${base.slice(0, 7)} → ${head?.slice(0, 7) ?? "working tree"}`;

const MARKS = { error: "❌", warning: "⚠️", note: "ℹ️" };
const MOST_PEER_SITES = 4;
const MOST_HOPS = 8;
const LONGEST_REASON = 500;
const USERS_NAMED = 2;

export function findingRow(links: ReportLinks, finding: Finding): string {
  const { level, rule, file, line, message, reason, evidence = [], peerSites = [] } = finding;
  const hops = evidence.slice(0, MOST_HOPS).map((hop) => links.place(hop.file, hop.line));
  const end = evidence.length > MOST_HOPS ? `${evidence.length - MOST_HOPS} more` : code(evidence.at(-1)?.to ?? "");
  const details = [
    hops.length > 0 && `${rule.endsWith("-cycle") ? "Loop" : "Chain"}: ${[...hops, end].join(" → ")}`,
    (peerSites.length > 1 || peerSites[0]?.url) &&
      `There: ${peerSites.slice(0, MOST_PEER_SITES).map(siteLink).join(", ")}`,
    reason && `Why: ${prose(reason.slice(0, LONGEST_REASON))}`,
  ].filter(Boolean);
  return [
    `${MARKS[level]} **${level}** ${code(rule)} at ${links.place(file, line)}: ${prose(message)}`,
    ...details,
  ].join("<br>");
}

export const gapRow = ({ file, line, message }: Gap): string =>
  `${code(line ? `${file}:${line}` : file)}: ${prose(message)}`;

export function contractRow(links: ReportLinks, contract: ContractChange): string {
  const { kind, name, change, file, line, users } = contract;
  const verdict = contractVerdict(contract);
  const named = change === "removed" ? links.inBase(name, file, line) : links.source(name, file, line);
  const used = `${change === "removed" ? "Was used" : "Used"} here by ${someNames([...new Set(users.map(links.shortName))], USERS_NAMED)}.`;
  return [
    verdict && `**${verdict}:**`,
    `${kind} ${named} ${prose(shorten(contractSentence(contract), LONGEST_REASON))}`,
    users.length > 0 && used,
  ]
    .filter(Boolean)
    .join(" ");
}

export function hotspotRow(links: ReportLinks, { changes }: DiffReport, { id, reasons }: Hotspot): string {
  const { file = id, line = 1 } = changes.find((each) => each.id === id) ?? {};
  return `${links.source(links.shortName(id), file, line)} in ${code(file)}: ${prose(reasons.join("; "))}`;
}

export const companionRow = (companion: Companion): string =>
  `${code(companion.file)} did not change, though it did in ${companion.together} of the last ${companion.commits} commits to ${code(companion.with)}.`;

/** The screens, then the endpoints, each nearest first. */
export function reachedLine({ reachedEntries = [] }: DiffReport, most: number): MarkdownBlock {
  const parts = [true, false].flatMap((sure) =>
    (["screen", "endpoint"] as const).flatMap((kind) => {
      const names = reachedEntries.flatMap((each) => (each.kind === kind && each.certain === sure ? each.name : []));
      const noun = `${sure ? "" : "possibly "}the ${kind}${names.length > 1 ? "s" : ""}`;
      return names.length > 0 ? `${noun} ${someNames(names, sure ? most : Math.ceil(most / 2))}` : [];
    }),
  );
  return parts.length > 0 && `**Reaches** ${parts.join("; ")}.`;
}
