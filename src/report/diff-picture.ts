import type { DiffReport } from "../model/diff.ts";
import { mermaidText } from "./escape.ts";

const MOST_BOXES = 8;
const MOST_ARROWS = 10;

/** A small Mermaid picture of the components touched. Nothing where it would have no arrow. */
export function componentPicture({ components, dependencies }: DiffReport): string | undefined {
  const counts = new Map(components.map((each) => [each.name, each]));
  const isChanged = (name: string): boolean => (counts.get(name)?.changed ?? 0) > 0;
  const isReached = (name: string): boolean => (counts.get(name)?.certain ?? 0) + (counts.get(name)?.possible ?? 0) > 0;
  const ranks = new Map(components.map(({ name }, at) => [name, at]));
  const rank = (name: string): number => ranks.get(name) ?? -1;
  // Only new dependencies are drawn, and those on a changed component.
  const telling = dependencies
    .filter(({ from, to, added }) => added || (isChanged(to) && (isReached(from) || isChanged(from))))
    .sort((a, b) => Number(b.added) - Number(a.added) || rank(a.to) - rank(b.to) || rank(a.from) - rank(b.from));

  const boxes: string[] = [];
  const arrows = telling.flatMap(({ from, to, added }) => {
    const missing = [from, to].filter((name) => !boxes.includes(name));
    if (boxes.length + missing.length > MOST_BOXES) return [];
    boxes.push(...missing);
    return `  c${boxes.indexOf(from)} ${added ? "== new ==>" : "-->"} c${boxes.indexOf(to)}`;
  });
  if (arrows.length === 0) return undefined;

  const shown = arrows.slice(0, Math.max(MOST_ARROWS, boxes.length));
  const nodes = boxes.flatMap((name, index) => {
    const { changed = 0, certain = 0, possible = 0 } = counts.get(name) ?? {};
    const detail = [changed > 0 && `${changed} changed`, certain + possible > 0 && `${certain + possible} reached`]
      .filter(Boolean)
      .join(", ");
    const drawn = shown.some((arrow) => arrow.split(" ").includes(`c${index}`));
    return drawn
      ? `  c${index}["${mermaidText([...name].slice(0, 60).join(""))}${detail && `<br/>${detail}`}"]${changed > 0 ? ":::changed" : ""}`
      : [];
  });
  return [
    "```mermaid",
    "flowchart LR",
    ...nodes,
    ...shown,
    "  classDef changed stroke:#d97706,stroke-width:3px",
    "```",
  ].join("\n");
}
