import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "./repository.ts";

/** The root of this checkout of archatlas. */
export const projectRoot = fileURLToPath(new URL("../../", import.meta.url));

/** The built command. */
export const CLI = join(projectRoot, "dist/cli/main.js");

/** Runs the built command to its end, with an empty cache of its own. */
export const runCli = (cwd: string, args: string[], env = {}) =>
  spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1e8,
    env: { ...process.env, ARCHATLAS_CACHE_DIR: scratch(), ...env },
  });
