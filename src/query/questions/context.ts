import { z } from "zod";
import { tokensOf } from "../../analysis/agents/schema.ts";
import { namesOf, shorten } from "../../analysis/wording.ts";
import { printableCode } from "../../report/levels.ts";
import { gapsInAnalysis, unreadFiles } from "../blind-spots.ts";
import { focusOf } from "../context/focus.ts";
import { type Item, SECTIONS } from "../context/sections.ts";
import { defineQuery, noteLine } from "../query.ts";

const TOKENS_PER_SYMBOL = 150;
const LEAST_FOCUS = 3;
const MOST_FOCUS = 40;
const LONGEST_NOTE = 120;

const costOf = (lines: string[]): number => tokensOf(lines.map(printableCode));

interface Filled {
  name: string;
  share: number;
  items: Item[];
  taken: Set<Item>;
}

/** First each section up to its share, then in turn up to all that is left. */
function fill(sections: Filled[], budget: number): void {
  let left = budget;
  const take = ({ name, items, taken }: Filled, allowed: number): void => {
    let room = Math.min(allowed, left);
    for (const item of items) {
      const cost = taken.has(item) ? Infinity : costOf(taken.size > 0 ? item.lines : [`${name}:`, ...item.lines]);
      if (cost > room) continue;
      taken.add(item);
      room -= cost;
      left -= cost;
    }
  };
  // However small the budget, the best file and the best symbol come before all else.
  for (const section of sections.slice(0, 2)) take({ ...section, items: section.items.slice(0, 1) }, left);
  for (const section of sections) take(section, section.share * budget);
  for (const section of sections) take(section, left);
}

const cutNote = (counts: [name: string, count: number][]): string[] => {
  const parts = counts.flatMap(([name, count]) => (count > 0 ? `${name} ${count}` : []));
  return parts.length > 0 ? [`Over the budget: ${parts.join(", ")}.`] : [];
};

export const context = defineQuery({
  summary: "gather the files, symbols, relations, tests and warnings that matter for a task, within a budget of tokens",
  input: z.object({
    task: z.string().trim().min(1).describe("what you mean to do, in words; name any symbols or files that you know"),
    budget: z.int().min(200).default(2000).describe("the most tokens of text"),
  }),
  // The note must fit in the budget too.
  tellsOfGaps: true,
  answer(repository, { task, budget }) {
    const { files, ids, omitted, unmatched, unread, ambiguous } = focusOf(repository, task);
    const size = Math.min(MOST_FOCUS, Math.max(LEAST_FOCUS, Math.round(budget / TOKENS_PER_SYMBOL)));
    const focus = ids.slice(0, size);
    const sections = SECTIONS.map(({ name, share, itemsOf }): Filled => {
      return { name, share, items: itemsOf(repository, focus, files), taken: new Set() };
    });
    const beyond = (name: string): number => (name === "symbols" ? ids.length + omitted - focus.length : 0);
    const leftOut = (): string[] =>
      cutNote(sections.map(({ name, items, taken }) => [name, items.length - taken.size + beyond(name)]));
    const notes = [
      ...(unmatched.length > 0 ? [`Nothing matches ${namesOf(unmatched, 4)}.`] : []),
      ...(unread.length > 0 ? [`Not looked for, in so long a task: ${namesOf(unread, 2)}.`] : []),
      ...(ambiguous.length > 0 ? [`Many things are called ${namesOf(ambiguous, 2)}; give a short id.`] : []),
      ...unreadFiles(repository.catalogue, focus[0] && repository.catalogue.ref(focus[0]).file),
      ...gapsInAnalysis(repository.catalogue),
    ].map((note) => shorten(note, LONGEST_NOTE));
    // Before anything is taken, the note on what is left out is at its longest.
    fill(sections, budget - costOf([...leftOut(), ...notes].map(noteLine)));

    const kept = sections.map(({ name, items, taken }) => ({ name, items: items.filter((item) => taken.has(item)) }));
    const lines = kept.flatMap(({ name, items }) =>
      items.length > 0 ? [`${name}:`, ...items.flatMap((item) => item.lines)] : [],
    );
    return {
      data: {
        task,
        budget,
        ...Object.fromEntries(kept.map(({ name, items }) => [name, items.map((item) => item.data)])),
      },
      lines: lines.length > 0 ? lines : ["Nothing matches the task's words. Try grep, or start from the bearings."],
      notes: [...leftOut(), ...notes],
    };
  },
});
