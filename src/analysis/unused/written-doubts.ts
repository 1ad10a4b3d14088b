import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import type { Edge, Graph } from "../../model/graph.ts";
import type { Place } from "../../model/services.ts";
import { findMentions, wordOf } from "../mentions.ts";
import { isTemplate } from "../written-words.ts";
import type { UnusedCandidate } from "./candidates.ts";
import { ComputedNames, looseSpelling } from "./computed-names.ts";
import type { Doubt } from "./schema.ts";
import { usageIn } from "./usage.ts";

// Reasons to doubt that a symbol is unused, each of which points at a line of the repository.

export interface Texts {
  /** Source, templates, settings and scripts: all that could name a symbol for something to run. */
  all: Iterable<readonly [path: string, text: string]>;
  linesOf(path: string): string[];
}

/** An import or export statement, or one name in the list of one. */
const LISTING =
  /^\s*((import|from|(pub\S* )?use)\s|export\s+(type\s+)?\{|export default \w+;?$|(type )?\w+( as \w+)?,?\s*$)/;
/** An import whose module may be handed on as one value. */
const WHOLE = /\*\s*as\b|\bimport\s*\(|\brequire\b|\.glob\b/;

const placeOf = ({ file, line }: Place): Place => ({ file, line });

export function writtenDoubtFinder(
  graph: Graph,
  candidates: UnusedCandidate[],
  texts: Texts,
): (of: UnusedCandidate) => Doubt[] {
  const index = indexed(graph);
  const familyOf = (path: string): string | undefined => index.languageOf(path)?.family;
  const computedIn = memoize((_family: string | undefined) => new ComputedNames());
  function* readOnce(): Iterable<readonly [string, string]> {
    for (const [path, text] of texts.all) {
      if (familyOf(path) && !index.isTest(path)) computedIn(familyOf(path)).read(path, text);
      yield [path, text];
    }
  }
  const names = new Set(candidates.map(({ symbol }) => wordOf(symbol.name)));
  // An export with no name of its own can only be reached through an import of its module.
  names.delete("default");
  const mentions = findMentions(index, readOnce(), names);
  const unresolved = groupBy(
    graph.edges.filter(({ scope, kind }) => scope === "unresolved" && kind === "call"),
    ({ name = "" }) => looseSpelling(name),
  );
  const spansIn = new Map(graph.links.map(({ file, spans }) => [file, spans]));
  const spansOn = memoize((file: string) => groupBy(spansIn.get(file) ?? [], ({ line }) => line));

  const takenWholeAt = memoize((path: string): Edge | undefined => {
    const isWhole = ({ file, line, timing }: Edge): boolean =>
      timing === "deferred" || WHOLE.test(texts.linesOf(file)[line - 1] ?? "");
    const importsOf = (file: string): Edge[] =>
      index.edgesTo(file).filter((edge) => edge.kind === "import" && !index.isTest(edge.file));
    const offering = new Set([path]);
    for (const each of offering) {
      const whole = importsOf(each).find(isWhole);
      if (whole) return whole;
      for (const { file, line } of importsOf(each))
        if (/^\s*(export\b|\} from)/.test(texts.linesOf(file)[line - 1] ?? "") && isBarrel(file)) offering.add(file);
    }
    return undefined;
  });
  const isBarrel = (file: string): boolean => texts.linesOf(file).some((text) => /^export\s+[*{]/.test(text));

  return ({ symbol, usedBy }) => {
    const { id, file, name, startLine, endLine, exported, parent } = symbol;
    const mayMeanIt = (at: Place): boolean =>
      !(at.file === file && (usedBy === "own-file" || (at.line >= startLine && at.line <= endLine))) &&
      !(usedBy === "tests" && index.isTest(at.file)) &&
      (isTemplate(at.file) || [undefined, familyOf(file)].includes(familyOf(at.file)));
    let named: Place | undefined = unresolved.get(looseSpelling(name))?.find(mayMeanIt);
    let passedOn: Place | undefined;
    for (const mention of mentions.get(wordOf(name)) ?? []) {
      if (named) break;
      if (!mayMeanIt(mention)) continue;
      const spans = LISTING.test(mention.text) ? (spansOn(mention.file).get(mention.line) ?? []) : [];
      const listed = spans.filter(
        ({ to, column, length }) => to === id || mention.text.slice(column, column + length) === name,
      );
      if (listed.length === 0) named = mention;
      else if (mention.file !== file && listed.some(({ to }) => to === id)) passedOn ??= mention;
    }
    const isExport = exported && !parent && usageIn(graph, file).exportsByName;
    const places: [Doubt["kind"], Place | undefined][] = [
      ["named", named],
      ["computed-name", computedIn(familyOf(file)).placeOf(name)],
      ["whole-module", isExport ? takenWholeAt(file) : undefined],
      ["passed-on", passedOn],
    ];
    return places.flatMap(([kind, at]) => (at ? { kind, at: placeOf(at) } : []));
  };
}
