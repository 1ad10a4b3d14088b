import { z } from "zod";
import type { Catalogue, Ref } from "../../analysis/agents/catalogue.ts";
import { type Detail, detailSchema } from "../../analysis/agents/schema.ts";
import { firstSentence } from "../../analysis/module-summary.ts";
import { definedElsewhere } from "../../graph/prototypes.ts";
import { unique } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import { cardLines } from "../../report/levels.ts";
import { partlyRead } from "../blind-spots.ts";
import { touchesOf, touchLine } from "../neighbours.ts";
import {
  cutLists,
  defineQuery,
  indented,
  limitField,
  listing,
  type Reply,
  type Repository,
  TARGET_FORMS,
} from "../query.ts";
import { resolveTarget } from "../targets.ts";

const MOST_MEMBERS = 60;
const MOST_LINES = 300;

const targetsField = z.array(z.string().min(1)).min(1).max(50).describe(`each ${TARGET_FORMS}`);

/** A target that is unknown or ambiguous becomes a note, unless all are. */
function eachOf(repository: Repository, targets: string[], replyFor: (id: string) => Reply): Reply {
  const faults: UserError[] = [];
  const replies = targets.flatMap((target) => {
    try {
      return replyFor(resolveTarget(repository, target));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      faults.push(error);
      return [];
    }
  });
  if (replies.length === 0) throw faults[0];
  return {
    data: { symbols: replies.map(({ data }) => data) },
    lines: replies.flatMap(({ lines }, at) => (at > 0 ? ["", ...lines] : lines)),
    notes: unique([
      ...faults.map(({ message }) =>
        message
          .replace(/(?<=[.:])\n +/, " ")
          .replace(/(?<=")\n +/, ". ")
          .replace(/\n +/g, "; "),
      ),
      ...replies.flatMap(({ notes }) => notes),
    ]),
  };
}

function sourceOf(catalogue: Catalogue, id: string, limit: number, fromLine = 1): Reply {
  const whole = catalogue.card(id, "source");
  const { source = "", startLine = 1, short, file } = whole;
  const lines = source.split("\n");
  const skipped = Math.min(Math.max(0, fromLine - startLine), lines.length - 1);
  const card = { ...whole, startLine: startLine + skipped, source: lines.slice(skipped, skipped + limit).join("\n") };
  const left = lines.length - skipped - limit;
  const cut = `${short} has ${left} more lines; go on with expand --from-line ${card.startLine + limit}, or expand one member.`;
  return {
    data: card,
    lines: cardLines(card, "source"),
    notes: [...(left > 0 ? [cut] : []), ...partlyRead(catalogue, file)],
  };
}

function summaryOf(catalogue: Catalogue, id: string, level: Detail, limit: number): Reply {
  const card = catalogue.card(id, level);
  if (level === "index") return { data: card, lines: cardLines(card, level), notes: [] };
  const symbol = catalogue.symbol(id);
  const { signature, endLine = catalogue.file(id)?.lines, behaviour } = symbol ?? {};
  const summary = firstSentence((symbol ?? catalogue.file(id))?.doc);
  const raises = behaviour?.raises?.map(({ name }) => name) ?? [];
  const members = [...catalogue.membersOf(id), ...definedElsewhere(catalogue.graph, symbol ?? id)].map((member) =>
    catalogue.ref(member.id),
  );
  const touches = touchesOf(catalogue, [id]);
  const { data, notes } = cutLists({ members, touches }, limit);
  const facts = [
    `${symbol ? `${card.name} ` : ""}${card.file}:${symbol?.startLine ?? 1}-${endLine}`,
    card.source === undefined ? signature : undefined,
    summary,
    raises.length > 0 ? `raises ${raises.join(", ")}` : undefined,
  ];
  const memberLine = ({ type, short, name }: Ref): string =>
    `${type} ${short} ${name.startsWith(`${card.name}.`) ? name.slice(card.name.length + 1) : name}`;
  return {
    data: { ...card, endLine, signature, summary, raises, ...data },
    lines: [
      ...cardLines(card, level),
      ...indented([
        ...facts.filter((fact) => fact !== undefined),
        ...listing("touches", touches, limit, touchLine),
        ...listing("members", members, limit, memberLine),
      ]),
    ],
    notes: [...notes, ...partlyRead(catalogue, card.file)],
  };
}

export const show = defineQuery({
  summary: "summarise symbols or modules: what each calls and does, its signature, and its members",
  input: z.object({
    targets: targetsField,
    level: detailSchema.default("behavior").describe("how much to say"),
    limit: z
      .int()
      .min(1)
      .optional()
      .describe(`the most members (${MOST_MEMBERS}) or lines (${MOST_LINES}) to show of each`),
  }),
  arguments: ["targets"],
  answer(repository, { targets, level, limit }) {
    const { catalogue } = repository;
    const replyFor = (id: string): Reply =>
      level === "source"
        ? sourceOf(catalogue, id, limit ?? MOST_LINES)
        : summaryOf(catalogue, id, level, limit ?? MOST_MEMBERS);
    return eachOf(repository, targets, replyFor);
  },
});

export const expand = defineQuery({
  summary: "print the source of symbols or modules",
  input: z.object({
    targets: targetsField,
    fromLine: z.int().min(1).optional().describe("start at this line of the file"),
    limit: limitField(MOST_LINES, "lines of each"),
  }),
  arguments: ["targets"],
  answer: (repository, { targets, fromLine, limit }) =>
    eachOf(repository, targets, (id) => sourceOf(repository.catalogue, id, limit, fromLine)),
});
