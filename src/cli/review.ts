import { type Command, Option } from "commander";
import {
  decide,
  formatLog,
  formatQueue,
  type Gap,
  listGaps,
  REVIEW_KINDS,
  REVIEW_STATUSES,
  type ReviewOptions,
  reviewLog,
  reviewQueue,
} from "../index.ts";
import { wholeNumber, withGroundingFlags, withRepoFlags } from "./options.ts";
import { printLines, showProgress, warn } from "./terminal.ts";

type Flags = ReviewOptions & { repo: string; json?: boolean; limit: number; why: string };

const ACTIONS = {
  approve: "record that claims or facts are right",
  reject: "record that they are wrong",
  defer: "take them out of the queue until their code changes",
  comment: "add a remark, and decide nothing",
} as const;

const optionsOf = (flags: Flags) => ({ ...flags, dir: flags.repo, onProgress: showProgress });

function onGaps(gaps: Gap[]): void {
  for (const line of listGaps(gaps, '"archatlas warnings"')) warn(`warning: ${line}`);
}

/** `review`: the queue of claims and inferred facts, and decisions on them. */
export function addReviewCommands(program: Command): void {
  const review = program.command("review").description("rule on claims and inferred facts");
  const command = (name: string, summary: string): Command =>
    withRepoFlags(review.command(name).description(summary)).option("--json", "print JSON");

  const list = (name: string, summary: string, disputed: boolean): Command =>
    withGroundingFlags(command(name, summary))
      .addOption(
        new Option("--kind <kind>", "claim, a kind of claim, or a kind of entity or edge").choices(REVIEW_KINDS),
      )
      .addOption(
        new Option("--status <status...>", "list these in place of pending and stale").choices(REVIEW_STATUSES),
      )
      .option("--limit <n>", "the most to show", wholeNumber(1, Number.MAX_SAFE_INTEGER), 50)
      .action(async (flags: Flags) => {
        const items = await reviewQueue({ ...optionsOf(flags), disputed, onGaps });
        const json = { schema: 1, total: items.length, items: items.slice(0, flags.limit) };
        await printLines([flags.json ? JSON.stringify(json) : formatQueue(items, flags.limit)]);
      });
  list("pending", "list what awaits a decision, the most urgent first", false);
  list("disputed", "list what its sources disagree on", true);

  for (const [action, summary] of Object.entries(ACTIONS) as [keyof typeof ACTIONS, string][]) {
    command(action, summary)
      .argument("<ids...>", "as the queue shows them")
      .requiredOption("--why <text>", "the reason, for whoever reads it later")
      .action(async (ids: string[], flags: Flags) => {
        const { events, files } = await decide({ ...optionsOf(flags), action, ids });
        const text = `Recorded "${action}" for ${events.map(({ id }) => id).join(", ")}. Commit ${files.join(" and ")}.`;
        await printLines([flags.json ? JSON.stringify({ schema: 1, events, files }) : text]);
      });
  }

  command("log", "list every decision and comment, oldest first")
    .argument("[ids...]", "only those on these")
    .action(async (ids: string[], flags: Flags) => {
      const events = await reviewLog({ ...optionsOf(flags), ids });
      await printLines([flags.json ? JSON.stringify({ schema: 1, events }) : formatLog(events)]);
    });
}
