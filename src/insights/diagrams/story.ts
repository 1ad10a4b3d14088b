import { by } from "../../model/collections.ts";
import { type Arc, digraphOf, levelsFrom } from "../digraph.ts";

const ARROWS_PER_BOX = 1.4;
const MAX_BACKWARD = 3;
/** A backward arrow is drawn only if it has this share of the weight of the arrows around it. */
const NOTABLE_BACKWARD = 0.5;
const MAX_LAYERS = 7;
const MAX_SIFTING_ROUNDS = 10;

/** The imports from one box to another. */
export interface Dependency extends Arc {
  imports: number;
  certain: boolean;
  /** How much it says about the structure: more with more use, less when deferred or erased. */
  weight: number;
}

export interface Story {
  /** Every box, importers before what they import as far as cycles allow. */
  order: number[];
  forward: Dependency[];
  backward: Dependency[];
}

/** Chooses the few arrows that show how the boxes build on each other. */
export function tellStory(size: number, dependencies: Dependency[]): Story {
  const order = layeringOrder(size, dependencies);
  const runsForward = ({ from, to }: Arc): boolean => order.indexOf(from) < order.indexOf(to);
  const heaviestFirst = dependencies.toSorted(
    by(
      (dependency) => -dependency.weight,
      // Of equals, the shorter arrow, which leaves the longer one implied.
      ({ from, to }) => Math.abs(order.indexOf(from) - order.indexOf(to)),
    ),
  );
  const forward = chooseForward(order, heaviestFirst.filter(runsForward));
  const typical = forward.toSorted(by((arrow) => arrow.weight))[Math.floor(forward.length / 2)]?.weight ?? 0;
  const hasRoom = dependencies.length <= size * ARROWS_PER_BOX;
  const backward = heaviestFirst
    .filter((dependency) => !runsForward(dependency) && (hasRoom || dependency.weight >= NOTABLE_BACKWARD * typical))
    .slice(0, MAX_BACKWARD);
  return { order, forward, backward };
}

/** Moves each box in turn to where the least weight points backward, until none moves. */
function layeringOrder(size: number, dependencies: Dependency[]): number[] {
  const surplus = new Float64Array(size * size);
  const surplusOf = (from: number, to: number): number => surplus[from * size + to] ?? 0;
  for (const { from, to, weight } of dependencies) {
    surplus[from * size + to] = surplusOf(from, to) + weight;
    surplus[to * size + from] = surplusOf(to, from) - weight;
  }
  // A depth-first order has no backward arrow at all where there is no cycle.
  const boxes = Array.from({ length: size }, (_, box) => box);
  const order: number[] = [];
  const entered = new Set<number>();
  const visit = (box: number): void => {
    if (entered.has(box)) return;
    entered.add(box);
    for (const importer of boxes) if (surplusOf(importer, box) > 0) visit(importer);
    order.push(box);
  };
  boxes.forEach(visit);

  for (let round = 0, moved = true; moved && round < MAX_SIFTING_ROUNDS; round++) {
    moved = false;
    for (const box of boxes) {
      const current = order.indexOf(box);
      order.splice(current, 1);
      const costs = [0];
      for (const other of order) costs.push((costs.at(-1) ?? 0) + surplusOf(box, other));
      const lowest = Math.min(...costs);
      const best = lowest < (costs[current] ?? 0) - 1e-9 ? costs.indexOf(lowest) : current;
      order.splice(best, 0, box);
      moved ||= best !== current;
    }
  }
  return order;
}

function chooseForward(order: number[], heaviestFirst: Dependency[]): Dependency[] {
  let chosen: Dependency[] = [];
  const leads = (arrows: Dependency[], { from, to }: Arc): boolean =>
    levelsFrom(digraphOf(order.length, arrows), [from]).some((level) => level.includes(to));
  const isAlone = (box: number): boolean => !chosen.some(({ from, to }) => from === box || to === box);
  const consider = (arrow: Dependency): void => {
    if (chosen.includes(arrow) || leads(chosen, arrow)) return;
    if (depthOf(order, [...chosen, arrow]) > MAX_LAYERS && !isAlone(arrow.from) && !isAlone(arrow.to)) return;
    chosen.push(arrow);
    // An arrow gives way to a path that implies it, unless it is much heavier than a step of that path.
    for (const other of chosen.toReversed()) {
      const rivals = chosen.filter((step) => step !== other && step.weight * 3 >= other.weight);
      if (leads(rivals, other)) chosen = chosen.filter((step) => step !== other);
    }
  };

  // First what each box leans on most and is most used by, so that a small box isn't left floating.
  const backbone = new Set(
    order.flatMap((box) => [
      heaviestFirst.find(({ from }) => from === box),
      heaviestFirst.find(({ to }) => to === box),
    ]),
  );
  for (const arrow of heaviestFirst) if (backbone.has(arrow)) consider(arrow);
  for (const arrow of heaviestFirst) if (chosen.length < order.length * ARROWS_PER_BOX) consider(arrow);
  return chosen;
}

function depthOf(order: number[], arrows: Arc[]): number {
  const depths = order.map(() => 1);
  for (const box of order) {
    for (const { from, to } of arrows) if (to === box) depths[to] = Math.max(depths[to] ?? 1, (depths[from] ?? 1) + 1);
  }
  return Math.max(...depths);
}
