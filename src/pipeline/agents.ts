import { takeBearings } from "../insights/bearings.ts";
import { Catalogue } from "../insights/catalogue.ts";
import type { AgentTexts } from "../model/agents.ts";
import type { Atlas } from "../model/atlas.ts";
import { compactIndex, indexLines } from "../report/levels.ts";
import type { Analysis } from "./graph.ts";

/** What a site publishes for coding agents. The Index level holds no source, so every `source` setting allows it. */
export function agentTextsOf({ graph, textOf }: Analysis, { manifest, overview, modules }: Atlas): AgentTexts {
  const catalogue = new Catalogue(graph, textOf);
  return {
    bearings: takeBearings(catalogue, {
      title: manifest.repository.title,
      home: overview.home,
      central: overview.mostCentral.map(({ file }) => file),
    }),
    index: indexLines(compactIndex(catalogue, modules, "index")),
  };
}
