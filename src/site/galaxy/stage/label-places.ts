import type { Point } from "../../../views/galaxy/schema.ts";
import type { SkyCaption } from "../pictures/picture.ts";

// Where a label might go, best first.

/** A point on the screen, with the pixels that a unit takes there. Nothing for one behind the camera. */
export type Projection = (point: Point) => { x: number; y: number; scale: number } | undefined;

export interface Size {
  width: number;
  height: number;
}

export interface ScreenBox extends Size {
  x: number;
  y: number;
}

/** A box, and the line that leads to it where it is not right beside what it names. */
export interface LabelPlace extends ScreenBox {
  leader?: [x1: number, y1: number, x2: number, y2: number];
}

const directionsOf = (eighths: number[]) =>
  eighths.map((eighth) => ({ cos: Math.cos((eighth * Math.PI) / 4), sin: Math.sin((eighth * Math.PI) / 4) }));

// Eighths of a turn, clockwise from the right.
const BESIDE_BODY = directionsOf([0, 4, 2, 6, 1, 7, 3, 5]);
const ALL_ROUND = directionsOf([6, 2, 5.5, 6.5, 1.5, 2.5, 5, 7, 1, 3, 0, 4, 0.5, 3.5, 4.5, 7.5]);
const LEADER_LENGTHS = [14, 26, 40, 56];

function boxToward(x: number, y: number, { cos, sin }: (typeof ALL_ROUND)[number], size: Size): ScreenBox {
  const side = (part: number) => Math.max(-1, Math.min(1, part * 1.5)) - 1;
  return { x: x + (side(cos) * size.width) / 2, y: y + (side(sin) * size.height) / 2, ...size };
}

export function placesNearBody(x: number, y: number, gap: number, size: Size, mayLead: boolean): LabelPlace[] {
  const led = (mayLead ? LEADER_LENGTHS : []).flatMap((length) =>
    ALL_ROUND.toReversed().map((way): LabelPlace => {
      const along = (distance: number) => [x + way.cos * distance, y + way.sin * distance] as const;
      return { ...boxToward(...along(gap + length), way, size), leader: [...along(gap - 2), ...along(gap + length)] };
    }),
  );
  return [...BESIDE_BODY.map((way) => boxToward(x + way.cos * gap, y + way.sin * (gap - 1), way, size)), ...led];
}

/** Against the cluster's outermost stars. A place that might seem to name one of its `rivals` gets a line. */
export function placesNearCluster(
  caption: SkyCaption,
  rivals: SkyCaption[],
  project: Projection,
  size: Size,
): LabelPlace[] {
  const rimOf = ({ rim }: SkyCaption) => rim.flatMap((point) => project(point) ?? []);
  const [rim, others] = [rimOf(caption), rivals.flatMap(rimOf)];
  const middle = project(caption.at);
  if (!middle || rim.length === 0) return [];
  const placesAt = (gap: number) =>
    ALL_ROUND.map((way): LabelPlace => {
      const reachOf = ({ x, y }: { x: number; y: number }) => x * way.cos + y * way.sin;
      const edge = rim.reduce((best, point) => (reachOf(point) > reachOf(best) ? point : best));
      const out = reachOf(edge) - reachOf(middle);
      // Halfway between the outermost star and the cluster's axis.
      const [x, y] = [(edge.x + middle.x + way.cos * out) / 2, (edge.y + middle.y + way.sin * out) / 2];
      const clear = gap + 3 * Math.min(middle.scale, 5);
      const end = [x + way.cos * clear, y + way.sin * (clear - 4)] as const;
      return { ...boxToward(...end, way, size), leader: [x + way.cos * 4, y + way.sin * 4, ...end] };
    });
  const beside = [7, 14].flatMap(placesAt).map((place) => ({ ...place, leader: undefined }));
  const distanceTo = (points: typeof rim, { x, y, width, height }: ScreenBox) =>
    Math.min(
      ...points.map((point) =>
        Math.hypot(Math.max(x - point.x, point.x - x - width, 0), Math.max(y - point.y, point.y - y - height, 0)),
      ),
    );
  const isPlainlyIts = (box: ScreenBox) => distanceTo(others, box) > 1.3 * distanceTo(rim, box);
  return [...beside.filter(isPlainlyIts), ...LEADER_LENGTHS.flatMap(placesAt)];
}

/** On the line itself, as near to its far side as there is room. */
export function placesOnOrbit(radius: number, project: Projection, size: Size): LabelPlace[] {
  return Array.from({ length: 41 }, (_, step) => Math.ceil(step / 2) * (step % 2 ? 0.08 : -0.08)).flatMap((angle) => {
    const seen = project([Math.sin(angle) * radius, 0, -Math.cos(angle) * radius]);
    return seen
      ? [0.5, 1.3].map((lift) => ({ x: seen.x - size.width / 2, y: seen.y - size.height * lift, ...size }))
      : [];
  });
}
