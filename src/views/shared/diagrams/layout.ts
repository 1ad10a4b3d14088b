import { graphlib, layout } from "@dagrejs/dagre";
import type { Arc } from "../../../graph/digraph.ts";
import { by, groupBy } from "../../../model/collections.ts";
import type { ArrowChoice } from "./choose-arrows.ts";

export const BOX_HEIGHT = 52;
export const MAX_WIDTH = 960;
const MARGIN = 8;
const ROW_GAP = 52;
const BOX_GAP = 20;
const LANE_GAP = 12;
/** The room for boxes in a row. Passing arrows and alignment take the rest, so narrower rows may fit better. */
const ROW_WIDTHS = [800, 680];

export interface DiagramPoint {
  x: number;
  y: number;
}

export interface BoxPlacement {
  width: number;
  height: number;
  /** The middle of each box's top edge. */
  tops: DiagramPoint[];
  /** For each arrow, where it enters each row that it passes, from the top down. */
  lanes: Map<Arc, DiagramPoint[]>;
}

const topOfRow = (row: number): number => MARGIN + row * (BOX_HEIGHT + ROW_GAP);

/** Places boxes of the given widths in rows, within `MAX_WIDTH` if it can. Those without an arrow go beneath. */
export function placeBoxes(widths: number[], choice: ArrowChoice): BoxPlacement {
  const linked = new Set([...choice.forward, ...choice.backward].flatMap(({ from, to }) => [from, to]));
  let placement: BoxPlacement = { width: 0, height: 0, tops: [], lanes: new Map() };
  const order = choice.order.filter((box) => linked.has(box));
  for (const rowWidth of order.length > 0 ? ROW_WIDTHS : []) {
    placement = arrange(widths, assignRows(widths, { ...choice, order }, rowWidth), choice);
    if (placement.width <= MAX_WIDTH) break;
  }
  const unlinked = [...widths.keys()].filter((box) => !linked.has(box));
  return withGrid(placement, unlinked, widths);
}

function assignRows(
  widths: number[],
  { order, forward, backward }: ArrowChoice,
  rowWidth: number,
): Map<number, number> {
  const arcs = [...forward, ...backward.map(({ from, to }) => ({ from: to, to: from }))];
  const rowOf = new Map<number, number>();
  const rowsOf = (boxes: number[]): number[] => boxes.map((box) => rowOf.get(box) ?? 0);
  const above = (box: number): number[] => arcs.filter(({ to }) => to === box).map(({ from }) => from);
  const below = (box: number): number[] => arcs.filter(({ from }) => from === box).map(({ to }) => to);
  const fits = (box: number, row: number): boolean => {
    const mates = order.filter((other) => other !== box && rowOf.get(other) === row);
    return (
      mates.length === 0 || [box, ...mates].reduce((sum, each) => sum + (widths[each] ?? 0) + BOX_GAP, 0) <= rowWidth
    );
  };

  for (const box of order) {
    let row = Math.max(-1, ...rowsOf(above(box))) + 1;
    while (!fits(box, row)) row++;
    rowOf.set(box, row);
  }
  // A box with more arrows out than in sinks toward what it imports, which shortens arrows.
  for (const box of order.toReversed()) {
    if (below(box).length <= above(box).length) continue;
    let row = Math.min(...rowsOf(below(box))) - 1;
    while (row > (rowOf.get(box) ?? 0) && !fits(box, row)) row--;
    rowOf.set(box, row);
  }
  const used = [...new Set(rowOf.values())].sort((a, b) => a - b);
  return new Map([...rowOf].map(([box, row]) => [box, used.indexOf(row)]));
}

/** Dagre orders each row and aligns the boxes. The rows are ours, since it cannot bound their width. */
function arrange(widths: number[], rowOf: Map<number, number>, { forward, backward }: ArrowChoice): BoxPlacement {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranker: "none", nodesep: BOX_GAP, edgesep: LANE_GAP, marginx: MARGIN });
  // Dagre keeps every other rank for the labels of edges.
  for (const [box, row] of rowOf) graph.setNode(`n${box}`, { width: widths[box], height: BOX_HEIGHT, rank: 2 * row });
  const arrows = [...forward, ...backward].map((arrow, index) => {
    const [upper, lower] = index < forward.length ? [arrow.from, arrow.to] : [arrow.to, arrow.from];
    const edge = { v: `n${upper}`, w: `n${lower}`, name: `e${index}` };
    graph.setEdge(edge, {});
    return { arrow, edge, firstRow: (rowOf.get(upper) ?? 0) + 1 };
  });
  layout(graph);

  const tops: DiagramPoint[] = [];
  for (const [box, row] of rowOf) tops[box] = { x: graph.node(`n${box}`).x, y: topOfRow(row) };
  const lanes = new Map<Arc, DiagramPoint[]>(
    arrows.map(({ arrow, edge, firstRow }) => {
      const inRows = (graph.edge(edge).points as DiagramPoint[]).slice(2, -2).filter((_, index) => index % 2 === 0);
      return [arrow, inRows.map(({ x }, index) => ({ x, y: topOfRow(firstRow + index) }))];
    }),
  );

  const slots = [
    ...[...rowOf.keys()].flatMap((box) => (tops[box] ? { point: tops[box], width: widths[box] ?? 0 } : [])),
    ...[...lanes.values()].flat().map((point) => ({ point, width: 0 })),
  ];
  const height = topOfRow(Math.max(...rowOf.values())) + BOX_HEIGHT + MARGIN;
  return { width: squeeze(slots), height, tops, lanes };
}

/** A box, or an arrow passing through a row. */
interface Slot {
  point: DiagramPoint;
  width: number;
}

/** Moves slots into `MAX_WIDTH`, or into the width of the fullest row, keeping their order. Gives the width. */
function squeeze(slots: Slot[]): number {
  const left = Math.min(...slots.map(({ point, width }) => point.x - width / 2));
  const natural = Math.max(...slots.map(({ point, width }) => point.x + width / 2)) - left;
  const rows = [...groupBy(slots, (slot) => slot.point.y).values()].map((row) => row.sort(by((slot) => slot.point.x)));
  const gapOf = (slot: Slot): number => (slot.width > 0 ? BOX_GAP : LANE_GAP) / 2;
  const fullest = Math.max(
    ...rows.map((row) => row.reduce((sum, slot) => sum + slot.width + 2 * gapOf(slot), -LANE_GAP)),
  );
  const inner = Math.min(natural, Math.max(MAX_WIDTH - 2 * MARGIN, fullest));

  for (const row of rows) {
    let edge: number | undefined;
    for (const slot of row) {
      const lowest = (edge === undefined ? MARGIN : edge + gapOf(slot)) + slot.width / 2;
      slot.point.x = Math.max(lowest, MARGIN + ((slot.point.x - left) * inner) / natural);
      edge = slot.point.x + slot.width / 2 + gapOf(slot);
    }
    edge = undefined;
    for (const slot of row.toReversed()) {
      const highest: number = (edge === undefined ? MARGIN + inner : edge - gapOf(slot)) - slot.width / 2;
      slot.point.x = Math.min(highest, slot.point.x);
      edge = slot.point.x - slot.width / 2 - gapOf(slot);
    }
  }
  return inner + 2 * MARGIN;
}

function shift({ tops, lanes }: BoxPlacement, distance: number): void {
  for (const point of [...Object.values(tops), ...[...lanes.values()].flat()]) point.x += distance;
}

function withGrid(placement: BoxPlacement, boxes: number[], widths: number[]): BoxPlacement {
  const widthOf = (row: number[]): number => row.reduce((sum, box) => sum + (widths[box] ?? 0) + BOX_GAP, -BOX_GAP);
  const rows: number[][] = [];
  for (const box of boxes) {
    const row = rows.at(-1);
    if (row && widthOf([...row, box]) <= Math.max(placement.width - 2 * MARGIN, ROW_WIDTHS[1] ?? 0)) row.push(box);
    else rows.push([box]);
  }
  const width = Math.max(placement.width, ...rows.map((row) => widthOf(row) + 2 * MARGIN));
  shift(placement, (width - placement.width) / 2);

  let { height } = placement;
  for (const row of rows) {
    const y = height === 0 ? MARGIN : height - MARGIN + BOX_GAP;
    let left = (width - widthOf(row)) / 2;
    for (const box of row) {
      placement.tops[box] = { x: left + (widths[box] ?? 0) / 2, y };
      left += (widths[box] ?? 0) + BOX_GAP;
    }
    height = y + BOX_HEIGHT + MARGIN;
  }
  return { ...placement, width, height };
}
