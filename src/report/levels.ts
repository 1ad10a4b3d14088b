import type { Card, Catalogue, Ref } from "../insights/catalogue.ts";
import { CHARACTERS_PER_TOKEN, type Detail, tokensOf } from "../model/agents.ts";
import { printable } from "./escape.ts";

const MOST_CALLS = 6;

const KEYS: Record<Detail, string> = {
  index: "TYPE ID #tags, under the file and the tags that all in it share. Members are indented.",
  behavior:
    "C=calls F=flags (A assigns, E raises, I branches, L loops, R returns, T catches, W scoped resource) " +
    "A=assignments B=bases. A trivial symbol shows its source.",
  source: "[TYPE ID @file:line], then the code. Members are in their owner's code.",
};

/** Keeps tabs, which source is indented with. */
export const printableCode = (line: string): string => line.split("\t").map(printable).join("\t");

const hashed = (tags: string[]): string[] => tags.map((tag) => `#${tag}`);

/** `MT TTL.k3 Cart.total src/cart.ts:12`. `line` is where it stands, unless another matters more. */
export const refLine = ({ type, short, id, name, file, line }: Ref, at = line): string =>
  `${type} ${short} ${id === file ? "" : `${name} `}${file}:${at}`;

/** `C=find_order,credit F=AEIR A=3`, or a trivial symbol's source. Empty fields are left out. */
export function behaviourFields({ calls = [], flags, assignments, bases = [], source }: Card): string[] {
  if (source !== undefined) return [source];
  const more = calls.length > MOST_CALLS ? `+${calls.length - MOST_CALLS}` : "";
  const fields = { C: calls.slice(0, MOST_CALLS).join(",") + more, F: flags, A: assignments, B: bases.join(",") };
  return Object.entries(fields).flatMap(([key, value]) => (value ? `${key}=${value}` : []));
}

/** A card at the level that it was made for, less the tags that a header has given. */
export function cardLines(card: Card, detail: Detail, shared: string[] = []): string[] {
  const { type, short, file, line, startLine, source = "", tags } = card;
  if (detail === "source") return [`[${type} ${short} @${file}:${startLine ?? line}]`, ...source.split("\n")];
  const fields = detail === "behavior" ? behaviourFields(card) : [];
  return [[type, short, ...fields, ...hashed(tags.filter((tag) => !shared.includes(tag)))].join(" ")];
}

export interface IndexedFile {
  file: string;
  /** The tags that all its symbols have. */
  tags: string[];
  symbols: (Card & { depth: number })[];
}

export interface CompactIndex {
  level: Detail;
  files: IndexedFile[];
  symbols: number;
  tokens: number;
  sourceTokens: number;
}

function indexedFile(catalogue: Catalogue, file: string, detail: Detail): IndexedFile {
  const depthOf = (id: string | undefined): number => (id ? 1 + depthOf(catalogue.symbol(id)?.parent) : 0);
  const isWithinParent = (id: string): boolean => {
    const symbol = catalogue.symbol(id);
    const parent = catalogue.symbol(symbol?.parent ?? "");
    return Boolean(symbol && parent && parent.startLine <= symbol.startLine && symbol.endLine <= parent.endLine);
  };
  const symbols = catalogue
    .symbolsIn(file)
    .filter(({ id }) => detail !== "source" || !isWithinParent(id))
    // A Go or Rust method stands apart from its type, so indenting it would give it to whatever comes before.
    .map(({ id, parent }) => ({ ...catalogue.card(id, detail), depth: isWithinParent(id) ? depthOf(parent) : 0 }));
  const tags = (symbols[0]?.tags ?? []).filter((tag) => symbols.every((symbol) => symbol.tags.includes(tag)));
  return { file, tags, symbols };
}

function bodyLines({ files, level }: Pick<CompactIndex, "files" | "level">): string[] {
  return files.flatMap(({ file, tags, symbols }) => [
    ["#", file, ...hashed(tags)].join(" "),
    ...symbols.flatMap((card) =>
      level === "source" ? cardLines(card, level) : " ".repeat(card.depth) + cardLines(card, level, tags)[0],
    ),
  ]);
}

/** Every symbol of the modules at one level, file by file. */
export function compactIndex(catalogue: Catalogue, paths: string[], level: Detail): CompactIndex {
  const files = paths.map((path) => indexedFile(catalogue, path, level)).filter(({ symbols }) => symbols.length > 0);
  const characters = paths.reduce((sum, path) => sum + catalogue.textOf(path).length, 0);
  return {
    level,
    files,
    symbols: files.reduce((sum, { symbols }) => sum + symbols.length, 0),
    tokens: tokensOf(bodyLines({ files, level })),
    sourceTokens: Math.ceil(characters / CHARACTERS_PER_TOKEN),
  };
}

export function indexLines(index: CompactIndex): string[] {
  const { level, files, symbols, tokens, sourceTokens } = index;
  const share = sourceTokens > 0 ? ` (${((100 * tokens) / sourceTokens).toFixed(1)}%)` : "";
  return [
    `${symbols} symbols in ${files.length} files: ~${tokens} tokens, against ~${sourceTokens} of source${share}`,
    KEYS[level],
    ...bodyLines(index),
  ].map(printableCode);
}
