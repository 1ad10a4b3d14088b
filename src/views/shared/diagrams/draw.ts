import { by, groupBy } from "../../../model/collections.ts";
import { routeArrows } from "./arrows.ts";
import { type ArrowBudget, type BoxDependency, chooseArrows } from "./choose-arrows.ts";
import { BOX_HEIGHT, MAX_WIDTH, placeBoxes } from "./layout.ts";
import type { Diagram } from "./schema.ts";

/** How much a picture may hold. */
export interface DiagramBounds {
  boxes: number;
  height: number;
}

const USUAL_ROOM: DiagramBounds = { boxes: 18, height: 1000 };
export const FULL: ArrowBudget = { perBox: 1.4, backward: 3 };
const SPARSE: ArrowBudget = { perBox: 1, backward: 1 };
const MIN_BOX_WIDTH = 96;
const MAX_LABEL_WIDTH = 210;
const PADDING = 12;
const LABEL_SIZE = 14;
const DETAIL_SIZE = 12;

export interface DiagramBox extends Pick<Diagram["nodes"][number], "id" | "kind" | "label" | "detail" | "home"> {
  /** When there are too many boxes, the most important are drawn. */
  importance: number;
}

/** Lays out boxes and the dependencies between them, which name boxes by position. */
export function drawDiagram(
  allBoxes: DiagramBox[],
  allDependencies: BoxDependency[],
  choose = chooseArrows,
  room = USUAL_ROOM,
): Diagram {
  let diagram = drawWithin(room.boxes, FULL, allBoxes, allDependencies, choose);
  // A picture that is too large gives up arrows first, then boxes.
  for (let boxes = diagram.nodes.length; diagram.width > MAX_WIDTH || diagram.height > room.height; boxes -= 2) {
    diagram = drawWithin(Math.max(1, boxes), SPARSE, allBoxes, allDependencies, choose);
  }
  return diagram;
}

function drawWithin(
  maxBoxes: number,
  budget: ArrowBudget,
  allBoxes: DiagramBox[],
  allDependencies: BoxDependency[],
  choose: typeof chooseArrows,
): Diagram {
  const kept = new Set(
    allBoxes
      .toSorted(
        by(
          (box) => (box.home ? 0 : 1),
          (box) => -box.importance,
        ),
      )
      .slice(0, maxBoxes),
  );
  // Ordered by id, so that a change in rank doesn't reshuffle the picture.
  const boxes = [...kept].sort(by((box) => box.id));
  const positions = allBoxes.map((box) => boxes.indexOf(box));
  const dependencies = allDependencies
    .map((each) => ({ ...each, from: positions[each.from] ?? -1, to: positions[each.to] ?? -1 }))
    .filter(({ from, to }) => from >= 0 && to >= 0)
    .sort(by(({ from, to }) => from * boxes.length + to));

  const labels = fittedApart(boxes.map((box) => box.label));
  const widths = boxes.map((box, index) => boxWidth(labels[index] ?? "", box.detail));
  const choice = choose(boxes.length, dependencies, budget);
  const placement = placeBoxes(widths, choice);
  const arrows = [...choice.forward, ...choice.backward];
  const paths = routeArrows(arrows, widths, placement);
  return {
    width: Math.ceil(placement.width),
    height: Math.ceil(placement.height),
    nodes: boxes
      .map(({ id, kind, detail, home }, index) => {
        const [width = 0, top = { x: 0, y: 0 }, label = ""] = [widths[index], placement.tops[index], labels[index]];
        return { id, kind, label, detail, home, x: Math.round(top.x - width / 2), y: top.y, width, height: BOX_HEIGHT };
      })
      // Reading order, which is also the order for the keyboard.
      .sort(
        by(
          (node) => node.y,
          (node) => node.x,
        ),
      ),
    edges: arrows.map((arrow, index) => ({
      from: boxes[arrow.from]?.id ?? "",
      to: boxes[arrow.to]?.id ?? "",
      imports: arrow.imports,
      path: paths[index] ?? "",
      backward: index >= choice.forward.length,
      certain: arrow.certain,
    })),
    omittedNodes: allBoxes.length - boxes.length,
    omittedEdges: allDependencies.length - arrows.length,
  };
}

/** Generous for the common system fonts, bold or monospaced, since no font is at hand to measure. */
export function textWidth(text: string, size: number): number {
  const ems = (char: string): number =>
    /[\u1100-\u11FF\u2E80-\u{10FFFF}mwMW@%…]/u.test(char) ? 1 : /\p{Lu}/u.test(char) ? 0.75 : 0.61;
  return size * [...text].reduce((sum, char) => sum + ems(char), 0);
}

function boxWidth(label: string, detail: string): number {
  const text = Math.max(textWidth(label, LABEL_SIZE), textWidth(detail, DETAIL_SIZE));
  return Math.max(MIN_BOX_WIDTH, 2 * Math.ceil(text / 2 + PADDING));
}

/** Cuts from the middle, since names in one folder tend to differ at their ends. */
function fitted(label: string): string {
  const chars = [...label];
  let text = label;
  for (let half = Math.min(20, chars.length >> 1); textWidth(text, LABEL_SIZE) > MAX_LABEL_WIDTH; half--) {
    text = `${chars.slice(0, half).join("")}…${chars.slice(-half).join("")}`;
  }
  return text;
}

/** Labels that the cut would make alike lose the start that they share instead. */
function fittedApart(labels: string[]): string[] {
  const alike = groupBy(labels, fitted);
  return labels.map((label) => {
    const others = (alike.get(fitted(label)) ?? []).filter((other) => other !== label);
    const chars = [...label];
    const differsAt = chars.findIndex((char, at) => others.some((other) => [...other][at] !== char));
    return fitted(differsAt > 0 ? `…${chars.slice(differsAt).join("")}` : label);
  });
}
