import { qualifiedNameOf, symbolId } from "../../model/ids.ts";
import { type Matcher, matcherFor } from "../../model/search/matcher.ts";
import { isSpeltRight, type SpellingMatch } from "../../model/search/spelling.ts";
import { bestFirst, SCREEN_STANDING } from "../../model/search/standing.ts";
import { entityHref, moduleHref, symbolHref } from "../routes.ts";
import { DECLARATIONS, type EntityRow, idInFileOf, type ModuleRow, type SearchIndex, SUMMARIES } from "./format.ts";
import { loadItem } from "./load.ts";
import { type Batch, isFiltered, passesFilters, type SearchHit, type SearchQuery } from "./query.ts";

const NAMES_PER_LOAD = 12;
const HITS_PER_BATCH = 6;

interface Candidate extends SpellingMatch {
  hit(): SearchHit | Promise<SearchHit>;
}

export const entityHit = ([id, name, , detail]: EntityRow): SearchHit => ({
  href: entityHref(id),
  title: name,
  kind: id.slice(0, id.indexOf(":")),
  detail,
});

export async function moduleHit([path]: ModuleRow, position: number, line?: number): Promise<SearchHit> {
  const detail = await loadItem(SUMMARIES, position);
  return line
    ? { href: `${moduleHref(path)}#L${line}`, title: `${path}:${line}`, kind: "line", detail }
    : { href: moduleHref(path), title: path, kind: "module", detail };
}

const candidate = (match: SpellingMatch | undefined, standing: number, hit: Candidate["hit"]): Candidate[] =>
  match ? [{ ...match, score: match.score + standing, hit }] : [];

/** The symbols, modules, entities and screens whose names fit, best first. */
export class NameSearch {
  private readonly matcher: Matcher;
  /** The names whose declarations are not loaded yet, each with the best score that one of them can have. */
  private readonly unloaded: (SpellingMatch & { position: number })[] = [];
  private waiting: Candidate[];
  private allowsTypos = true;

  constructor(
    private readonly index: SearchIndex,
    private readonly query: SearchQuery,
  ) {
    this.matcher = matcherFor(query.text);
    for (const [position, name] of index.names.entries()) {
      const match = this.matcher.name(name);
      if (match) this.unloaded.push({ position, score: match.score + (index.standings[position] ?? 0) });
    }
    this.unloaded.sort(bestFirst);
    this.waiting = [...this.entities(), ...this.screens(), ...this.modules()].sort(bestFirst);
  }

  /** Goes on from the last hit, down to a score. Declarations are loaded only while one could be the next hit. */
  async *downTo(least: number): AsyncGenerator<Batch> {
    for (;;) {
      const bound = this.unloaded[0]?.score ?? Number.NEGATIVE_INFINITY;
      const ready = this.waiting.slice(0, HITS_PER_BATCH).filter(({ score }) => score >= Math.max(bound, least));
      if (ready.length > 0) {
        yield { hits: await this.hitsOf(this.waiting.splice(0, ready.length)) };
      } else if (this.unloaded.length > 0 && bound >= least) {
        const loaded = this.unloaded.splice(0, NAMES_PER_LOAD).map(({ position }) => this.declarations(position));
        this.waiting = this.waiting.concat(...(await Promise.all(loaded))).sort(bestFirst);
      } else return;
    }
  }

  private hitsOf(candidates: Candidate[]): Promise<SearchHit[]> {
    this.allowsTypos &&= !candidates.some(isSpeltRight);
    const kept = candidates.filter(({ mistyped }) => this.allowsTypos || !mistyped);
    return Promise.all(kept.map(async ({ hit, mistyped }) => ({ ...(await hit()), mistyped })));
  }

  private fileAt(module: number): string | undefined {
    const row = this.index.modules[module];
    return row && passesFilters(this.query, row) ? row[0] : undefined;
  }

  private entities(): Candidate[] {
    if (isFiltered(this.query)) return [];
    return this.index.entities.flatMap((row) => candidate(this.matcher.label(row[1]), row[2], () => entityHit(row)));
  }

  private screens(): Candidate[] {
    return this.index.screens.flatMap(([label, module, idInFile]) => {
      const file = this.fileAt(module);
      if (!file) return [];
      const href = idInFile ? symbolHref(symbolId(file, idInFile), file) : moduleHref(file);
      const hit = { href, title: label, kind: "screen", detail: file };
      return candidate(this.matcher.label(label), SCREEN_STANDING, () => hit);
    });
  }

  private modules(): Candidate[] {
    const { line = 0 } = this.matcher;
    return this.index.modules.flatMap((row, position) => {
      const [path, standing, lines] = row;
      if (!passesFilters(this.query, row)) return [];
      const match = this.query.text ? this.matcher.module(path) : { score: 0 };
      return candidate(match, standing, () =>
        moduleHit(row, position, this.index.hasSource && line <= lines ? line : 0),
      );
    });
  }

  private async declarations(position: number): Promise<Candidate[]> {
    const name = this.index.names[position] ?? "";
    return (await loadItem(DECLARATIONS, position)).flatMap((row) => {
      const [module, kind, standing] = row;
      const file = this.fileAt(module);
      if (!file) return [];
      const id = symbolId(file, idInFileOf(name, row));
      const title = qualifiedNameOf(id, file).replace(/^default$/, () => name);
      const hit = () => ({ href: symbolHref(id, file), title, kind, detail: file });
      return candidate(this.matcher.symbol(name, title, file), standing, hit);
    });
  }
}
