import type { CodeOwners } from "../../analysis/owners/ownership.ts";
import { findUnused } from "../../analysis/unused/find.ts";
import { type Confidence, confidenceSchema, usedBySchema } from "../../analysis/unused/schema.ts";
import { indexed } from "../../graph/indexed.ts";
import type { Graph } from "../../model/graph.ts";
import type { Settings } from "../../model/settings.ts";
import type { SearchableTexts } from "../../model/tree.ts";
import type { Health } from "./schema.ts";

const MOST_LISTED: Record<Confidence, number> = { high: 200, medium: 100, low: 50 };

export function composeHealth(
  { graph, settings }: { graph: Graph; settings: Settings },
  texts: SearchableTexts,
  owners?: CodeOwners,
): Health {
  const { symbols, ...leftOut } = findUnused(graph, settings, texts);
  const groups = usedBySchema.options.flatMap((usedBy) =>
    confidenceSchema.options.flatMap((confidence) => {
      const all = symbols.filter((each) => each.usedBy === usedBy && each.confidence === confidence);
      return all.length > 0
        ? { usedBy, confidence, total: all.length, symbols: all.slice(0, MOST_LISTED[confidence]) }
        : [];
    }),
  );
  return { ownership: owners?.among(indexed(graph).modules()), unused: { groups, ...leftOut } };
}
