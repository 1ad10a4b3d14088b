import { indexed } from "../graph/indexed.ts";
import { groupBy, unique } from "../model/collections.ts";
import type { Edge, Graph } from "../model/graph.ts";
import type { LinkKind, Passage } from "../views/narration/schema.ts";
import type { ModelQuestion } from "./question.ts";

const MOST_LINES = 240;
const LONGEST_LINE = 300;
const MOST_OF_A_KIND = 12;

export type BriefNeighbour = Omit<Passage["relationships"][number], "text">;

/** All that a model is told of one thing, and so all that its answer may rest on. */
export interface Brief {
  about: Passage["about"];
  subject: string;
  /** Plain statements from the graph. They hold no line number, so code that only moves keeps its answer. */
  facts: string[];
  neighbours: BriefNeighbour[];
  source?: { file: string; startLine: number; lines: string[]; cut: boolean };
  /** Where the atlas withholds values: the lines that the model gets in place of those of `source`. */
  bareLines?(): Promise<string[]>;
}

const LINKS: Partial<Record<Edge["kind"], [out: LinkKind, into: LinkKind]>> = {
  call: ["calls", "is called by"],
  import: ["imports", "is imported by"],
  inherit: ["extends", "is extended by"],
};

/** Makes the briefs on a graph's symbols and modules. Only certain edges are offered, and none from tests. */
export class Briefs {
  constructor(
    readonly graph: Graph,
    private readonly textOf: (path: string) => string,
    /** A file's text without its comments and values, line for line, if the model is not to see them. */
    private readonly bareTextOf?: (path: string) => Promise<string>,
  ) {}

  /** Each other symbol or module once for each way in which the two are joined. */
  neighboursOf(id: string): BriefNeighbour[] {
    const { edgesFrom, edgesTo, file: fileOf } = indexed(this.graph);
    const isOffered = ({ kind, toFile, certainty, file }: Edge): boolean =>
      kind in LINKS && toFile !== undefined && certainty === "certain" && !fileOf(file)?.test;
    const all = [
      ...edgesFrom(id)
        .filter(isOffered)
        .map((edge) => ({ edge, side: 0, other: edge.to, otherFile: edge.toFile ?? "" })),
      ...edgesTo(id)
        .filter(isOffered)
        .map((edge) => ({ edge, side: 1, other: edge.from, otherFile: edge.fromFile ?? edge.file })),
    ].flatMap(({ edge: { kind, file, line }, side, other, otherFile }) =>
      other === id ? [] : { kind: LINKS[kind]?.[side] as LinkKind, other, otherFile, file, line },
    );
    return [...groupBy(all, ({ kind, other }) => `${kind} ${other}`).values()].flatMap((same) => same.slice(0, 1));
  }

  private touchesOf(id: string): string[] {
    const names = (entity: string): string => indexed(this.graph).entity(entity)?.name ?? entity;
    return this.graph.relations.flatMap(({ kind, from, to }) => {
      if (to === id) return `It serves ${names(from)}.`;
      return from === id ? `It ${kind} the ${to.slice(0, to.indexOf(":"))} ${names(to)}.` : [];
    });
  }

  of(
    about: "symbol" | "module",
    subject: string,
    span: { file: string; startLine: number; endLine: number },
    facts: string[] = [],
  ): Brief {
    const { file, startLine, endLine } = span;
    const { bareTextOf } = this;
    const linesOf = (text: string): string[] => text.split("\n").slice(startLine - 1, endLine);
    const fitted = (all: string[]): string[] => all.slice(0, MOST_LINES).map((line) => line.slice(0, LONGEST_LINE));
    const lines = linesOf(this.textOf(file));
    const neighbours = [...groupBy(this.neighboursOf(subject), ({ kind }) => kind).values()].flatMap((same) =>
      same.slice(0, MOST_OF_A_KIND),
    );
    return {
      about,
      subject,
      facts: unique([...facts, ...this.touchesOf(subject)]),
      neighbours,
      source: {
        file,
        startLine,
        lines: fitted(lines),
        cut: lines.length > MOST_LINES,
      },
      bareLines: bareTextOf && (async () => fitted(linesOf(await bareTextOf(file)))),
    };
  }
}

/** A brief as the model reads it. As JSON, nothing in the source can pass for the end of it. */
export const briefText = ({ about, subject, facts, neighbours, source }: Brief): string =>
  JSON.stringify({
    about,
    subject,
    facts,
    neighbours: neighbours.map(({ kind, other }) => ({ kind, id: other })),
    source: source?.lines.map((line, at) => `${at + 1}: ${line}`),
    sourceIsCut: source?.cut || undefined,
  });

/** What a question holds of its brief. An answer may be published, so the model is shown no value that the atlas isn't. */
export function contentOf(brief: Brief): Pick<ModelQuestion<unknown>, "content" | "bareContent"> {
  const { source, bareLines } = brief;
  return {
    content: briefText(brief),
    bareContent:
      source && bareLines && (async () => briefText({ ...brief, source: { ...source, lines: await bareLines() } })),
  };
}
