import type { Arc } from "../../../graph/digraph.ts";
import { by } from "../../../model/collections.ts";
import { BOX_HEIGHT, type BoxPlacement, type DiagramPoint } from "./layout.ts";

const PORT_GAP = 18;
const CORNER = 14;
/** Arrows end straight, so that their heads point at the box. */
const STUB = 8;

/** SVG path data for each arrow. Arrows bend only between rows, so none crosses a box. */
export function routeArrows(arrows: Arc[], widths: number[], { tops, lanes }: BoxPlacement): string[] {
  const topOf = (box: number): DiagramPoint => tops[box] ?? { x: 0, y: 0 };
  const routes = arrows.map((arrow) => {
    const downward = topOf(arrow.from).y < topOf(arrow.to).y;
    const [upper, lower] = downward ? [arrow.from, arrow.to] : [arrow.to, arrow.from];
    const passed = lanes.get(arrow) ?? [];
    return {
      downward,
      passed,
      start: { box: upper, toward: (passed[0] ?? topOf(lower)).x, x: 0, y: topOf(upper).y + BOX_HEIGHT },
      end: { box: lower, toward: (passed.at(-1) ?? topOf(upper)).x, x: 0, y: topOf(lower).y },
    };
  });

  // The arrows at one side of a box are spread along it, in the order in which they fan out.
  for (const [box, width] of widths.entries()) {
    for (const side of ["start", "end"] as const) {
      const ports = routes.map((route) => route[side]).filter((port) => port.box === box);
      const gap = Math.min(PORT_GAP, (width - 2 * CORNER) / Math.max(1, ports.length - 1));
      for (const [index, port] of ports.sort(by((each) => each.toward)).entries()) {
        port.x = topOf(box).x + (index - (ports.length - 1) / 2) * gap;
      }
    }
  }

  return routes.map(({ downward, passed, start, end }) => {
    const points = [start, ...passed.flatMap((point) => [point, { x: point.x, y: point.y + BOX_HEIGHT }]), end];
    return pathThrough(downward ? points : points.reverse(), downward ? STUB : -STUB);
  });
}

function pathThrough(points: DiagramPoint[], stub: number): string {
  const at = (x: number, y: number): string => `${Math.round(x)} ${Math.round(y)}`;
  return points
    .map(({ x, y }, index) => {
      const previous = points[index - 1];
      if (!previous) return `M${at(x, y)}`;
      if (Math.round(previous.x) === Math.round(x)) return `L${at(x, y)}`;
      const isLast = index === points.length - 1;
      const curveEnd = isLast ? y - stub : y;
      const middle = (previous.y + curveEnd) / 2;
      return `C${at(previous.x, middle)} ${at(x, middle)} ${at(x, curveEnd)}${isLast ? `L${at(x, y)}` : ""}`;
    })
    .join("");
}
