import type { FileRecord, Graph } from "../model/graph.ts";
import type { Entry } from "./ledger.ts";

/** The lists to which each file adds its own share, in the order of the paths. */
const SHARED_LISTS = ["symbols", "edges", "links", "idioms", "absentNames"] as const;
type SharedList = (typeof SHARED_LISTS)[number];

/** A file, with what tells without reading it that it is still the same. */
export interface KnownFile {
  record: FileRecord;
  /** Git's id of its blob, or its size and times in a working tree. */
  version?: string;
  bytes?: number;
}

/** What reading the files says, before any is linked. */
export interface SavedSources extends Pick<Graph, "languages" | "otherFiles" | "warnings"> {
  files: KnownFile[];
}

/** The rest of what linking gives. */
export type Summary = Omit<Graph, SharedList | "files" | "languages" | "otherFiles">;

/** The entries of a ledger that hold a graph. There is one of `sources`, and one of `summary`. */
export type GraphEntries = Record<SharedList | "sources" | "summary", Entry[]>;

/** The graph whose entries have these values. Its long lists are decoded when they are first used. */
export function graphOf(valuesOf: (list: keyof GraphEntries) => unknown[]): Graph {
  const [{ files, languages, otherFiles, warnings }] = valuesOf("sources") as [SavedSources];
  const [summary] = valuesOf("summary") as [Summary];
  const graph = {
    ...summary,
    files: files.map(({ record }) => record),
    languages,
    otherFiles,
    warnings: [...warnings, ...summary.warnings],
  };
  for (const list of SHARED_LISTS) {
    const set = (value: unknown[]): unknown[] => {
      Object.defineProperty(graph, list, { value, writable: true });
      return value;
    };
    const get = (): unknown[] => {
      const records: unknown[] = [];
      for (const share of valuesOf(list) as unknown[][]) for (const record of share) records.push(record);
      return set(records);
    };
    Object.defineProperty(graph, list, { get, set, enumerable: true, configurable: true });
  }
  return graph as Graph;
}
