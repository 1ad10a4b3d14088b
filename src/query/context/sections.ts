import type { Catalogue } from "../../insights/catalogue.ts";
import { findCycles } from "../../insights/cycles.ts";
import { firstSentence } from "../../insights/module-summary.ts";
import { shorten } from "../../insights/wording.ts";
import { unique } from "../../model/collections.ts";
import { behaviourFields, cardLines, refLine } from "../../report/levels.ts";
import { partlyRead, unseenCallers } from "../blind-spots.ts";
import { falloutOf, testLine } from "../fallout.ts";
import { calleesOf, callersOf, type Neighbour, referrersOf, relativesOf, touchesOf, touchLine } from "../neighbours.ts";
import { indented, type Repository } from "../query.ts";

/** Shown whole or not at all. */
export interface Item {
  data: unknown;
  lines: string[];
}

export interface Section {
  /** Its heading, and its field in the JSON. */
  name: string;
  /** The part of the budget that it is sure of. What one leaves goes to the others, in their order. */
  share: number;
  /** Best first. `focus` is the symbols that matter most, also best first. */
  itemsOf(repository: Repository, focus: string[]): Item[];
}

const LONGEST_SUMMARY = 110;
const MOST_NEIGHBOURS = 5;
/** Warnings, tests and source are for the likeliest few. */
const CORE = 4;
const WIDELY_USED = 15;

function symbolItem(catalogue: Catalogue, id: string): Item {
  const card = catalogue.card(id, "behavior");
  const summary = firstSentence((catalogue.symbol(id) ?? catalogue.file(id))?.doc);
  const lines = [
    [refLine(card), ...behaviourFields(card)].join(" "),
    ...(summary ? [`  ${shorten(summary, LONGEST_SUMMARY)}`] : []),
  ];
  return { data: { ...card, summary }, lines: indented(lines) };
}

function relationItems(catalogue: Catalogue, id: string, focus: string[]): Item[] {
  const callers = callersOf(catalogue, id);
  const kinds: [string, Neighbour[]][] = [
    [catalogue.symbol(id) ? "called by" : "imported by", callers],
    ["named by", callers.length > 0 ? [] : referrersOf(catalogue, id, callers)],
    [catalogue.symbol(id) ? "calls" : "imports", calleesOf(catalogue, id).filter(({ quality }) => quality !== "low")],
    ["extends or overrides", relativesOf(catalogue, id, "to")],
    ["extended or overridden by", relativesOf(catalogue, id, "from")],
  ];
  const inFocus = (each: Neighbour): number => Number(focus.includes(each.id));
  return kinds.flatMap(([relation, all]) => {
    if (all.length === 0) return [];
    const others = all.toSorted((a, b) => inFocus(b) - inFocus(a)).slice(0, MOST_NEIGHBOURS);
    const names = others.map(({ certain, name, short }) => `${certain ? "" : "~"}${name} (${short})`).join(", ");
    const more = all.length > others.length ? ` +${all.length - others.length}` : "";
    const lines = [`  ${catalogue.ref(id).name} ${relation} ${names}${more}`];
    return { data: { id, relation, others, total: all.length }, lines };
  });
}

function warningsAbout({ catalogue }: Repository, ids: string[]): string[] {
  const files = unique(ids.map((id) => catalogue.ref(id).file));
  const loops = findCycles(catalogue.graph).filter(({ timing, level }) => timing === "load" && level === "file");
  const ofFile = (path: string): string[] => [
    ...partlyRead(catalogue, path),
    ...(catalogue.file(path)?.generated ? [`${path} is generated: edit what it is made from.`] : []),
    ...loops
      .filter(({ members }) => members.includes(path))
      .map(({ members }) => `${path} is in a load-time import cycle of ${members.length} modules.`),
  ];
  const ofSymbol = (id: string): string[] => {
    const users = unique(catalogue.edgesTo(id).map(({ file }) => file)).length;
    const wide = users >= WIDELY_USED ? [`${users} files use ${catalogue.ref(id).name}: check its impact first.`] : [];
    return [...wide, ...unseenCallers(catalogue, id)];
  };
  return unique([...files.flatMap(ofFile), ...ids.flatMap(ofSymbol)]);
}

/** The parts of the answer to `context`, in the order in which they are shown. */
export const SECTIONS: Section[] = [
  { name: "symbols", share: 0.4, itemsOf: ({ catalogue }, focus) => focus.map((id) => symbolItem(catalogue, id)) },
  {
    name: "relations",
    share: 0.25,
    itemsOf: ({ catalogue }, focus) => focus.slice(0, 2 * CORE).flatMap((id) => relationItems(catalogue, id, focus)),
  },
  {
    name: "touches",
    share: 0.08,
    itemsOf: ({ catalogue }, focus) =>
      touchesOf(catalogue, focus).map((data) => ({
        data,
        lines: [`  ${catalogue.ref(data.by).name} ${touchLine(data)}`],
      })),
  },
  {
    name: "tests",
    share: 0.07,
    itemsOf: ({ catalogue }, focus) =>
      falloutOf(catalogue, focus.slice(0, CORE))
        .tests()
        .map((data) => ({ data, lines: [`  ${testLine(data)}`] })),
  },
  {
    name: "warnings",
    share: 0.12,
    itemsOf: (repository, focus) =>
      warningsAbout(repository, focus.slice(0, CORE)).map((data) => ({ data, lines: [`  ${data}`] })),
  },
  {
    name: "source",
    share: 0,
    itemsOf: ({ catalogue }, focus) =>
      focus.slice(0, CORE).flatMap((id) => {
        const data = catalogue.card(id, "source");
        return catalogue.card(id, "behavior").source === undefined ? { data, lines: cardLines(data, "source") } : [];
      }),
  },
];
