import { takeBearings } from "../../analysis/agents/bearings.ts";
import { Catalogue } from "../../analysis/agents/catalogue.ts";
import type { Graph } from "../../model/graph.ts";
import { compactIndex, indexLines } from "../../report/levels.ts";
import type { Atlas } from "../schema.ts";
import type { AgentTexts } from "./schema.ts";

/** What a site publishes for coding agents. The Index level holds no source, so every `source` setting allows it. */
export function agentTextsOf(
  { graph, textOf }: { graph: Graph; textOf(path: string): string },
  { manifest, overview, modules }: Atlas,
): AgentTexts {
  const catalogue = new Catalogue(graph, textOf);
  return {
    bearings: takeBearings(catalogue, {
      title: manifest.repository.title,
      home: (overview.homes ?? []).map(({ file }) => file),
      central: overview.mostCentral.map(({ file }) => file),
    }),
    index: indexLines(compactIndex(catalogue, modules, "index")),
  };
}
