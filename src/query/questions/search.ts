import { z } from "zod";
import { firstSentence } from "../../analysis/module-summary.ts";
import { listOf, shorten } from "../../analysis/wording.ts";
import { CATEGORIES, categorySchema, DOMAIN_NAMES, type Domain } from "../../model/categories.ts";
import { refLine } from "../../report/levels.ts";
import { unreadFiles } from "../blind-spots.ts";
import { defineQuery, limitField, pathField } from "../query.ts";
import { rankSymbols } from "../ranking.ts";
import { modulesUnder } from "../targets.ts";

const LONGEST_SUMMARY = 80;

export const search = defineQuery({
  summary: "find symbols by the words of their names, paths and doc comments, best first",
  input: z.object({
    terms: z.array(z.string().trim().min(1)).min(1).describe("words or names; any one may match"),
    category: categorySchema.optional().describe("only in modules of this category"),
    tag: z.enum(DOMAIN_NAMES).optional().describe("only symbols with this domain tag"),
    path: pathField,
    limit: limitField(15, "symbols"),
  }),
  arguments: ["terms"],
  answer(repository, { terms, category, tag, path, limit }) {
    const { catalogue } = repository;
    const files = new Set(modulesUnder(repository, path));
    const fitsCategory = (file: string, test = false): boolean =>
      !category || (test ? "test" : catalogue.categoryOf(file)) === category;
    const hasTag = (id: string, wanted?: Domain): boolean => !wanted || catalogue.tagsOf(id).includes(wanted);
    const symbols = catalogue.graph.symbols.filter(
      ({ id, file, test }) => files.has(file) && fitsCategory(file, test) && hasTag(id, tag),
    );
    const words = terms.flatMap((term) => term.split(/\s+/));
    const { ranked, unmatched } = rankSymbols(catalogue, symbols, words);
    const matches = ranked.slice(0, limit).map(({ symbol, score }) => ({
      ...catalogue.card(symbol.id, "index"),
      summary: firstSentence(symbol.doc),
      score: Math.round(score * 10) / 10,
    }));
    const data = { matches, total: ranked.length };
    if (ranked.length === 0) {
      const among = category || tag || path ? ` among the ${symbols.length} that the filters leave` : "";
      const lines = [`No symbol matches ${words.join(" ")}${among}. Try grep, which reads the code itself.`];
      return { data, lines, notes: unreadFiles(catalogue) };
    }
    return {
      data,
      lines: matches.map((match) =>
        [
          refLine(match),
          ...match.tags.flatMap((each) => (each === CATEGORIES.core_logic.tag ? [] : `#${each}`)),
          ...(match.summary ? [`- ${shorten(match.summary, LONGEST_SUMMARY)}`] : []),
        ].join(" "),
      ),
      notes: [
        ...(ranked.length > limit ? [`${ranked.length - limit} weaker matches left out; raise --limit.`] : []),
        ...(unmatched.length > 0 ? [`Nothing matches ${listOf(unmatched)}.`] : []),
      ],
    };
  },
});
