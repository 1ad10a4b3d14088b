import type { Catalogue } from "../analysis/agents/catalogue.ts";
import type { FileRecord, SymbolRecord } from "../model/graph.ts";
import { qualifiedNameOf } from "../model/ids.ts";
import type { Matcher } from "../model/search/matcher.ts";
import type { SpellingMatch } from "../model/search/spelling.ts";
import {
  bestFirst,
  entityStanding,
  moduleStanding,
  SCREEN_STANDING,
  symbolStanding,
} from "../model/search/standing.ts";
import { screensAmong } from "../model/services.ts";

// Finds names as the site's search does, with its matcher and its standings.

export interface NamedSymbol extends SpellingMatch {
  symbol: SymbolRecord;
}

/** A module, an entity or a screen. A screen's id is its component's. */
export interface NamedPlace extends SpellingMatch {
  id: string;
  kind: string;
  name: string;
  file?: string;
  line?: number;
}

const usesFromOtherFiles = (catalogue: Catalogue, id: string, file: string): number =>
  catalogue.edgesTo(id).filter((edge) => edge.file !== file).length;

export function symbolsMatching(catalogue: Catalogue, symbols: SymbolRecord[], matcher: Matcher): NamedSymbol[] {
  return symbols
    .flatMap((symbol) => {
      const { id, name, file } = symbol;
      const match = matcher.name(name) && matcher.symbol(name, qualifiedNameOf(id, file), file);
      if (!match) return [];
      const uses = usesFromOtherFiles(catalogue, id, file);
      return {
        ...match,
        symbol,
        score: match.score + symbolStanding(symbol, catalogue.file(file) as FileRecord, uses),
      };
    })
    .sort(bestFirst);
}

/** Among some files. An entity counts where one of them declares it, and always if they are all the modules. */
export function placesMatching(catalogue: Catalogue, files: Set<string>, matcher: Matcher): NamedPlace[] {
  const places: NamedPlace[] = [];
  const offer = (match: SpellingMatch | undefined, standing: () => number, place: Omit<NamedPlace, "score">): void => {
    if (match) places.push({ ...place, ...match, score: match.score + standing() });
  };
  const modules = catalogue.modules();
  for (const { id, kind, name, seenAt } of catalogue.graph.entities) {
    if (files.size === modules.length || seenAt.some(({ file }) => files.has(file)))
      offer(matcher.label(name), () => entityStanding(kind), { id, kind, name, ...seenAt[0] });
  }
  for (const { label, target: id, targetFile: file } of screensAmong(catalogue.graph.roles)) {
    const screen = { id, kind: "screen", name: label, file, line: catalogue.symbol(id)?.line ?? 1 };
    if (files.has(file)) offer(matcher.label(label), () => SCREEN_STANDING, screen);
  }
  for (const module of modules.filter(({ path }) => files.has(path))) {
    const { path } = module;
    const standing = () => moduleStanding(module, usesFromOtherFiles(catalogue, path, path));
    offer(matcher.module(path), standing, { id: path, kind: "module", name: path, file: path, line: 1 });
  }
  return places.sort(bestFirst);
}
