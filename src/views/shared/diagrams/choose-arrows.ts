import { type Arc, digraphOf, levelsFrom } from "../../../graph/digraph.ts";
import { by } from "../../../model/collections.ts";

/** In a full picture, a backward arrow must weigh this many times the imports of a typical arrow. */
const NOTABLE_BACKWARD = 2;
/** At 0 an arrow counts by its weight alone; at 0.5, by its share of the traffic at its two ends. */
const HUB_DISCOUNT = 0.35;
/** A path stands in for an arrow only if each of its steps has this share of the arrow's weight. */
const IMPLYING_STEP = 0.5;
/** A step of a path is light beside an arrow with this many times its imports. */
const FAR_HEAVIER = 4;
/** Fewer imports than this are no pattern, whatever their share. */
const FEWEST_DEFINING = 4;
const MAX_LAYERS = 7;
const MAX_SIFTING_ROUNDS = 10;

/** The imports from one box to another. */
export interface BoxDependency extends Arc {
  imports: number;
  certain: boolean;
  /** How much it says about the structure: more with more use, less when deferred or erased. */
  weight: number;
}

export interface ArrowChoice {
  /** Every box, importers before what they import as far as cycles allow. */
  order: number[];
  forward: BoxDependency[];
  backward: BoxDependency[];
}

/** Each box keeps its heaviest arrow in and out, whatever the budget. */
export interface ArrowBudget {
  perBox: number;
  backward: number;
}

/** Chooses the few arrows that show how the boxes build on each other. */
export function chooseArrows(size: number, dependencies: BoxDependency[], budget: ArrowBudget): ArrowChoice {
  // Many imports decide the layers even if each says little, as a router's lazy imports of its pages do.
  const order = layeringOrder(
    size,
    dependencies.map((each) => ({ ...each, weight: each.weight + each.imports })),
  );
  const runsForward = ({ from, to }: Arc): boolean => order.indexOf(from) < order.indexOf(to);
  const discounted = hubDiscount(dependencies);
  const heaviestFirst = by<BoxDependency>(
    (dependency) => -dependency.weight,
    // Of equals, the shorter arrow, which leaves the longer one implied.
    ({ from, to }) => Math.abs(order.indexOf(from) - order.indexOf(to)),
  );
  const wanted = size * budget.perBox;
  const forward = chooseForward(order, dependencies.filter(runsForward).map(discounted).sort(heaviestFirst), wanted);
  const typical = forward.map((arrow) => arrow.imports).sort((a, b) => a - b)[Math.floor(forward.length / 2)] ?? 0;
  const hasRoom = dependencies.length <= wanted;
  const isDefining = definingTest(dependencies);
  const backward = dependencies
    .filter((each) => !runsForward(each) && (hasRoom || isDefining(each) || each.weight >= NOTABLE_BACKWARD * typical))
    .sort((a, b) => Number(isDefining(b)) - Number(isDefining(a)) || heaviestFirst(a, b))
    .slice(0, budget.backward);
  const drawn = withoutFalseDirections(size, [...forward, ...backward], dependencies, budget.backward);
  return { order, forward: drawn.filter(runsForward), backward: drawn.filter((arrow) => !runsForward(arrow)) };
}

/** Whether an arrow has most of the imports that leave one box and most that enter the other, as from a router to its pages. */
function definingTest(dependencies: BoxDependency[]): (dependency: BoxDependency) => boolean {
  const importsWhere = (fits: (other: BoxDependency) => boolean): number =>
    dependencies.filter(fits).reduce((sum, { imports }) => sum + imports, 0);
  return ({ from, to, imports }) =>
    imports >= FEWEST_DEFINING &&
    2 * imports >
      Math.max(
        importsWhere((other) => other.from === from),
        importsWhere((other) => other.to === to),
      );
}

/**
 * A heavy arrow that is left out, while a light one runs against it, would show two boxes the wrong way round. So the
 * heavy one is drawn too, `spare` times at most, and after that the light one goes.
 */
function withoutFalseDirections(
  size: number,
  chosen: BoxDependency[],
  all: BoxDependency[],
  spare: number,
): BoxDependency[] {
  let drawn = chosen;
  let added = 0;
  const reachedFrom = (box: number, arrows: Arc[]): number[] => levelsFrom(digraphOf(size, arrows), [box]).flat();
  const lighterAgainst = ({ from, to, imports }: BoxDependency): BoxDependency[] => {
    const opposite = drawn.filter((arrow) => arrow.from === to && arrow.to === from && arrow.imports < imports);
    const heavy = drawn.filter((arrow) => arrow.imports * FAR_HEAVIER > imports);
    if (reachedFrom(to, heavy).includes(from) || reachedFrom(from, drawn).includes(to)) return opposite;
    const after = reachedFrom(to, drawn);
    const onPaths = drawn.filter((arrow) => after.includes(arrow.from) && reachedFrom(arrow.to, drawn).includes(from));
    return onPaths.filter((arrow) => !heavy.includes(arrow));
  };
  for (const dependency of all.toSorted(by(({ imports }) => -imports))) {
    if (drawn.some(({ from, to }) => from === dependency.from && to === dependency.to)) continue;
    const light = lighterAgainst(dependency);
    if (light.length === 0) continue;
    drawn = added++ < spare ? [...drawn, dependency] : drawn.filter((arrow) => !light.includes(arrow));
  }
  return drawn;
}

/** For arrows that no path implies, such as requests: every one, or else the heaviest. */
export function keepAllArrows(size: number, dependencies: BoxDependency[], budget: ArrowBudget): ArrowChoice {
  const order = layeringOrder(size, dependencies);
  const kept = dependencies.toSorted(by(({ weight }) => -weight)).slice(0, Math.ceil(2 * size * budget.perBox));
  const runsForward = ({ from, to }: Arc): boolean => order.indexOf(from) < order.indexOf(to);
  return { order, forward: kept.filter(runsForward), backward: kept.filter((each) => !runsForward(each)) };
}

/** Otherwise every arrow would leave the largest box or enter the one that all use, which tells little. */
function hubDiscount(dependencies: BoxDependency[]): (dependency: BoxDependency) => BoxDependency {
  const [leaving, entering] = [new Map<number, number>(), new Map<number, number>()];
  for (const { from, to, weight } of dependencies) {
    leaving.set(from, (leaving.get(from) ?? 0) + weight);
    entering.set(to, (entering.get(to) ?? 0) + weight);
  }
  return (each) => {
    const traffic = (leaving.get(each.from) ?? 1) * (entering.get(each.to) ?? 1);
    return { ...each, weight: each.weight / traffic ** HUB_DISCOUNT };
  };
}

/** Moves each box in turn to where the least weight points backward, until none moves. */
export function layeringOrder(size: number, dependencies: (Arc & { weight: number })[]): number[] {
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

function chooseForward(order: number[], heaviestFirst: BoxDependency[], wanted: number): BoxDependency[] {
  let chosen: BoxDependency[] = [];
  const isImplied = (arrow: BoxDependency): boolean => {
    const steps = chosen.filter((step) => step !== arrow && step.weight >= IMPLYING_STEP * arrow.weight);
    return levelsFrom(digraphOf(order.length, steps), [arrow.from]).some((level) => level.includes(arrow.to));
  };
  const isAlone = (box: number): boolean => !chosen.some(({ from, to }) => from === box || to === box);
  const consider = (arrow: BoxDependency): void => {
    if (chosen.includes(arrow) || isImplied(arrow)) return;
    if (depthOf(order, [...chosen, arrow]) > MAX_LAYERS && !isAlone(arrow.from) && !isAlone(arrow.to)) return;
    chosen.push(arrow);
    for (const other of chosen.toReversed()) if (isImplied(other)) chosen = chosen.filter((step) => step !== other);
  };

  // Each box's heaviest arrows in and out come first, so that a small box isn't left unconnected.
  const backbone = new Set(
    order.flatMap((box) => [
      heaviestFirst.find(({ from }) => from === box),
      heaviestFirst.find(({ to }) => to === box),
    ]),
  );
  for (const arrow of heaviestFirst) if (backbone.has(arrow)) consider(arrow);
  for (const arrow of heaviestFirst) if (chosen.length < wanted) consider(arrow);
  return chosen;
}

function depthOf(order: number[], arrows: Arc[]): number {
  const depths = order.map(() => 1);
  for (const box of order) {
    for (const { from, to } of arrows) if (to === box) depths[to] = Math.max(depths[to] ?? 1, (depths[from] ?? 1) + 1);
  }
  return Math.max(...depths);
}
