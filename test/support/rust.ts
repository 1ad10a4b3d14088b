import { edgesOf } from "./repository.ts";

export const MANIFEST = '[package]\nname = "shop"\nedition = "2021"\n';

export const short = (lines: string[]): string[] => lines.map((line) => line.replaceAll("lib.rs#", ""));

/** The edges that leave `run`, in a crate of one file. */
export async function edgesInRun(kind: string, source: string): Promise<string[]> {
  const edges = short(await edgesOf(kind, { "lib.rs": source }));
  return edges.filter((edge) => edge.startsWith("run ")).map((edge) => edge.slice(4));
}

export const callsInRun = (source: string): Promise<string[]> => edgesInRun("call", source);
