import { groupBy } from "../model/collections.ts";
import type { Edge, Graph } from "../model/graph.ts";
import type { UnmatchedUse } from "../model/services.ts";
import type { SourceMode } from "../model/settings.ts";

const ADDRESS = /^((?:[a-z][a-z\d+.-]*:)?\/\/)(?:[^/?#]*@)?([^/?#]*)([^#]*).*/is;

/** An import's specifier without its query. An address loses its user, and under `none` its path too. */
function publishedSpecifier(specifier: string, mode: SourceMode): string {
  if (specifier.startsWith("data:")) return "data:…";
  return specifier.replace(/\?.*/s, "").replace(ADDRESS, mode === "none" ? "$1$2" : "$1$2$3");
}

function publishedImport(edge: Edge, mode: SourceMode): Edge {
  // What a computed import names is a piece of source.
  if (edge.rule === "computed-specifier") return { ...edge, to: "…", name: "…" };
  return {
    ...edge,
    to: edge.scope === "project" ? edge.to : publishedSpecifier(edge.to, mode),
    name: edge.name && publishedSpecifier(edge.name, mode),
  };
}

/** A request's text is its method, its host if that is outside, and its path. An unknown host may be outside too. */
function withoutOutsidePath(end: UnmatchedUse): UnmatchedUse {
  if (end.kind !== "request" || !(end.reason === "outside" || end.anyBase)) return end;
  const cut = (text: string): string => text.replace(/\/.*/s, end.reason === "outside" ? "" : "/…");
  const operation = end.operation && { ...end.operation, target: cut(end.operation.target) };
  return { ...end, text: cut(end.text), operation };
}

/** A graph without the values that its code holds. Ids and hashes stay, so diffs and reviews see what they did. */
export function withoutValues(graph: Graph, mode: SourceMode): Graph {
  if (mode === "embed") return graph;
  const packages = graph.packages.map((each) => ({ ...each, name: publishedSpecifier(each.name, mode) }));
  return {
    ...graph,
    symbols: graph.symbols.map((each) => (each.bareSignature ? { ...each, signature: each.bareSignature } : each)),
    edges: graph.edges.map((edge) => (edge.kind === "import" ? publishedImport(edge, mode) : edge)),
    packages: [...groupBy(packages, ({ family, name }) => `${family} ${name}`).values()].flatMap((same) =>
      same.slice(0, 1),
    ),
  };
}

/** The graph that an atlas is made from. What `source` withholds is not in it, and so can reach no page. */
export function publishedGraph(graph: Graph, mode: SourceMode): Graph {
  const bare = withoutValues(graph, mode);
  return mode === "none" ? { ...bare, looseEnds: graph.looseEnds.map(withoutOutsidePath) } : bare;
}
