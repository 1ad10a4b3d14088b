import { z } from "zod";
import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { firstSentence } from "../../analysis/module-summary.ts";
import { listOf, shorten } from "../../analysis/wording.ts";
import { CATEGORIES, categorySchema, DOMAIN_NAMES, type Domain } from "../../model/categories.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { matcherFor } from "../../model/search/matcher.ts";
import { isSpeltRight } from "../../model/search/spelling.ts";
import { STRONG_SCORE } from "../../model/search/standing.ts";
import { refLine } from "../../report/levels.ts";
import { unreadFiles } from "../blind-spots.ts";
import { type NamedPlace, type NamedSymbol, placesMatching, symbolsMatching } from "../name-matches.ts";
import { defineQuery, limitField, pathField } from "../query.ts";
import { type Ranked, rankSymbols } from "../ranking.ts";
import { modulesUnder } from "../targets.ts";

const LONGEST_SUMMARY = 80;
const MOST_PLACES = 5;

/** Ranks by any of the words. One that is nowhere stands for the name that it most resembles. */
function rankByWords(catalogue: Catalogue, symbols: SymbolRecord[], words: string[]) {
  const asTyped = rankSymbols(catalogue, symbols, words);
  const readings = new Map(
    asTyped.unmatched.flatMap((word) => {
      const [nearest] = symbolsMatching(catalogue, symbols, matcherFor(word));
      return nearest?.mistyped ? [[word, nearest.symbol.name]] : [];
    }),
  );
  const read = words.map((word) => readings.get(word) ?? word);
  return { ...(readings.size > 0 ? rankSymbols(catalogue, symbols, read) : asTyped), readings };
}

/** Names that fit well, then what matches by its words, then the other names. Scores fall along the list. */
function merged(byName: NamedSymbol[], byWords: Ranked[]): Ranked[] {
  const above = byWords[0]?.score ?? 0;
  const all = [
    ...byName.flatMap(({ symbol, score }) => (score >= STRONG_SCORE ? { symbol, score: above + score } : [])),
    ...byWords,
    ...byName.map(({ symbol }) => ({ symbol, score: 0 })),
  ];
  const seen = new Set<SymbolRecord>();
  return all.filter(({ symbol }) => !seen.has(symbol) && seen.add(symbol));
}

const placeLine = (catalogue: Catalogue, { id, kind, name, file, line }: NamedPlace): string =>
  kind === "module" ? refLine(catalogue.ref(id)) : `${kind} ${name}${file ? ` ${file}:${line}` : ""}`;

export const search = defineQuery({
  summary: "find symbols, files, endpoints, tables and screens by name, in part or mistyped, or by words; best first",
  input: z.object({
    terms: z.array(z.string().trim().min(1)).min(1).describe("words, names or paths; any one may match"),
    category: categorySchema.optional().describe("only in modules of this category"),
    tag: z.enum(DOMAIN_NAMES).optional().describe("only symbols with this domain tag"),
    path: pathField,
    limit: limitField(15, "symbols"),
  }),
  arguments: ["terms"],
  answer(repository, { terms, category, tag, path, limit }) {
    const { catalogue } = repository;
    const files = modulesUnder(repository, path);
    const fitsCategory = (file: string, test = false): boolean =>
      !category || (test ? "test" : catalogue.categoryOf(file)) === category;
    const hasTag = (id: string, wanted?: Domain): boolean => !wanted || catalogue.tagsOf(id).includes(wanted);
    const inPath = new Set(files);
    const symbols = catalogue.graph.symbols.filter(
      ({ id, file, test }) => inPath.has(file) && fitsCategory(file, test) && hasTag(id, tag),
    );
    const modules = new Set(files.filter((file) => fitsCategory(file) && hasTag(file, tag)));

    const words = terms.flatMap((term) => term.split(/\s+/));
    const matcher = matcherFor(words.join(" "));
    const [allNamed, allPlaces] = [
      symbolsMatching(catalogue, symbols, matcher),
      placesMatching(catalogue, modules, matcher),
    ];
    const allowsTypos = ![...allNamed, ...allPlaces].some(isSpeltRight);
    const named = allNamed.filter(({ mistyped }) => allowsTypos || !mistyped);
    const bestScore = named[0]?.score ?? 0;
    const places = allPlaces
      .filter(({ mistyped, score }) => (allowsTypos || !mistyped) && score >= Math.min(bestScore, STRONG_SCORE))
      .slice(0, Math.min(limit, MOST_PLACES));
    const { ranked: byWords, unmatched, readings } = rankByWords(catalogue, symbols, words);
    const ranked = merged(named, byWords);

    const matches = ranked.slice(0, limit).map(({ symbol, score }) => ({
      ...catalogue.card(symbol.id, "index"),
      summary: firstSentence(symbol.doc),
      score: Math.round(score * 10) / 10,
    }));
    const data = { matches, total: ranked.length, places: places.map(({ score, mistyped, ...place }) => place) };
    if (ranked.length + places.length === 0) {
      const among = category || tag || path ? ` among the ${symbols.length} that the filters leave` : "";
      const lines = [`No symbol matches ${words.join(" ")}${among}. Try grep, which reads the code itself.`];
      return { data, lines, notes: unreadFiles(catalogue) };
    }
    const lines = matches.map((match) =>
      [
        refLine(match),
        ...match.tags.flatMap((each) => (each === CATEGORIES.core_logic.tag ? [] : `#${each}`)),
        ...(match.summary ? [`- ${shorten(match.summary, LONGEST_SUMMARY)}`] : []),
      ].join(" "),
    );
    // Each place goes after the symbols whose names fit better, and the places before it.
    for (const [at, place] of places.entries()) {
      const better = named.filter(({ score }) => score > place.score).length;
      lines.splice(at + Math.min(better, matches.length), 0, placeLine(catalogue, place));
    }
    const isNamed = named.length + places.length > 0;
    return {
      data,
      lines,
      notes: [
        ...(ranked.length > limit ? [`${ranked.length - limit} weaker matches left out; raise --limit.`] : []),
        ...(allowsTypos ? [...readings].map(([word, name]) => `Nothing matches ${word}; it was read as ${name}.`) : []),
        ...(unmatched.length > 0 && !isNamed ? [`Nothing matches ${listOf(unmatched)}.`] : []),
      ],
    };
  },
});
