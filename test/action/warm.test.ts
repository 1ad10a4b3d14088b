import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { restorePaths } from "../../action/setup/cache-reader.ts";
import { cacheKeyOf, planInstallation } from "../../action/setup/installation.ts";
import { projectRoot } from "../support/package.ts";
import { scratch } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";
import { hostProject, NEW_RATE } from "./project.ts";
import { runnerWith, runStep, withCache } from "./runner.ts";

/** Calls the real toolkit, in a process of its own. */
const toolkit = (method: string, args: unknown[], env: object) =>
  promisify(execFile)(
    process.execPath,
    ["--input-type=module", "-e", `await (await import("@actions/cache")).${method}(...${JSON.stringify(args)})`],
    { cwd: projectRoot, env: { PATH: process.env.PATH, ...env } },
  );

/** A pull request whose cache holds some layers. Links to this project's packages and build stand for their files. */
async function warmJob(...names: ("core" | "toolkit")[]) {
  const runner = await runnerWith(["action", "package.json", "package-lock.json"], scratch());
  const job = (await hostProject()).pullRequest(NEW_RATE);
  const RUNNER_TEMP = join(job.workspace, "../_temp");
  const installation = planInstallation(runner.actionFolder, RUNNER_TEMP);
  const env = { ...withCache(job.github), npm_config_offline: "true" };
  for (const layer of names.map((name) => installation[name])) {
    for (const product of layer.products) {
      mkdirSync(dirname(product), { recursive: true });
      symlinkSync(join(projectRoot, relative(layer.folder, product)), product);
    }
    const saved = [layer.products, cacheKeyOf(layer, installation)];
    await toolkit("saveCache", saved, { ...env, RUNNER_TEMP, GITHUB_WORKSPACE: job.workspace });
  }
  return { github: job.github, step: (more = {}) => runStep(runner, { ...job, ...more }, { env }) };
}

describe.skipIf(ON_WINDOWS)("a warm run", () => {
  test("needs no registry, to report on a pull request or to save the default branch's facts", async () => {
    const { github, step } = await warmJob("core", "toolkit");
    for (const ref of ["refs/pull/7/merge", "refs/heads/main"]) {
      const { status, outputs, log } = await step({ ref });
      expect({ status, changes: outputs.changes }, log).toEqual({ status: 0, changes: "1" });
      expect(log).not.toMatch(/Installing|toolkit instead|without the cache/);
    }
    expect(github.cacheEntries.map(({ key }) => key.split("-")[1])).toEqual(["core", "toolkit", "facts"]);
  });

  test("leaves a damaged archive to the toolkit, and then to npm", async () => {
    const { github, step } = await warmJob("core");
    for (const entry of github.cacheEntries) entry.archive = entry.archive.subarray(0, 40);
    const { status, log } = await step();
    expect(log).toMatch(/toolkit instead.*Installing the toolkit.*Installing the core/s);
    expect(status).toBe(1);
  });

  test("asks github.com's cache what the toolkit would", async () => {
    const asked = [];
    const server = createServer(async (request, response) => {
      asked.push([request.method, request.url, request.headers.authorization, JSON.parse(await text(request))]);
      response.end('{"ok":false}');
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => {
      vi.unstubAllEnvs();
      server.close().closeAllConnections();
    });
    const env = {
      GITHUB_SERVER_URL: "http://github.localhost",
      ACTIONS_CACHE_SERVICE_V2: "true",
      ACTIONS_RESULTS_URL: `http://127.0.0.1:${server.address().port}/`,
      ACTIONS_RUNTIME_TOKEN: "runtime-token",
    };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    await toolkit("restoreCache", [["/a", "/b"], "key-1", ["key-"]], env);
    expect(await restorePaths(["/a", "/b"], ["key-1", "key-"])).toBeUndefined();
    expect(asked).toEqual([asked[0], asked[0]]);
    vi.stubEnv("ACTIONS_CACHE_MODE", "write-only");
    await restorePaths(["/a"], ["key-1"]);
    expect(asked).toHaveLength(2);
  });
});
