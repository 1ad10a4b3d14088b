import { listOf, plural } from "../../analysis/wording.ts";
import { by, groupBy, unique } from "../../model/collections.ts";
import type { ContractKind } from "../../model/peers.ts";
import { keepAllArrows } from "../shared/diagrams/choose-arrows.ts";
import { type DiagramBounds, drawDiagram } from "../shared/diagrams/draw.ts";
import type { ServiceDiagram } from "../shared/system/schema.ts";
import type { MemberDependency } from "./members.ts";

export const MOST_BOXES = 24;

const ROOM: DiagramBounds = { boxes: MOST_BOXES, height: 1300 };
const ARROWS_PER_BOX = 1.75;

const MEANINGS: Record<ContractKind, [verb: string, noun: string]> = {
  endpoint: ["requests", "endpoint"],
  channel: ["publishes on", "channel"],
  table: ["uses", "table"],
  export: ["imports", "name"],
};

export interface MemberBox {
  id: string;
  label: string;
  detail: string;
}

const contractsIn = (ties: MemberDependency[]): number =>
  unique(ties.map(({ to, crossing }) => `${to.id}\0${crossing.name}`)).length;

const meaningOf = (ties: MemberDependency[]): string =>
  listOf(
    [...groupBy(ties, ({ crossing }) => crossing.kind)].map(
      ([kind, same]) => `${MEANINGS[kind][0]} ${plural(contractsIn(same), MEANINGS[kind][1])}`,
    ),
  );

/**
 * Draws the ties between some boxes; `boxOf` names a member's. A message runs from its publisher to its listener.
 * Where not all fit, the best connected boxes and the heaviest arrows stay, and always `kept`.
 */
export function drawDependencies(
  boxes: MemberBox[],
  ties: MemberDependency[],
  boxOf: (member: string) => string | undefined,
  kept?: string,
): ServiceDiagram {
  const positions = new Map(boxes.map(({ id }, at) => [id, at]));
  const arrows = ties.flatMap((tie) => {
    const [from = -1, to = -1] = [tie.from, tie.to].map(({ id }) => positions.get(boxOf(id) ?? "\0"));
    if (from < 0 || to < 0 || from === to) return [];
    return tie.crossing.kind === "channel" ? { from: to, to: from, tie } : { from, to, tie };
  });
  const pairs = [...groupBy(arrows, ({ from, to }) => from * boxes.length + to).values()].map((same) => {
    const [{ from = 0, to = 0 } = {}, own] = [same[0], same.map(({ tie }) => tie)];
    const count = contractsIn(own);
    // Nearly everything imports a shared library, and those arrows would crowd out the requests.
    const wires = contractsIn(own.filter(({ crossing }) => crossing.kind !== "export"));
    const weight = wires || 1 - 1 / (1 + count);
    return { from, to, imports: wires || 1, weight, certain: own.some(({ sure }) => sure), ties: own };
  });
  const ends = groupBy(
    pairs.flatMap((pair) => [pair.from, pair.to].map((end) => ({ end, pair }))),
    ({ end }) => end,
  );
  const weightAt = (at: number): number => (ends.get(at) ?? []).reduce((sum, { pair }) => sum + pair.weight, 0);
  const ranked = boxes.map((box, at) => ({
    ...box,
    kind: "component" as const,
    home: false,
    importance: box.id === kept ? Number.MAX_SAFE_INTEGER : weightAt(at),
  }));
  const diagram = drawDiagram(
    ranked,
    pairs,
    (size, among, budget) => {
      const heaviest = among.toSorted(by(({ weight }) => -weight));
      // Each box gets its heaviest arrow before any box gets more.
      const firsts = Array.from(
        { length: size },
        (_, box) => heaviest.find(({ from, to }) => from === box || to === box) ?? [],
      ).flat();
      const told = new Set(unique([...firsts, ...heaviest]).slice(0, Math.max(12, Math.ceil(size * ARROWS_PER_BOX))));
      return keepAllArrows(
        size,
        among.filter((each) => told.has(each)),
        budget,
      );
    },
    ROOM,
  );
  const meanings = new Map(pairs.map(({ from, to, ties }) => [`${boxes[from]?.id}\0${boxes[to]?.id}`, ties]));
  return {
    ...diagram,
    edges: diagram.edges.map((edge) => ({
      ...edge,
      meaning: meaningOf(meanings.get(`${edge.from}\0${edge.to}`) ?? []),
    })),
  };
}
