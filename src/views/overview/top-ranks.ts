import type { ModuleGraph } from "../../analysis/module-graph.ts";
import type { Ranks } from "../../analysis/ranks.ts";
import { isRanked } from "../../analysis/ranks.ts";
import { by } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import type { Overview } from "./schema.ts";

const TOP = 10;

export function topRanks(
  modules: ModuleGraph,
  ranks: Ranks,
  summaryOf: (path: string) => string,
): Pick<Overview, "largest" | "mostCalled" | "mostCentral" | "mostCalledSymbols"> {
  const ranked = modules.files.filter(isRanked);
  const topModules = (measure: (file: FileRecord) => number) =>
    topOf(ranked, measure).map((file) => ({ file: file.path, value: measure(file), summary: summaryOf(file.path) }));
  const symbols = ranked.flatMap((file) => modules.symbolsIn(file.path));
  return {
    largest: topModules((file) => file.lines),
    mostCalled: topModules((file) => ranks.callersOfModule(file.path)),
    mostCentral: topModules((file) => Math.round(ranks.centralityOf(file.path) * 10_000) / 10_000),
    mostCalledSymbols: topOf(symbols, ({ id }) => ranks.callersOf(id)).map(({ id, file }) => ({
      id,
      file,
      callers: ranks.callersOf(id),
    })),
  };
}

const topOf = <T>(items: T[], measure: (item: T) => number): T[] =>
  items
    .filter((item) => measure(item) > 0)
    .sort(by((item) => -measure(item)))
    .slice(0, TOP);
