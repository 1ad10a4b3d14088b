import { z } from "zod";
import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { namesOf, plural } from "../../analysis/wording.ts";
import { overrideChain } from "../../graph/overrides.ts";
import { append, by, groupBy, unique } from "../../model/collections.ts";
import type { Edge, OverrideGroup } from "../../model/graph.ts";
import { groundingOfEdge } from "../../model/grounding.ts";
import { isFunction } from "../../model/members.ts";
import { refLine } from "../../report/levels.ts";
import { unreadFiles, unseenCallers } from "../blind-spots.ts";
import { defineQuery, targetField } from "../query.ts";
import { remoteCallsOf } from "../remote-calls.ts";
import { resolveTarget } from "../targets.ts";

/** What each kind of step costs. One doubt outweighs any number of certain calls, and a guess several doubts. */
const COSTS = { call: 1, flow: 1, remote: 2, possible: 1000, override: 1200, reference: 2500, guess: 4000 };
type How = keyof typeof COSTS;

const NEAREST_CALLS = 200;

const WORDS: Record<How, string> = {
  call: "calls",
  flow: "runs on into",
  remote: "sets off",
  possible: "~may call",
  override: "~may call the override",
  reference: "~names, without calling,",
  guess: "~may call, by a guess,",
};

interface Step {
  from: string;
  to: string;
  how: How;
  file: string;
  line: number;
  /** The endpoint or channel that it passes. */
  through?: string;
}

function stepsAlong(catalogue: Catalogue, edge: Edge, opened: Set<string | OverrideGroup>): Step[] {
  const { from, to, kind, certainty, scope, file, line } = edge;
  const step = (how: How, end = to): Step => ({ from, to: end, how, file, line });
  if (scope !== "project") return [];
  if (kind === "reference")
    return /^(function|method|property)$/.test(catalogue.symbol(to)?.kind ?? "") ? [step("reference")] : [];
  if (kind === "flow") return [step(certainty === "certain" ? "flow" : "possible")];
  if (kind !== "call") return [];
  if (certainty === "certain") return [step("call")];
  if (groundingOfEdge(edge).quality !== "medium") return [step("guess")];
  const overriders = [...overrideChain(catalogue.graph, to, "from", opened)];
  return [step("possible"), ...overriders.map((each) => step("override", each.from))];
}

/** The least doubtful path, and of those the shortest. `seen` is all that was reached on the way. */
function cheapestPath(
  catalogue: Catalogue,
  starts: string[],
  goals: Set<string>,
  avoided: Set<string>,
): { path?: Step[]; seen: string[] } {
  const remote = groupBy(
    remoteCallsOf(catalogue.graph).map(
      ({ certain, ...call }): Step => ({ ...call, how: certain ? "remote" : "possible" }),
    ),
    (step) => step.from,
  );
  // The first call to reach a method's overriders is the cheapest.
  const opened = new Set<string | OverrideGroup>();
  const stepsFrom = (id: string): Step[] => [
    ...catalogue.edgesFrom(id).flatMap((edge) => stepsAlong(catalogue, edge, opened)),
    ...(remote.get(id) ?? []),
  ];
  const arrivals = new Map<string, Step | undefined>();
  // Costs take few distinct values, so a list for each does for a priority queue.
  const waiting = new Map<number, [string, Step | undefined][]>([[0, starts.map((id) => [id, undefined])]]);
  while (waiting.size > 0) {
    const cost = Math.min(...waiting.keys());
    const batch = waiting.get(cost) ?? [];
    waiting.delete(cost);
    for (const [id, arrival] of batch) {
      if (arrivals.has(id)) continue;
      arrivals.set(id, arrival);
      if (goals.has(id)) {
        const path: Step[] = [];
        for (let step = arrival; step; step = arrivals.get(step.from)) path.unshift(step);
        return { path, seen: [...arrivals.keys()] };
      }
      for (const step of stepsFrom(id))
        if (!arrivals.has(step.to) && !avoided.has(step.to)) append(waiting, cost + COSTS[step.how], [step.to, step]);
    }
  }
  return { seen: [...arrivals.keys()] };
}

/** A function stands for itself; a class or a module for all that is in it. */
const endsOf = (catalogue: Catalogue, id: string): string[] =>
  isFunction(catalogue.symbol(id)) || catalogue.symbol(id)?.kind === "program" ? [id] : catalogue.withMembers(id);

/** The calls that the graph cannot follow, the likeliest to matter first. */
function blindCalls(catalogue: Catalogue, seen: string[], lead: string): string[] {
  const calls = seen
    .flatMap(catalogue.edgesFrom)
    .filter(({ kind, scope, certainty }) => kind === "call" && scope !== "project" && certainty !== "certain");
  // A function that is kept in a field or handed in can lead anywhere. A name that nothing here declares leads outside.
  const isField = ({ file, line, name }: Edge): boolean =>
    ["self.", "this.", "this->"].some((own) => catalogue.linesOf(file)[line - 1]?.includes(`${own}${name}(`));
  const isOpen = ({ rule, candidates = 0 }: Edge): boolean => rule === "value-call" || candidates > 0;
  // File by file, so that each is split into lines once.
  const far = calls.slice(NEAREST_CALLS).sort(by(({ file }) => file));
  const open = [...calls.slice(0, NEAREST_CALLS).filter(isField), ...calls.filter(isOpen), ...far.filter(isField)];
  const sites = unique(open.map(({ name, to, file, line }) => `${name ?? to} at ${file}:${line}`));
  return sites.length > 0 ? [`${lead} a call that could not be followed: ${namesOf(sites, 3)}.`] : [];
}

export const trace = defineQuery({
  summary: "find a call path from one symbol to another, through certain calls where there is one",
  input: z.object({
    from: targetField,
    to: targetField,
    avoid: z.array(z.string().min(1)).optional().describe("symbols or modules not to pass through, for another path"),
  }),
  arguments: ["from", "to"],
  answer(repository, input) {
    const { catalogue } = repository;
    const [from, to] = [resolveTarget(repository, input.from), resolveTarget(repository, input.to)];
    const avoided = new Set(input.avoid?.flatMap((each) => catalogue.withMembers(resolveTarget(repository, each))));
    const goals = new Set(endsOf(catalogue, to));
    const outside = endsOf(catalogue, from).filter((id) => !goals.has(id));
    const { path, seen } = cheapestPath(catalogue, outside.length > 0 ? outside : [from], goals, avoided);
    const ends = { from: catalogue.ref(from), to: catalogue.ref(to) };
    if (path) {
      const doubts = path.filter(({ how }) => COSTS[how] >= COSTS.possible).length;
      const warning = "No path of certain calls was found. Read the ~ steps; --avoid one for another path.";
      return {
        data: { ...ends, found: true, certain: doubts === 0, steps: path },
        lines: [
          `${plural(path.length, "step")}, ${doubts === 0 ? "all certain" : `${doubts} only possible (~)`}`,
          refLine(catalogue.ref(path[0]?.from ?? from)),
          ...path.map(
            (step) =>
              `  at :${step.line} ${WORDS[step.how]} ${refLine(catalogue.ref(step.to))}${step.through ? ` by ${step.through}` : ""}`,
          ),
        ],
        notes: doubts > 0 ? [warning, ...blindCalls(catalogue, seen, "Another may pass through")] : [],
      };
    }

    const backwards = cheapestPath(catalogue, [...goals], new Set(endsOf(catalogue, from)), avoided).path;
    return {
      data: { ...ends, found: false, certain: false, steps: [] },
      lines: [
        `No call path was found from ${ends.from.name} to ${ends.to.name}, among ${plural(seen.length, "symbol")} reached.`,
      ],
      notes: [
        ...(backwards ? ["There is a path the other way round."] : []),
        ...blindCalls(catalogue, seen, "It may pass through"),
        ...unseenCallers(catalogue, to),
        ...unreadFiles(catalogue, ends.to.file),
      ],
    };
  },
});
