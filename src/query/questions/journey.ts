import { z } from "zod";
import { entriesOf } from "../../analysis/entries.ts";
import { programHomesOf } from "../../analysis/homes.ts";
import { findJourney, journeyPlanner } from "../../analysis/journeys/find.ts";
import { networkOf } from "../../analysis/journeys/network.ts";
import type { Journey } from "../../analysis/journeys/schema.ts";
import { handlerLaunches, moduleLaunch } from "../../analysis/journeys/starts.ts";
import { stepMaker } from "../../analysis/journeys/steps.ts";
import { UserError } from "../../model/errors.ts";
import { formatJourney } from "../../report/journey.ts";
import { unreadFiles } from "../blind-spots.ts";
import { defineQuery, type Repository, TARGET_FORMS, targetField } from "../query.ts";
import { resolveTarget } from "../targets.ts";

function journeyFrom(repository: Repository, written: string, to: string): Journey {
  const { graph, textOf } = repository.catalogue;
  const isLabel = graph.roles.some(({ label }) => label === written);
  return findJourney(graph, { from: isLabel ? written : resolveTarget(repository, written), to, textOf });
}

/**
 * From the Home of the target's program; where that is not proven, from a route or command that is, or else from another
 * entry point. The program's own come before those of the others.
 */
function bestJourney(repository: Repository, to: string): Journey {
  const { graph, textOf } = repository.catalogue;
  const network = networkOf(graph);
  const { file: target } = network.spotOf(to);
  const programs = programHomesOf(graph, repository.settings);
  const { homes = [], modules = [] } = programs.find((program) => program.modules.includes(target)) ?? {};
  const own = new Set(modules);
  const plan = journeyPlanner(network, stepMaker(textOf));
  const launchesOf = (files: string[]) => files.map((file) => moduleLaunch(network, file));
  const entries = entriesOf(graph, repository.settings).map(({ file }) => file);
  const others = [
    handlerLaunches(network),
    launchesOf(entries.filter((file) => !homes.includes(file) && !network.isTest(file))),
  ];
  const ordered = [true, false].flatMap((isOwn) =>
    others.map((some) => some.filter(({ start }) => own.has(start.file) === isOwn)),
  );
  let fromHome: Journey | undefined;
  for (const [first, ...rest] of [launchesOf(homes), ...ordered]) {
    const found = first && plan([first, ...rest]).journeyTo(to);
    if (found?.complete) return found;
    fromHome ??= found;
  }
  if (!fromHome) throw new UserError({ cause: "no entry point was found to start from", fix: "Name one with --from." });
  return fromHome;
}

export const journey = defineQuery({
  summary: "tell how execution gets from an entry point to a symbol or module, or where the proof ends",
  input: z.object({
    target: targetField,
    from: z
      .string()
      .min(1)
      .optional()
      .describe(`a route such as "GET /orders", or ${TARGET_FORMS} (default: Home, or else a way in that gets there)`),
    wording: z.enum(["easy", "expert"]).default("easy").describe("the words to tell it in"),
  }),
  arguments: ["target"],
  answer(repository, { target, from, wording }) {
    const to = resolveTarget(repository, target);
    const found = from === undefined ? bestJourney(repository, to) : journeyFrom(repository, from, to);
    const searched =
      from === undefined ? ["No other entry point, route or command is proven to get there either."] : [];
    return {
      data: found,
      lines: formatJourney(found, wording).split("\n"),
      notes: found.complete ? [] : [...searched, ...unreadFiles(repository.catalogue, found.target.file)],
    };
  },
});
