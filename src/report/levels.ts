import type { Catalogue, Ref, SymbolCard } from "../analysis/agents/catalogue.ts";
import { CHARACTERS_PER_TOKEN, type Detail, tokensOf } from "../analysis/agents/schema.ts";
import { plural } from "../analysis/wording.ts";
import { groupBy } from "../model/collections.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { holderOf } from "../model/members.ts";
import { printable } from "./escape.ts";

const MOST_NAMES = 6;

const KEYS: Record<Detail, string> = {
  index:
    "TYPE ID #tags, under the file and the tags that all in it share. Members are indented; +N counts fields, which show lists.",
  behavior:
    "C=calls F=flags (A assigns, E raises, I branches, L loops, R returns, T catches, W scoped resource) " +
    "A=assignments B=bases M=fields. A trivial symbol shows its source.",
  source: "[TYPE ID @file:line], then the code. Members are in their owner's code.",
};

/** Keeps tabs, which source is indented with. */
export const printableCode = (line: string): string => line.split("\t").map(printable).join("\t");

const hashed = (tags: string[]): string[] => tags.map((tag) => `#${tag}`);

/** `MT TTL.k3 Cart.total src/cart.ts:12`. `at` replaces the line of its declaration. */
export const refLine = ({ type, short, id, name, file, line }: Ref, at: number | string = line): string =>
  `${type} ${short} ${id === file ? "" : `${name} `}${file}:${at}`;

const firstOf = (names: string[] = []): string =>
  names.slice(0, MOST_NAMES).join(",") + (names.length > MOST_NAMES ? `+${names.length - MOST_NAMES}` : "");

/** `C=find_order,credit F=AEIR A=3`, or a trivial symbol's source. Empty fields are left out. */
export function behaviourFields({
  calls,
  flags,
  assignments,
  bases = [],
  fields: members,
  source,
}: SymbolCard): string[] {
  if (source !== undefined) return [source];
  const fields = { C: firstOf(calls), F: flags, A: assignments, B: bases.join(","), M: firstOf(members) };
  return Object.entries(fields).flatMap(([key, value]) => (value ? `${key}=${value}` : []));
}

/** A card at the level that it was made for, less the tags that a header has given. */
export function cardLines(card: SymbolCard, detail: Detail, shared: string[] = []): string[] {
  const { type, short, file, line, startLine, source = "", tags } = card;
  if (detail === "source") return [`[${type} ${short} @${file}:${startLine ?? line}]`, ...source.split("\n")];
  const fields = detail === "behavior" ? behaviourFields(card) : card.fields ? [`+${card.fields.length}`] : [];
  return [[type, short, ...fields, ...hashed(tags.filter((tag) => !shared.includes(tag)))].join(" ")];
}

export interface IndexedFile {
  file: string;
  /** The tags that all its symbols have. */
  tags: string[];
  /** One that is `folded` has no line of its own. */
  symbols: (SymbolCard & { depth: number; folded?: boolean })[];
}

export interface CompactIndex {
  level: Detail;
  files: IndexedFile[];
  symbols: number;
  /** Symbols that the budget had no room for. */
  omitted: number;
  tokens: number;
  sourceTokens: number;
}

function indexedFile(catalogue: Catalogue, file: string, detail: Detail): IndexedFile {
  const owners: SymbolRecord[] = [];
  const declared = catalogue.symbolsIn(file);
  const folded = groupBy(declared.filter(catalogue.isDataMember), (each) => holderOf(each, catalogue.symbol));
  const symbols = declared.flatMap((symbol): IndexedFile["symbols"][number] | [] => {
    if (catalogue.isDataMember(symbol)) {
      const holder = holderOf(symbol, catalogue.symbol);
      const depth = owners.findIndex(({ id }) => id === holder) + 1;
      return detail === "source" ? [] : { ...catalogue.card(symbol.id, "index"), depth, folded: true };
    }
    const fields = folded.get(symbol.id)?.map(({ name }) => name);
    // A Go or Rust method stands apart from its type. Away from it, an indent would give it to another.
    owners.length = owners.findIndex(({ id }) => id === symbol.parent) + 1;
    const isInOwnersCode = symbol.endLine <= (owners.at(-1)?.endLine ?? 0);
    const depth = owners.push(symbol) - 1;
    return detail === "source" && isInOwnersCode ? [] : { ...catalogue.card(symbol.id, detail), fields, depth };
  });
  const tags = (symbols[0]?.tags ?? []).filter((tag) =>
    symbols.every((symbol) => symbol.folded || symbol.tags.includes(tag)),
  );
  return { file, tags, symbols };
}

const headerOf = ({ file, tags }: IndexedFile): string => ["#", file, ...hashed(tags)].join(" ");

const entryLines = (card: IndexedFile["symbols"][number], level: Detail, shared: string[]): string[] =>
  card.folded
    ? []
    : level === "source"
      ? cardLines(card, level)
      : [" ".repeat(card.depth) + cardLines(card, level, shared)[0]];

const bodyLines = ({ files, level }: Pick<CompactIndex, "files" | "level">): string[] =>
  files.flatMap((file) => [headerOf(file), ...file.symbols.flatMap((card) => entryLines(card, level, file.tags))]);

/** Every symbol of the modules at one level, file by file, as far as a budget of tokens goes. */
export function compactIndex(catalogue: Catalogue, paths: string[], level: Detail, budget = Infinity): CompactIndex {
  const files: IndexedFile[] = [];
  let [room, omitted, characters] = [budget * CHARACTERS_PER_TOKEN, 0, 0];
  const fits = (lines: string[]): boolean => {
    for (const line of lines) room -= line.length + 1;
    return room >= 0;
  };
  for (const path of paths) {
    if (room < 0) {
      omitted += catalogue.symbolsIn(path).length;
      continue;
    }
    characters += catalogue.textOf(path).length;
    const file = indexedFile(catalogue, path, level);
    if (file.symbols.length === 0) continue;
    fits([headerOf(file)]);
    const symbols = file.symbols.filter((card) => fits(entryLines(card, level, file.tags)));
    omitted += file.symbols.length - symbols.length;
    if (symbols.length > 0) files.push({ ...file, symbols });
  }
  return {
    level,
    files,
    symbols: files.reduce((sum, { symbols }) => sum + symbols.length, 0),
    omitted,
    tokens: tokensOf(bodyLines({ files, level })),
    sourceTokens: Math.ceil(characters / CHARACTERS_PER_TOKEN),
  };
}

export function indexLines(index: CompactIndex): string[] {
  const { level, files, symbols, tokens, sourceTokens } = index;
  const share = sourceTokens > 0 ? ` (${((100 * tokens) / sourceTokens).toFixed(1)}%)` : "";
  return [
    `${plural(symbols, "symbol")} in ${plural(files.length, "file")}: ~${tokens} tokens, against ~${sourceTokens} of source${share}`,
    KEYS[level],
    ...bodyLines(index),
  ].map(printableCode);
}
