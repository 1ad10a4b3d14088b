import { z } from "zod";
import { UserError } from "../../model/errors.ts";
import { unreadFiles } from "../blind-spots.ts";
import { defineQuery, type Repository, TARGET_FORMS, targetField } from "../query.ts";
import { resolveTarget } from "../targets.ts";
import { surveyOf } from "./bearings.ts";

function startsOf(repository: Repository, written: string | undefined): string[] {
  if (written === undefined) return surveyOf(repository).home;
  const isLabel = repository.catalogue.graph.roles.some(({ label }) => label === written);
  return [isLabel ? written : resolveTarget(repository, written)];
}

export const journey = defineQuery({
  summary: "tell how execution gets from an entry point to a symbol or module, or where the proof ends",
  input: z.object({
    target: targetField,
    from: z.string().min(1).optional().describe(`a route such as "GET /orders", or ${TARGET_FORMS} (default: Home)`),
    wording: z.enum(["easy", "expert"]).default("easy").describe("the words to tell it in"),
  }),
  arguments: ["target"],
  async answer(repository, { target, from, wording }) {
    const [{ findJourney }, { formatJourney }] = await Promise.all([
      import("../../insights/journeys/find.ts"),
      import("../../report/journey.ts"),
    ]);
    const { catalogue } = repository;
    const to = resolveTarget(repository, target);
    const journeys = startsOf(repository, from).map((start) =>
      findJourney(catalogue.graph, { from: start, to, textOf: catalogue.textOf }),
    );
    const found = journeys.find(({ complete }) => complete) ?? journeys[0];
    if (!found) throw new UserError({ cause: "no entry point was found to start from", fix: "Name one with --from." });
    const others = found.complete || from !== undefined ? [] : ["It started at Home; --from takes another start."];
    return {
      data: found,
      lines: formatJourney(found, wording).split("\n"),
      notes: [...others, ...(found.complete ? [] : unreadFiles(catalogue))],
    };
  },
});
