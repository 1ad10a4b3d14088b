import type { Cycle } from "../analysis/schema.ts";
import { formatCount, plural } from "../analysis/wording.ts";
import { groupBy } from "../model/collections.ts";
import { QUALITIES, QUALITY_LABELS } from "../model/grounding.ts";
import { entityKindSchema } from "../model/services.ts";
import { describeWarning } from "../model/warnings.ts";
import { printable } from "../report/escape.ts";
import type { CoverageReport, Tally, ValidationReport } from "../views/reports/schema.ts";
import type { Atlas } from "../views/schema.ts";
import type { FactCount } from "../views/services/schema.ts";

const MAX_WARNINGS = 5;
const LABEL_WIDTH = 14;

/** The closing lines of a run, for a terminal. */
export function buildSummary({ manifest, overview, cycles, reports, services }: Atlas): string {
  const { modules, testModules, symbols, lines } = overview.totals;
  const tests = testModules > 0 ? ` (${plural(testModules, "test")})` : "";
  const rows: [label: string, text: string | undefined][] = [
    ["Start at", overview.home.join(" or ") || undefined],
    ["Imports", describeTally(reports.resolution.imports)],
    ["Calls", describeTally(reports.resolution.calls)],
    ["Cycles", describeCycles(cycles)],
    ...describeInferred(services?.counts ?? []).map((text, at): [string, string] => [at === 0 ? "Inferred" : "", text]),
    ["Not analysed", describeGaps(reports.coverage)],
    ...warningsOf(reports.validation).map((warning): [string, string] => ["Warning", warning]),
  ];
  return [
    `${manifest.repository.title}: ${plural(modules, "module")}${tests}, ${plural(symbols, "symbol")}, ${plural(lines, "line")}`,
    ...rows.flatMap(([label, text]) => (text ? `  ${label.padEnd(LABEL_WIDTH)}${text}` : [])),
  ]
    .map(printable)
    .join("\n");
}

const describeCounts = (counts: [number, string][]): string =>
  counts.flatMap(([count, words]) => (count > 0 ? `${formatCount(count)} ${words}` : [])).join(", ");

export const describeTally = ({ certain, possible, external, unresolved }: Tally): string =>
  describeCounts([
    [certain, "certain"],
    [possible, "possible"],
    [external, "outside"],
    [unresolved, "unresolved"],
  ]) || "none";

export function describeCycles(cycles: Cycle[]): string {
  if (cycles.length === 0) return "none";
  const between = (level: Cycle["level"]) => cycles.filter((cycle) => cycle.level === level);
  const timed = (timing: Cycle["timing"]): number => between("file").filter((cycle) => cycle.timing === timing).length;
  const coupling = describeCounts([
    [timed("deferred"), "through deferred imports"],
    [timed("type"), "through type imports"],
    [between("package").length, "between packages"],
  ]);
  return `${formatCount(timed("load")).replace(/^0$/, "none")} at load time${coupling && `; ${coupling}`}`;
}

/** A line for each kind of entity, one for all their relations, and one for all possible edges. */
function describeInferred(counts: FactCount[]): string[] {
  const nounOf = ({ kind }: FactCount): string =>
    kind.startsWith("possible")
      ? "possible edge"
      : entityKindSchema.safeParse(kind).success
        ? kind.replace("env", "setting")
        : "relation";
  const sum = (rows: FactCount[]): number => rows.reduce((total, { count }) => total + count, 0);
  return [...groupBy(counts, nounOf)].map(([noun, rows]) => {
    const tiers = QUALITIES.map((quality): [number, string] => [
      sum(rows.filter((row) => row.quality === quality)),
      QUALITY_LABELS[quality].toLowerCase(),
    ]);
    return `${plural(sum(rows), noun)}: ${describeCounts(tiers)}`;
  });
}

export function describeGaps({ gaps }: CoverageReport): string | undefined {
  const kinds = groupBy(gaps, (file) => (file.status === "partial" ? "partly read" : (file.reason ?? "skipped")));
  const counts = [...kinds].map(([kind, files]): [number, string] => [files.length, kind.replace("-", " ")]);
  return gaps.length > 0 ? `${plural(gaps.length, "file")}: ${describeCounts(counts)}` : undefined;
}

function warningsOf({ warnings, checks }: ValidationReport): string[] {
  const all = [
    ...checks.flatMap(({ name, failures }) => (failures.length > 0 ? `a self-check failed: ${name}` : [])),
    ...warnings.map(describeWarning),
  ];
  if (all.length <= MAX_WARNINGS + 1) return all;
  return [
    ...all.slice(0, MAX_WARNINGS),
    `and ${formatCount(all.length - MAX_WARNINGS)} more, in the validation report`,
  ];
}
