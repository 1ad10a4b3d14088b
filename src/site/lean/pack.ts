import { gzipSync } from "node:zlib";
import { openBundle } from "../data/location.ts";
import { PACK_ID, PART_END, PART_START, PLACE } from "./format.ts";

/** A plain site weighs about 350 bytes for each line of source, and GitHub Pages takes 1 GB. */
const MOST_LINES_UNPACKED = 1_000_000;

export const isLean = openBundle().overview.totals.lines > MOST_LINES_UNPACKED;

/** Marks whole elements that a very large atlas ships compressed. They hold no script, anchor or other such part. */
export const packable = (html: string): string => (isLean && html ? PART_START + html + PART_END : html);

/** Moves a page's marked parts into one compressed block at its end. */
export function packedPage(html: string): string {
  const [first = "", ...rest] = html.split(PART_START);
  if (rest.length === 0) return html;
  const pieces = rest.map((piece) => piece.split(PART_END));
  const packed = gzipSync(pieces.map(([part]) => part).join(PART_END), { level: 9 }).toString("base64");
  const plain = [first, ...pieces.map(([, after]) => after)].join(`<!--${PLACE}-->`);
  const end = plain.lastIndexOf("</body>");
  return `${plain.slice(0, end)}<template id="${PACK_ID}">${packed}</template>${plain.slice(end)}`;
}
