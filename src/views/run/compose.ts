import { formatCount, listOf, plural } from "../../analysis/wording.ts";
import type { Graph } from "../../model/graph.ts";
import type { Atlas } from "../schema.ts";
import type { AnswerCounts, RunRecord, StageRecord } from "./schema.ts";

/** A stage is partial where any of its gaps has a count. */
function stage(name: StageRecord["stage"], made: string, gaps: [count: number, words: string][] = []): StageRecord {
  const found = gaps.filter(([count]) => count > 0).map(([count, words]) => `${formatCount(count)} ${words}`);
  return {
    stage: name,
    status: found.length > 0 ? "partial" : "done",
    detail: found.length > 0 ? `${made}; ${listOf(found)}` : made,
  };
}

/** Which parser read each file, and how each stage went. */
export function recordRun(graph: Graph, { reports, knowledge, components }: Atlas, model?: AnswerCounts): RunRecord {
  const parsers = new Map(graph.languages.map(({ id, parser }) => [id, parser]));
  const { coverage, resolution, validation } = reports;
  const narrated = model
    ? stage("narrate", `${formatCount(model.accepted)} of ${plural(model.asked, "answer")} accepted`, [
        [model.withheld, "withheld"],
        [model.unanswered, "missing"],
      ])
    : ({ stage: "narrate", status: "off", detail: "No model is asked" } satisfies StageRecord);
  return {
    stages: [
      stage("snapshot", plural(graph.files.length, "source file"), [[coverage.skipped, "skipped"]]),
      stage("extract", `${plural(coverage.parsed + coverage.partial, "file")} parsed`, [
        [coverage.partial, "only in part"],
      ]),
      stage("link", `${plural(graph.symbols.length, "symbol")} and ${plural(graph.edges.length, "edge")}`, [
        [resolution.imports.unresolved, "unresolved imports"],
        [resolution.calls.unresolved, "unresolved calls"],
      ]),
      stage(
        "infer",
        `${plural(graph.entities.length, "entity", "entities")} and ${plural(graph.roles.length, "role")}`,
        [[graph.looseEnds.length, "unmatched uses"]],
      ),
      stage("insights", plural(components.length, "component"), [
        [validation.checks.filter(({ failures }) => failures.length > 0).length, "failed self-checks"],
      ]),
      stage("claims", plural(knowledge?.claims.length ?? 0, "claim")),
      narrated,
    ],
    model,
    files: graph.files.map(({ path, language, status, reason, problems = [] }) => ({
      path,
      status,
      reason,
      parser: status === "skipped" ? undefined : parsers.get(language),
      problems: problems.length,
    })),
  };
}
