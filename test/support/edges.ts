import { edgesOf } from "./repository.ts";

/** Drops the file from each symbol's id, so that `a.py#f -> b.py#g` becomes `f -> g`. */
export const withoutFiles = (lines: string[]): string[] => lines.map((line) => line.replace(/\S+#/g, ""));

/** The edges of one kind in a repository of a single file, without that file in their ids. */
export const edgesInFile = async (kind: string, path: string, text: string): Promise<string[]> =>
  withoutFiles(await edgesOf(kind, { [path]: text }));

/** The edges that start at one symbol, without that start, so that `f -> g` becomes `-> g`. */
export const leaving = (symbol: string, edges: string[]): string[] =>
  edges.filter((edge) => edge.startsWith(`${symbol} `)).map((edge) => edge.slice(symbol.length + 1));

/** The references to members, whose ids have a dot after the `#`. */
export const memberReferencesOf = async (files): Promise<string[]> =>
  (await edgesOf("reference", files)).filter((edge) => /#[^# ]+\.[^# ]+$/.test(edge));
