import type { Comparison, Cost } from "./measure.ts";

export const TABLE_HEAD =
  "| Work | Wall | CPU | Memory | Figure | Target | Holds |\n| --- | ---: | ---: | ---: | ---: | ---: | --- |";

/** Prints a row, and fails the benchmark if its figure is over its target. */
export function row(work: string, cost: Cost | undefined, figure: number, unit: string, target?: number): void {
  const holds = target === undefined ? "" : figure <= target ? "yes" : "no";
  const spent = cost
    ? [`${cost.wall.toFixed(1)} s`, `${cost.cpu.toFixed(1)} s`, `${cost.megabytes.toFixed(0)} MB`]
    : ["", "", ""];
  console.log(`| ${[work, ...spent, `${figure.toFixed(1)} ${unit}`, target, holds].join(" | ")} |`);
  if (holds === "no") process.exitCode = 1;
}

export function ratioRow(
  work: string,
  result: Comparison,
  time: "wall" | "cpu",
  against: string,
  target: number,
): void {
  const unit = `× ${against} (${result.reference.toFixed(2)} s)${time === "cpu" ? ", in CPU" : ""}`;
  row(work, result, result[time] / result.reference, unit, target);
}
