import { indexed } from "../../graph/indexed.ts";
import { memoize } from "../../model/collections.ts";
import type { Graph, Usage } from "../../model/graph.ts";

const patternOf = memoize((source: string) => new RegExp(source));

/** Whether some text fits one of the patterns of `Usage`. None fits a pattern that a language lacks. */
export const fits = (pattern: string | undefined, text: string): boolean =>
  pattern !== undefined && patternOf(pattern).test(text);

export const usageIn = (graph: Graph, path: string): Usage => indexed(graph).languageOf(path)?.usage ?? {};
