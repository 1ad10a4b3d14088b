import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { findCycles } from "../../analysis/cycles.ts";
import { firstSentence } from "../../analysis/module-summary.ts";
import { shorten } from "../../analysis/wording.ts";
import type { Claim } from "../../model/claims.ts";
import { unique } from "../../model/collections.ts";
import { isTrusted } from "../../model/review.ts";
import { behaviourFields, cardLines, refLine } from "../../report/levels.ts";
import { partlyRead, unseenCallers } from "../blind-spots.ts";
import { signatureImpactOf, testLine } from "../fallout.ts";
import { calleesOf, callersOf, type Neighbour, referrersOf, relativesOf, touchesOf, touchLine } from "../neighbours.ts";
import { indented, type Repository } from "../query.ts";
import type { RankedFile } from "./files.ts";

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
  /** Best first. `focus` is the symbols that matter most; they and the files are also best first. */
  itemsOf(repository: Repository, focus: string[], files: RankedFile[]): Item[];
}

const LONGEST_SUMMARY = 110;
const MOST_FILES = 10;
const MOST_NEIGHBOURS = 5;
/** Warnings, tests and source are for the likeliest few. */
const CORE = 4;
const WIDELY_USED = 15;

/** The other sections say some of what claims do, and must not say what a claim may not. */
const isWithheld = ({ claimsAbout }: Repository, id: string, isIt: (claim: Claim) => boolean): boolean =>
  claimsAbout(id).some((claim) => claim.grounding.source !== "llm" && isIt(claim) && !isTrusted(claim.status));

/** What no other section shows. */
function claimItems({ catalogue, claimsAbout }: Repository, id: string): Item[] {
  const isNews = ({ kind, grounding }: Claim): boolean =>
    grounding.source === "llm" || /^(raises|procedure|tests)$/.test(kind);
  return claimsAbout(id)
    .filter((claim) => isTrusted(claim.status) && (isNews(claim) || claim.status === "approved"))
    .map((data) => {
      const marks = [
        data.grounding.source === "llm" ? "by a model" : [],
        data.status === "approved" ? "approved" : data.grounding.quality,
      ];
      return { data, lines: [`  ${catalogue.ref(id).name}: ${data.text} [${marks.flat().join(", ")}]`] };
    });
}

function symbolItem(repository: Repository, id: string): Item {
  const { catalogue } = repository;
  const card = catalogue.card(id, "behavior");
  const doc = (catalogue.symbol(id) ?? catalogue.file(id))?.doc;
  const summary = isWithheld(repository, id, ({ kind }) => kind === "purpose") ? undefined : firstSentence(doc);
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
  {
    name: "files",
    share: 0.15,
    itemsOf: (_repository, _focus, files) =>
      files
        .slice(0, MOST_FILES)
        .map(({ file, reasons }) => ({ data: { file, reasons }, lines: [`  ${file} (${reasons.join(", ")})`] })),
  },
  { name: "symbols", share: 0.24, itemsOf: (repository, focus) => focus.map((id) => symbolItem(repository, id)) },
  {
    name: "relations",
    share: 0.13,
    itemsOf: ({ catalogue }, focus) => focus.slice(0, 2 * CORE).flatMap((id) => relationItems(catalogue, id, focus)),
  },
  {
    name: "touches",
    share: 0.07,
    itemsOf: (repository, focus) =>
      touchesOf(repository.catalogue, focus)
        .filter(
          ({ by, relation, entity }) => !isWithheld(repository, by, ({ about }) => about === `${relation} ${entity}`),
        )
        .map((data) => ({ data, lines: [`  ${repository.catalogue.ref(data.by).name} ${touchLine(data)}`] })),
  },
  {
    name: "claims",
    share: 0.08,
    itemsOf: (repository, focus) => focus.slice(0, CORE).flatMap((id) => claimItems(repository, id)),
  },
  {
    name: "warnings",
    share: 0.1,
    itemsOf: (repository, focus) =>
      warningsAbout(repository, focus.slice(0, CORE)).map((data) => ({ data, lines: [`  ${data}`] })),
  },
  {
    name: "source",
    share: 0.2,
    itemsOf: ({ catalogue }, focus) =>
      focus.slice(0, CORE).flatMap((id) => {
        const data = catalogue.card(id, "source");
        return catalogue.card(id, "behavior").source === undefined ? { data, lines: cardLines(data, "source") } : [];
      }),
  },
  {
    name: "tests",
    share: 0.03,
    itemsOf: ({ catalogue }, focus) =>
      signatureImpactOf(catalogue, focus.slice(0, CORE))
        .tests()
        .map((data) => ({ data, lines: [`  ${testLine(data)}`] })),
  },
];
