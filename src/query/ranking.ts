import type { Catalogue } from "../analysis/agents/catalogue.ts";
import { by, memoize } from "../model/collections.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { qualifiedNameOf } from "../model/ids.ts";
import { isRoutine } from "../model/members.ts";
import { partsIn } from "../model/words.ts";

/** What a term is worth, by where it is found. */
const WEIGHTS = {
  qualified: 9,
  name: 5,
  namePart: 4,
  inName: 2,
  owner: 2,
  path: 1.5,
  doc: 1.2,
  body: 1.2,
  phrase: 3,
  signature: 0.6,
};
export const SHORTEST_STEM = 4;
const READ_OF_DOC = 400;
/** A longer body holds more words by chance. */
const USUAL_BODY = 1200;
const VENDORED = /(^|\/)(vendor|third_party)\//;

/** How much a match counts for by where it lies: a task is seldom about tests, or about code that is not written here. */
export const weightOfPlace = (catalogue: Catalogue, id: string, file: string): number =>
  catalogue.isTest(id) || catalogue.file(file)?.generated || VENDORED.test(file) ? 0.4 : 1;

/** A word less its ending, so that `hashing` finds `hasher` and `hashes`. */
export function stemOf(word: string): string {
  const stem = word.replace(/(ations?|ators?|ating|ate[ds]?|ions?|ings?|ers?|ies|ied|e[ds]|[esy])$/, "");
  return stem.length >= SHORTEST_STEM ? stem : word.replace(/(?<=...)s$/, "");
}

const keyOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || text;

interface Words {
  key: string;
  stems: string[];
}

const analysed = (text: string): Words => ({ key: keyOf(text), stems: partsIn(text).map(stemOf) });

/** What is matched for a term. Two terms with the same one would count the same evidence twice. */
const needleOf = (term: string): string => (partsIn(term).length > 1 ? keyOf(term) : stemOf(keyOf(term)));

/** The code of each function in lower case, comments and strings included. */
function bodiesOf(catalogue: Catalogue, symbols: SymbolRecord[]): Map<string, string> {
  const functions = symbols.filter(({ kind }) => (isRoutine({ kind }) && kind !== "program") || kind === "property");
  return new Map(
    functions.map(({ id, file, line, endLine }) => [
      id,
      catalogue.linesOf(file).slice(line, endLine).join("\n").toLowerCase(),
    ]),
  );
}

function scorer(
  term: string,
  wordsIn: (text: string) => Words,
  bodies?: Map<string, string>,
): (symbol: SymbolRecord) => number {
  const key = keyOf(term);
  const isCompound = partsIn(term).length > 1;
  const stem = needleOf(term);
  const spelt = (isCompound ? term : stem).replace(/[^\p{L}\p{N}]/gu, (char) => (char < "\x80" ? "\\W*_?" : char));
  const inProse = /[\p{L}\p{N}]/u.test(term)
    ? new RegExp(`\\b${spelt}${stem.length < SHORTEST_STEM ? "s?\\b" : ""}`, "i")
    : undefined;
  // Most names fail the cheap test, and are then never split into words.
  const holds = memoize((text: string): boolean =>
    text
      .toLowerCase()
      .replace(/[_./-]/g, "")
      .includes(stem),
  );
  const hasWord = (text: string): boolean => holds(text) && (isCompound || wordsIn(text).stems.includes(stem));

  // Words in a row are most often quoted from a message or a comment.
  if (term.includes(" "))
    return ({ id, name, doc }) =>
      holds(name) || bodies?.get(id)?.includes(term) || doc?.toLowerCase().includes(term) ? WEIGHTS.phrase : 0;

  return ({ id, name, kind, file, parent, doc, signature }) => {
    if (isCompound && parent && /[.:]/.test(term) && keyOf(qualifiedNameOf(id, file)) === key) return WEIGHTS.qualified;
    let score = 0;
    if (holds(name)) {
      const own = wordsIn(name);
      // Each further word makes a name less about this one.
      if (own.key === key) score = isCompound ? WEIGHTS.qualified : WEIGHTS.name;
      else if (hasWord(name)) score = WEIGHTS.namePart * 0.92 ** (own.stems.length - 1);
      else if (key.length >= SHORTEST_STEM && own.key.includes(key)) score = WEIGHTS.inName;
    }
    // All the fields of a class would match by its name or its file's.
    if (score === 0 && kind === "field") return doc && inProse?.test(doc.slice(0, READ_OF_DOC)) ? WEIGHTS.signature : 0;
    const body = bodies?.get(id);
    const isInBody = body && stem.length >= SHORTEST_STEM && body.includes(isCompound ? term.toLowerCase() : stem);
    const around = Math.max(
      isInBody ? WEIGHTS.body * Math.min(1, (USUAL_BODY / body.length) ** 0.25) : 0,
      parent && hasWord(qualifiedNameOf(parent, file)) ? WEIGHTS.owner : 0,
      hasWord(file) ? WEIGHTS.path : 0,
      doc && inProse?.test(doc.slice(0, READ_OF_DOC)) ? WEIGHTS.doc : 0,
    );
    if (score + around === 0) return inProse?.test(signature) ? WEIGHTS.signature : 0;
    return score > 0 ? score + around / 4 : around;
  };
}

export interface Ranked {
  symbol: SymbolRecord;
  score: number;
}

/** The symbols that match any term, best first. Rare terms count for more, as does matching several. */
export function rankSymbols(
  catalogue: Catalogue,
  symbols: SymbolRecord[],
  terms: string[],
  { inCode = false } = {},
): { ranked: Ranked[]; unmatched: string[] } {
  const wordsIn = memoize(analysed);
  const found = new Map<SymbolRecord, { sum: number; terms: number }>();
  const unmatched: string[] = [];
  const bodies = inCode ? bodiesOf(catalogue, symbols) : undefined;
  for (const term of new Map(terms.map((each) => [needleOf(each), each])).values()) {
    const scores = symbols.map(scorer(term, wordsIn, bodies));
    const matches = scores.filter((score) => score > 0).length;
    if (matches === 0 && !term.includes(" ")) unmatched.push(term);
    const rarity = Math.log(1 + symbols.length / matches);
    for (const [at, symbol] of symbols.entries()) {
      if (!scores[at]) continue;
      const { sum = 0, terms = 0 } = found.get(symbol) ?? {};
      found.set(symbol, { sum: sum + scores[at] * rarity, terms: terms + Math.min(1, scores[at] / WEIGHTS.doc) ** 2 });
    }
  }
  const standing = ({ id, kind, file, startLine, endLine }: SymbolRecord): number =>
    weightOfPlace(catalogue, id, file) *
    (/^(constant|variable|namespace)$/.test(kind) ? 0.75 : kind === "field" ? 0.6 : 1) *
    (1 + 0.06 * Math.log1p(catalogue.edgesTo(id).length) + 0.04 * Math.log1p(endLine - startLine));
  const ranked = [...found].map(([symbol, { sum, terms }]) => ({
    symbol,
    score: sum * Math.sqrt(terms) * standing(symbol),
  }));
  return {
    ranked: ranked.sort(
      by(
        ({ score }) => -score,
        ({ symbol }) => symbol.id,
      ),
    ),
    unmatched,
  };
}
