import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { run } from "./run.ts";

const NPM_SCRIPT = "node_modules/npm/bin/npm-cli.js";

/**
 * npm's own script, to be run by this Node whichever Node it came with. The runner's Node has one beside it on Linux
 * and macOS, though not on PATH; on Windows it has none.
 */
export function findNpm(nodePath = process.execPath, searchPath = process.env.PATH ?? ""): string {
  const found = [dirname(nodePath), ...searchPath.split(delimiter).filter(Boolean)]
    .flatMap((folder) => [join(folder, "../lib", NPM_SCRIPT), join(folder, NPM_SCRIPT), join(folder, "npm")])
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .find((path) => path.endsWith("npm-cli.js"));
  if (found) return found;
  throw new Error("npm is neither beside the runner's Node nor on PATH. Add actions/setup-node before this step.");
}

/** Keeps the caller's registry and proxy, drops the job's tokens, and has scripts run on this Node. */
function npmEnvironment(): NodeJS.ProcessEnv {
  const withheld = /^(INPUT_|ACTIONS_|GITHUB_TOKEN$|NODE_ENV$|PATH$)/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.test(name))),
    PATH: [dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter),
  };
}

/** Runs npm in a folder. Its download cache is a folder of ours, since the caller may be saving theirs. */
export async function npm(args: string[], folder: string, cacheFolder: string): Promise<string> {
  const settings = [`--prefix=${folder}`, `--cache=${cacheFolder}`, "--no-update-notifier", "--loglevel=error"];
  const command = [findNpm(), ...args, ...settings];
  try {
    const { stdout } = await run(process.execPath, command, { cwd: folder, env: npmEnvironment() });
    return stdout.trim();
  } catch (error) {
    const { stdout = "", stderr = "" } = error as { stdout?: string; stderr?: string };
    throw new Error(`npm ${args[0]} failed:\n${`${stdout}${stderr}`.trim().slice(-4000)}`);
  }
}
