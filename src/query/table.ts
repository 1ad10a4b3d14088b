import type { z } from "zod";
import { UserError } from "../model/errors.ts";
import { printableCode } from "../report/levels.ts";
import { gapsInAnalysis } from "./blind-spots.ts";
import { noteLine, type Query, type Repository } from "./query.ts";
import { bearings } from "./questions/bearings.ts";
import { callers } from "./questions/callers.ts";
import { context } from "./questions/context.ts";
import { diff } from "./questions/diff.ts";
import { grep } from "./questions/grep.ts";
import { coupling, hotspots } from "./questions/history.ts";
import { impact } from "./questions/impact.ts";
import { index } from "./questions/index.ts";
import { journey } from "./questions/journey.ts";
import { owners } from "./questions/owners.ts";
import { scope } from "./questions/scope.ts";
import { search } from "./questions/search.ts";
import { services } from "./questions/services.ts";
import { expand, show } from "./questions/show.ts";
import { trace } from "./questions/trace.ts";
import { unused } from "./questions/unused.ts";
import { warnings } from "./questions/warnings.ts";

const TABLE = {
  bearings,
  context,
  search,
  grep,
  index,
  show,
  expand,
  callers,
  scope,
  impact,
  trace,
  journey,
  services,
  hotspots,
  coupling,
  owners,
  unused,
  warnings,
  diff,
};

export type QueryName = keyof typeof TABLE;
export type QueryInput<Name extends QueryName> = z.input<(typeof TABLE)[Name]["input"]>;

/** Every question. The command line and the MCP server are both made from this. */
export const QUERIES = TABLE as Record<QueryName, unknown> as Readonly<Record<QueryName, Query>>;

export interface Answer {
  /** What `--json` prints. */
  json: { schema: 1; query: QueryName; notes: string[] } & Record<string, unknown>;
  /** Safe for a terminal, and without a final line end. */
  text: string;
}

/** Checks the input at once, so that a mistake costs no analysis. */
export function prepare(name: QueryName, input: unknown): (repository: Repository) => Promise<Answer> {
  if (!Object.hasOwn(QUERIES, name)) throw new UserError({ cause: `there is no query "${name}"` });
  const parsed = QUERIES[name].input.safeParse(input);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${String(path[0] ?? "input")}: ${message}`);
    throw new UserError({ cause: `${name} cannot take that (${faults.join("; ")})` });
  }
  return async (repository) => {
    const { data, lines, notes: own } = await QUERIES[name].answer(repository, parsed.data);
    const notes = QUERIES[name].tellsOfGaps ? own : [...own, ...gapsInAnalysis(repository.catalogue)];
    const text = [...lines, ...notes.map(noteLine)].map(printableCode).join("\n");
    return { json: { schema: 1, query: name, ...data, notes }, text };
  };
}
