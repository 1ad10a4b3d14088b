import { by } from "../../model/collections.ts";
import type { CallNetwork } from "./network.ts";
import type { CandidateTest, Journey } from "./schema.ts";

const MAX_TESTS = 6;
const MAX_HOPS = 3;
/** How many transitions one search may look at. */
const BUDGET = 3000;

/** The test files nearest to the goals, against the direction of calls and imports. */
export function candidateTests(
  network: CallNetwork,
  goals: string[],
): Pick<Journey, "tests" | "moreTests" | "testsCut"> {
  const found = new Map<string, CandidateTest & { uses: number }>();
  if (!network.hasSuites) return { tests: [], moreTests: false };
  const runsAsTest = (id: string): boolean =>
    network.isTest(id) && Boolean(network.index.symbol(id)?.test || network.index.file(network.spotOf(id).file)?.suite);

  let testsCut: true | undefined;
  for (const certain of [true, false]) {
    const hopsTo = new Map(goals.map((id) => [id, 0]));
    let budget = BUDGET;
    for (const [id, hops] of hopsTo) {
      if (hops === MAX_HOPS || budget < 0) break;
      for (const transition of certain ? network.entering(id) : network.everyWayInto(id)) {
        if (certain && !transition.certain) continue;
        if (budget-- < 0) break;
        const { file, line } = transition.edge;
        if (runsAsTest(transition.from)) {
          const test = found.get(file) ?? { file, line, hops: hops + 1, certain, uses: 0 };
          if (test.certain === certain && test.hops === hops + 1) test.uses++;
          found.set(file, test);
        } else if (!hopsTo.has(transition.from)) hopsTo.set(transition.from, hops + 1);
      }
    }
    if (budget < 0) testsCut = true;
    if (found.size > MAX_TESTS) break;
  }
  const nearest = [...found.values()].sort(
    by(
      (test) => Number(!test.certain),
      (test) => test.hops,
      (test) => -test.uses,
      (test) => test.file,
    ),
  );
  return {
    tests: nearest.slice(0, MAX_TESTS).map(({ uses: _, ...test }) => test),
    moreTests: found.size > MAX_TESTS,
    testsCut,
  };
}
