import { formatCount } from "../../analysis/wording.ts";
import { memoize } from "../../model/collections.ts";
import { anchorOf, qualifiedNameOf } from "../../model/ids.ts";
import { markdownText, mermaidText } from "../../report/escape.ts";
import type { AtlasIndex } from "../../views/schema.ts";
import type { Diagram } from "../../views/shared/diagrams/schema.ts";
import { LAYOUT } from "../layout.ts";

const MAX_ROWS = 200;

/** A paragraph, table or list. One that is empty or undefined is left out. */
export type PageBlock = string | undefined;
export type ComponentNames = ReadonlyMap<string, string>;

export const componentNames = ({ components }: AtlasIndex): ComponentNames =>
  new Map(components.map(({ id, name }) => [id, name]));

/** The lines of a page, with a blank one between blocks. */
export const page = (blocks: PageBlock[]): string[] => blocks.flatMap((block) => (block ? ["", block] : [])).slice(1);

/** A heading and its blocks, or no blocks at all if the section would be empty. */
export const section = (title: string, ...blocks: PageBlock[]): PageBlock[] =>
  blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];

const moreThan = (shown: number, total: number): string => `${formatCount(total - shown)} more`;

/** A long table is cut; `state/` holds every row. */
export function table<T>(headings: string[], items: T[], cellsOf: (item: T) => (string | number)[]): PageBlock {
  if (items.length === 0) return undefined;
  const rows = items.slice(0, MAX_ROWS).map(cellsOf);
  const rules = headings.map((_, column) => (typeof rows[0]?.[column] === "number" ? "---:" : "---"));
  const lines = [headings, rules, ...rows].map(
    (cells) => `| ${cells.map((cell) => (typeof cell === "number" ? formatCount(cell) : cell)).join(" | ")} |`,
  );
  return [...lines, ...(items.length > MAX_ROWS ? ["", `And ${moreThan(MAX_ROWS, items.length)}.`] : [])].join("\n");
}

export function bullets<T>(items: T[], textOf: (item: T) => string, max = MAX_ROWS): PageBlock {
  const texts = items.slice(0, max).map(textOf);
  if (items.length > max) texts.push(`and ${moreThan(max, items.length)}`);
  return texts.map((text) => `- ${text}`).join("\n");
}

/** `Label: a, b and 3 more`, or nothing when there are no items. */
export function labelled<T>(label: string, items: T[], textOf: (item: T) => string, max: number): PageBlock {
  if (items.length === 0) return undefined;
  const more = items.length > max ? ` and ${moreThan(max, items.length)}` : "";
  return `**${label}:** ${items.slice(0, max).map(textOf).join(", ")}${more}`;
}

const pageOf = memoize(LAYOUT.modulePage);

/** Makes the links of one page, relative to it. */
export function linksFrom(pageName: string) {
  const toRoot = "../".repeat(pageName.split("/").length - 1);

  const to = (text: string, target: string, anchor?: string): string =>
    `[${markdownText(text)}](${target === pageName && anchor ? "" : toRoot + target}${anchor ? `#${anchor}` : ""})`;
  const module = (path: string, line?: number): string => to(line ? `${path}:${line}` : path, pageOf(path));
  return {
    to,
    module,
    symbol: (id: string, file: string): string =>
      id === file ? module(file) : to(qualifiedNameOf(id, file), pageOf(file), anchorOf(id, file)),
    component: (id: string, names: ComponentNames): string => to(names.get(id) ?? id, LAYOUT.componentPage(id)),
  };
}
export type PageLinks = ReturnType<typeof linksFrom>;

/** GitHub draws Mermaid, and lays it out itself. */
export function mermaidDiagram({ nodes, edges, omittedNodes, omittedEdges }: Diagram, tail = "importer"): PageBlock[] {
  if (edges.length === 0) return [];
  const idOf = new Map(nodes.map(({ id }, position) => [id, `n${position}`]));
  const lines = [
    ...nodes.map(({ id, label }) => `  ${idOf.get(id)}["${mermaidText(label)}"]`),
    ...edges.map(({ from, to, certain }) => `  ${idOf.get(from)} ${certain ? "-->" : "-.->"} ${idOf.get(to)}`),
  ];
  const boxes = omittedNodes > 0 ? `, as are ${formatCount(omittedNodes)} of the boxes` : "";
  const omitted =
    omittedEdges + omittedNodes > 0
      ? ` Of ${formatCount(edges.length + omittedEdges)} arrows, ${formatCount(omittedEdges)} are left out${boxes}.`
      : "";
  return [["```mermaid", "flowchart TD", ...lines, "```"].join("\n"), `Arrows point from the ${tail}.${omitted}`];
}
