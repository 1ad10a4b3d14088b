import { indexed } from "../../graph/indexed.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { Edge, FileRecord, Graph } from "../../model/graph.ts";
import type { CoverageReport, ResolutionReport, Tally } from "./schema.ts";

const MAX_UNRESOLVED_NAMES = 50;

export function reportCoverage({ files, otherFiles }: Graph, unreached: string[]): CoverageReport {
  const withStatus = (status: FileRecord["status"]): number => files.filter((file) => file.status === status).length;
  return {
    parsed: withStatus("parsed"),
    partial: withStatus("partial"),
    skipped: withStatus("skipped"),
    generated: files.filter((file) => file.generated).length,
    gaps: files.filter((file) => file.status !== "parsed"),
    otherFiles,
    unreached,
  };
}

export function reportResolution(graph: Graph): ResolutionReport {
  const index = indexed(graph);
  const [imports, calls] = [index.edgesOfKind("import"), index.edgesOfKind("call")];
  const [importsIn, callsIn] = [imports, calls].map((edges) =>
    groupBy(edges, (edge) => index.file(edge.file)?.language),
  );
  const names = commonestNames(calls.filter((edge) => edge.scope === "unresolved"));
  return {
    imports: tally(imports),
    calls: tally(calls),
    builtinCalls: graph.builtinCalls,
    byLanguage: graph.languages.map(({ id }) => ({
      language: id,
      imports: tally(importsIn?.get(id) ?? []),
      calls: tally(callsIn?.get(id) ?? []),
    })),
    byRule: countByRule(graph.edges),
    doubtfulImports: imports.filter((edge) => edge.certainty !== "certain"),
    unresolvedCalls: names.slice(0, MAX_UNRESOLVED_NAMES),
    omittedNames: Math.max(0, names.length - MAX_UNRESOLVED_NAMES) || undefined,
  };
}

function tally(edges: Edge[]): Tally {
  const counts = { certain: 0, external: 0, unresolved: 0 };
  // Only a possible site can have several edges.
  const possibleSites = new Set<string>();
  for (const { scope, certainty, from, line, name } of edges) {
    if (scope !== "project") counts[scope]++;
    else if (certainty === "possible") possibleSites.add(`${from}\0${line}\0${name}`);
    else counts[certainty]++;
  }
  return { ...counts, possible: possibleSites.size };
}

function countByRule(edges: Edge[]): ResolutionReport["byRule"] {
  return [...groupBy(edges, (edge) => edge.kind)]
    .flatMap(([kind, ofKind]) =>
      [...groupBy(ofKind, (edge) => edge.rule)].map(([rule, decided]) => ({ kind, rule, edges: decided.length })),
    )
    .sort(
      by(
        (row) => row.kind,
        (row) => -row.edges,
        (row) => row.rule,
      ),
    );
}

function commonestNames(unresolved: Edge[]): ResolutionReport["unresolvedCalls"] {
  return [...groupBy(unresolved, (edge) => edge.name ?? edge.to)]
    .map(([name, sites]) => {
      const { file, line } = sites[0] as Edge;
      const candidates = sites.reduce((most, site) => Math.max(most, site.candidates ?? 0), 0);
      return { name, sites: sites.length, candidates, file, line };
    })
    .sort(
      by(
        (row) => -row.sites,
        (row) => row.name,
      ),
    );
}
