import { z } from "zod";
import { confidenceSchema, type UnusedSymbol, usedBySchema } from "../../analysis/unused/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { DOUBTS, USED_BY, unusedCaveats, unusedLabel } from "../../report/wording/health.ts";
import { unreadFiles } from "../blind-spots.ts";
import { cutLists, defineQuery, limitField, listing, pathField } from "../query.ts";
import { modulesUnder } from "../targets.ts";

function unusedLine(symbol: UnusedSymbol): string {
  const { kind, file, line, lines, confidence, doubts } = symbol;
  const reasons = doubts.map((doubt) => DOUBTS[doubt.kind] + (doubt.at ? ` ${doubt.at.file}:${doubt.at.line}` : ""));
  const sure = reasons.length > 0 ? `${confidence}: ${reasons.join("; ")}` : confidence;
  return `${kind} ${unusedLabel(symbol)} ${file}:${line} ${plural(lines, "line")} [${sure}]`;
}

export const unused = defineQuery({
  summary: "list the exports, functions, methods and types that nothing uses, or only tests, with how sure that is",
  input: z.object({
    path: pathField,
    confidence: confidenceSchema.default("medium").describe("the least sure to list"),
    limit: limitField(25, "entries of each list"),
  }),
  arguments: ["path"],
  async answer(repository, { path, confidence, limit }) {
    const { findUnused } = await import("../../analysis/unused/find.ts");
    const { catalogue, settings } = repository;
    const chosen = new Set(modulesUnder(repository, path));
    const { symbols, ...leftOut } = findUnused(catalogue.graph, settings, await repository.searchableTexts());
    const levels = confidenceSchema.options;
    const found = symbols.filter(({ file }) => chosen.has(file));
    const sure = found.filter((each) => levels.indexOf(each.confidence) <= levels.indexOf(confidence));
    const usedBy = (who: UnusedSymbol["usedBy"]): UnusedSymbol[] => sure.filter((each) => each.usedBy === who);
    const lists = { unused: usedBy("nothing"), testsOnly: usedBy("tests"), ownFileOnly: usedBy("own-file") };
    const { data, notes } = cutLists(lists, limit);
    const lessSure = found.length - sure.length;
    return {
      data: { ...data, lessSure, ...leftOut },
      lines:
        sure.length > 0
          ? usedBySchema.options.flatMap((who) => listing(USED_BY[who], usedBy(who), limit, unusedLine))
          : [`Nothing was found unused with ${confidence} confidence or more.`],
      notes: [
        ...notes,
        ...(lessSure > 0 ? [`${lessSure} more with less confidence; see --confidence low.`] : []),
        ...unusedCaveats(leftOut),
        ...unreadFiles(catalogue),
      ],
    };
  },
});
