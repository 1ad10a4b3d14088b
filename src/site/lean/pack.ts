import { gzipSync } from "node:zlib";
import { atlas } from "../data/atlas.ts";
import { PACK_ID, PART_END, PART_START, PLACE } from "./format.ts";

/** Plain pages weigh about 350 bytes for each line of source, and GitHub Pages takes 1 GB. */
export const MOST_LINES_UNPACKED = 1_000_000;

export const isLean = atlas.overview.totals.lines > MOST_LINES_UNPACKED;

/** Marks whole elements of a module's page that a very large atlas ships compressed. They hold no script or anchor. */
export const packable = (html: string): string => (isLean && html ? PART_START + html + PART_END : html);

/** Moves the marked parts into one compressed block at the end. */
export function packedHtml(html: string): string {
  const [first = "", ...rest] = html.split(PART_START);
  const pieces = rest.map((piece) => piece.split(PART_END));
  const packed = gzipSync(pieces.map(([part]) => part).join(PART_END)).toString("base64");
  const plain = [first, ...pieces.map(([, after]) => after)].join(`<!--${PLACE}-->`);
  return `${plain}<template id="${PACK_ID}">${packed}</template>`;
}
