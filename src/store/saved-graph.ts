import { offerEdgeSearch } from "../model/edge-search.ts";
import type { Edge, FileRecord, Graph } from "../model/graph.ts";
import type { Ledger, LedgerEntry } from "./ledger.ts";
import type { State } from "./state.ts";

/** The lists to which each file adds its own share, in the order of the paths. */
const SHARED_LISTS = [
  "symbols",
  "edges",
  "links",
  "idioms",
  "absentNames",
  "outsideNames",
  "publicNames",
  "declaredTypes",
] as const;
type SharedList = (typeof SHARED_LISTS)[number];

/** A file's record, with the version by which a later run can tell that it is unchanged without reading it. */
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
export type GraphEntries = Record<SharedList | "sources" | "summary", LedgerEntry[]>;

type ValuesOf = (list: keyof GraphEntries) => unknown[];

function joined(shares: unknown[]): unknown[] {
  const records: unknown[] = [];
  for (const share of shares as unknown[][]) for (const record of share) records.push(record);
  return records;
}

/** A property that is worked out when it is first read, and is a plain one from then on. */
function defineLater(graph: object, list: SharedList, valuesOf: ValuesOf): void {
  const set = (value: unknown[]): unknown[] => {
    Object.defineProperty(graph, list, { value, writable: true });
    return value;
  };
  Object.defineProperty(graph, list, {
    get: () => set(joined(valuesOf(list))),
    set,
    enumerable: true,
    configurable: true,
  });
}

function graphOf(valuesOf: ValuesOf, isLazy: boolean): Graph {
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
    if (isLazy) defineLater(graph, list, valuesOf);
    else Object.assign(graph, { [list]: joined(valuesOf(list)) });
  }
  return graph as Graph;
}

/** About as many searches cost as much as decoding and indexing all edges. */
const MOST_SEARCHES = 16;

/** The graph of a state. Each long list is decoded when it is first used. */
export function savedGraph(state: State): Graph {
  let searchesLeft = MOST_SEARCHES;
  const valuesOf: ValuesOf = (list) => {
    if (list === "edges") searchesLeft = 0;
    return state.list(list);
  };
  const graph = graphOf(valuesOf, true);
  const found = new Map<string, Edge[]>();
  offerEdgeSearch(graph, (text) => {
    if (!found.has(text) && searchesLeft-- > 0) found.set(text, state.listHolding<Edge[]>("edges", text).flat());
    return found.get(text);
  });
  return graph;
}

/** The graph of a ledger that is up to date. It keeps no reference to the ledger, whose memory can then be freed. */
export const liveGraph = (ledger: Ledger, entries: GraphEntries): Graph =>
  graphOf((list) => entries[list].map((entry) => ledger.answerOf(entry)), false);
