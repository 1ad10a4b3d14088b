import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export interface Cost {
  /** Seconds. */
  wall: number;
  cpu: number;
  /** At the peak, of all its processes together. */
  megabytes: number;
}

export interface Command {
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** An open file for its standard output. */
  output?: number;
}

const SAMPLE_MS = 1000;

function kilobytesOfGroup(group: number): number {
  const rows = execFileSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .reduce((sum, [each, kilobytes = 0]) => sum + (each === group ? kilobytes : 0), 0);
}

/** Runs Node under GNU time, which adds up the CPU time of child processes, but not their memory. */
export async function costOf({ args, cwd, env, output }: Command): Promise<Cost> {
  const child = spawn("time", ["--format", "\n%e %U %S %M", process.execPath, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", output ?? "ignore", "pipe"],
    detached: true,
  });
  let together = 0;
  const sampler = setInterval(() => {
    together = Math.max(together, kilobytesOfGroup(child.pid ?? 0));
  }, SAMPLE_MS);
  const [stderr, [status]] = await Promise.all([text(child.stderr as Readable), once(child, "close")]).finally(() =>
    clearInterval(sampler),
  );
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  const [wall = 0, user = 0, system = 0, largest = 0] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { wall, cpu: user + system, megabytes: Math.max(largest, together) / 1000 };
}

export interface Comparison extends Cost {
  /** The seconds that it is compared with. */
  reference: number;
}

/** A shared machine's speed drifts, so each run stands between two of the reference. Gives the median run. */
export async function sideBySide(
  runs: number,
  reference: () => number | Promise<number>,
  measure: () => Promise<Cost>,
): Promise<Comparison> {
  const results: Comparison[] = [];
  for (let before = await reference(); results.length < runs; ) {
    const cost = await measure();
    const after = await reference();
    results.push({ ...cost, reference: (before + after) / 2 });
    before = after;
  }
  return results.sort((a, b) => a.wall / a.reference - b.wall / b.reference)[runs >> 1] as Comparison;
}

export const megabytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6;
