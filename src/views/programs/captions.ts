import { textWidth } from "../shared/diagrams/draw.ts";
import { BOX_HEIGHT } from "../shared/diagrams/layout.ts";
import type { Caption } from "../shared/diagrams/schema.ts";
import type { ServiceDiagram } from "../shared/system/schema.ts";

/** With more arrows, words on them would hide the picture. */
const MOST_CAPTIONED = 14;
const SIZE = 12;
/** Lower-case words are narrower than `textWidth` allows for. */
const NARROWING = 0.85;
const LINE_HEIGHT = 14;
/** A narrow picture has this much room, even on a phone. */
const MIN_ROOM = 320;

/** Writes on each arrow what passes along it, wherever the words cover no box and no other words. */
export function captionsOf({ edges, nodes, width }: ServiceDiagram): Caption[] {
  const telling = edges.filter(({ meaning }) => meaning !== "imports" && meaning !== "depends on");
  if (telling.length > MOST_CAPTIONED) return [];
  const taken = nodes.map((node) => ({
    x: node.x + node.width / 2,
    y: node.y + BOX_HEIGHT / 2,
    width: node.width,
    height: BOX_HEIGHT,
  }));
  return telling.flatMap(({ meaning: text, path }) => {
    const size = { width: textWidth(text, SIZE) * NARROWING, height: LINE_HEIGHT };
    const place = middlesOf(path).find(
      ({ x, y }) =>
        Math.abs(x - width / 2) + size.width / 2 <= Math.max(width, MIN_ROOM) / 2 &&
        taken.every(
          (other) =>
            2 * Math.abs(other.x - x) >= other.width + size.width ||
            2 * Math.abs(other.y - y) >= other.height + size.height,
        ),
    );
    if (place) taken.push({ ...place, ...size });
    return place ? { text, ...place } : [];
  });
}

/** The middle of each stretch of an arrow. */
function middlesOf(path: string): { x: number; y: number }[] {
  const stops = [...path.matchAll(/(\d+) (\d+)(?=[CL]|$)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
  return stops.slice(1).map(({ x, y }, at) => {
    const before = stops[at] ?? { x, y };
    return { x: Math.round((before.x + x) / 2), y: Math.round((before.y + y) / 2) };
  });
}
