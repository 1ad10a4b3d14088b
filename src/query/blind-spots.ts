import type { Catalogue } from "../insights/catalogue.ts";
import { namesOf, plural } from "../insights/wording.ts";
import { unique } from "../model/collections.ts";

// Sentences on what the graph could not see, so that silence is never taken for absence.

const MOST_NAMED = 3;

/** Files that could hold what was looked for. */
export function unreadFiles({ graph }: Catalogue): string[] {
  const unread = graph.files.filter((file) => file.status !== "parsed").map((file) => file.path);
  return unread.length > 0 ? [`Not read, or read in part: ${namesOf(unread, MOST_NAMED - 1)}.`] : [];
}

export function partlyRead(catalogue: Catalogue, path: string): string[] {
  const { status, problems: [problem] = [] } = catalogue.file(path) ?? {};
  return status === "partial" ? [`${path} was read in part: the parser failed at line ${problem?.line ?? 1}.`] : [];
}

/** Calls that bear a symbol's name and could not be resolved. */
export function unseenCallers(catalogue: Catalogue, id: string): string[] {
  const symbol = catalogue.symbol(id);
  if (!symbol) return [];
  const { name, kind, file } = symbol;
  if (kind === "method" && /^__.+__$|^\[.+\]$/.test(name))
    return [`The language itself calls ${name}, which leaves no edge.`];
  const familyOf = (path: string): string | undefined =>
    catalogue.graph.languages.find((language) => language.id === catalogue.file(path)?.language)?.family;
  const sites = catalogue.graph.edges
    .filter((edge) => edge.name === name && edge.scope === "unresolved" && edge.kind === "call")
    .filter((edge) => familyOf(edge.file) === familyOf(file))
    .map((edge) => `${edge.file}:${edge.line}`);
  if (sites.length === 0) return [];
  return [
    `${plural(sites.length, "unresolved call")} of ${name} may lead here: ${namesOf(unique(sites), MOST_NAMED)}.`,
  ];
}

/** The calls of a symbol that lead nobody knows where. */
export function unseenCallees(catalogue: Catalogue, id: string): string[] {
  const unresolved = catalogue.edgesFrom(id).filter((edge) => edge.scope === "unresolved");
  const names = unique(unresolved.map((edge) => edge.to));
  return names.length > 0 ? [`It also uses ${namesOf(names, 2 * MOST_NAMED)}, which could not be resolved.`] : [];
}
