import type { Catalogue } from "../analysis/agents/catalogue.ts";
import { findHiddenUses } from "../analysis/hidden-uses.ts";
import { findMentions } from "../analysis/mentions.ts";
import type { HiddenUse } from "../analysis/schema.ts";
import { namesOf, plural, shorten } from "../analysis/wording.ts";
import { outsideCallerOf } from "../graph/outside-hooks.ts";
import { groupBy, unique } from "../model/collections.ts";
import { baseNameOf } from "../model/paths.ts";
import { countOfGaps, gapsOf } from "../model/warnings.ts";
import { countOfHidden, placesOfHidden } from "../report/wording/hidden-uses.ts";

// Sentences on what the graph could not see, so that silence is never taken for absence.

const MOST_NAMED = 3;
const LONGEST_PATH = 60;

/** Nothing for a language that no adapter reads. */
const familyOf = (catalogue: Catalogue, path: string): string | undefined => catalogue.index.languageOf(path)?.family;

/** Files that could hold what was looked for. Near one file, those of another analysed language could not. */
export function unreadFiles(catalogue: Catalogue, near?: string): string[] {
  const mayMatter = (path: string): boolean =>
    near === undefined || [undefined, familyOf(catalogue, near)].includes(familyOf(catalogue, path));
  const unread = catalogue.graph.files.filter(({ path, status }) => status !== "parsed" && mayMatter(path));
  const kinds = groupBy(unread, ({ reason, language }) =>
    reason === "unsupported-language" ? language : (reason ?? "read in part"),
  );
  const counts = [...kinds].map(([kind, [first, ...rest]]) =>
    rest.length > 0 ? `${rest.length + 1} (${kind})` : `${first?.path} (${kind})`,
  );
  return unread.length > 0 ? [`Files not fully read: ${counts.join(", ")}.`] : [];
}

/** Nearly every answer ends with this, so it is kept to a count and one file. */
export function gapsInAnalysis({ graph }: Catalogue): string[] {
  const gaps = gapsOf(graph);
  const [first, ...others] = unique(gaps.map(({ file }) => file));
  if (first === undefined) return [];
  return [`${countOfGaps(gaps)} (${shorten(first, LONGEST_PATH)}${others.length > 0 ? ", …" : ""}); see warnings.`];
}

export function partlyRead(catalogue: Catalogue, path: string): string[] {
  const { status, problems: [problem] = [] } = catalogue.file(path) ?? {};
  return status === "partial" ? [`${path} was read in part: the parser failed at line ${problem?.line ?? 1}.`] : [];
}

export const hiddenUsesOf = ({ graph, textOf }: Catalogue, id: string): HiddenUse[] =>
  findHiddenUses(graph, textOf, [id])(id);

/** What may use a symbol or a module without an edge to it. */
export function unseenCallers(catalogue: Catalogue, id: string, hidden = hiddenUsesOf(catalogue, id)): string[] {
  const symbol = catalogue.symbol(id);
  if (symbol?.kind === "method" && /^__.+__$|^\[.+\]$/.test(symbol.name))
    return [`The language itself calls ${symbol.name}, which leaves no edge.`];
  const name = symbol?.name ?? baseNameOf(id);
  const base = symbol && outsideCallerOf(catalogue.graph)(symbol);
  const uses = hidden.map((use) => {
    const claim = use.how === "call" || use.how === "import" ? `of ${name} may lead here` : `may mean ${name}`;
    return `${countOfHidden(use)} ${claim}: ${placesOfHidden(use)}.`;
  });
  return base ? [`It may override a method of ${base}, which would call it with no edge.`, ...uses] : uses;
}

/** The calls of a symbol that lead nobody knows where. */
export function unseenCallees(catalogue: Catalogue, id: string): string[] {
  const unresolved = catalogue.edgesFrom(id).filter((edge) => edge.scope === "unresolved");
  const names = unique(unresolved.map((edge) => edge.to));
  return names.length > 0 ? [`It also uses ${namesOf(names, 2 * MOST_NAMED)}, which could not be resolved.`] : [];
}

/** Lines that hold a symbol's name and have no edge to it: reads through a dynamic object, strings, or namesakes. */
export function unlinkedMentions(catalogue: Catalogue, id: string): string[] {
  const symbol = catalogue.symbol(id);
  if (!symbol || !/^\w+$/.test(symbol.name)) return [];
  const texts = catalogue
    .modules()
    .filter(({ path }) => familyOf(catalogue, path) === familyOf(catalogue, symbol.file))
    .map(({ path }) => [path, catalogue.textOf(path)] as const)
    .filter(([, text]) => text.includes(symbol.name));
  const mentions = findMentions(catalogue.index, texts, new Set([symbol.name])).get(symbol.name) ?? [];
  const sites = mentions.map(({ file, line }) => `${file}:${line}`);
  if (sites.length === 0) return [];
  return [
    `Its name is also on ${plural(sites.length, "line")} with no edge to it (see grep): ${namesOf(sites, MOST_NAMED)}.`,
  ];
}
