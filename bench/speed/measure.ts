import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Cost {
  /** Seconds. */
  wall: number;
  cpu: number;
  /** Of the largest process. */
  megabytes: number;
}

export interface Command {
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

/** Runs Node under GNU time, which counts child processes too. A finding's status, 1, is no failure. */
export function costOf({ args, cwd, env }: Command): Cost {
  const { status, stderr, error } = spawnSync("time", ["--format", "\n%e %U %S %M", process.execPath, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (error) throw new Error(`The benchmark needs GNU time: ${error.message}`);
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  const [wall = 0, user = 0, system = 0, kilobytes = 0] = (stderr.trim().split("\n").at(-1) ?? "")
    .split(" ")
    .map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024 };
}

/** The run with the median wall time. */
export function medianOf(runs: number, measure: () => Cost): Cost {
  return Array.from({ length: runs }, measure).sort((a, b) => a.wall - b.wall)[runs >> 1] as Cost;
}

export const megabytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6;
