import { checkRules } from "../diff/rules/check.ts";
import type { CheckResult } from "../model/diff.ts";
import { gapsOf } from "../model/warnings.ts";
import { analyzeGraph, type GraphOptions } from "../pipeline/graph.ts";
import { titleOf } from "../pipeline/repository.ts";

/** Holds the architecture rules against the graph. */
export async function check(options: GraphOptions = {}): Promise<CheckResult> {
  const analysis = await analyzeGraph(options);
  const { graph, settings } = analysis;
  const unread = graph.files.filter((file) => file.status !== "parsed").map((file) => file.path);
  return {
    rules: settings.rules.length,
    findings: checkRules(analysis, settings, titleOf(analysis)),
    unread,
    warnings: gapsOf(graph),
    folder: analysis.listing.gitPrefix ?? "",
  };
}
