import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planInstallation } from "../../action/setup/installation.ts";
import { hostProject, NEW_RATE } from "../action/project.ts";
import { type Job, runnerWith, runStep, withCache } from "../action/runner.ts";
import { mockProvider } from "../narrate/provider.ts";
import { projectRoot } from "../support/package.ts";
import { git, scratch } from "../support/repository.ts";

/** How this machine reaches its registry. */
const NETWORK = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(npm_config_(registry|userconfig)|NODE_EXTRA_CA_CERTS|\w+_proxy)$/i.test(name),
  ),
);

const entriesOf = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

test("from a plain checkout, it installs what each event needs, and restores that the next time", async () => {
  const files = git(projectRoot, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  const runner = await runnerWith(
    files.filter((file) => file && existsSync(join(projectRoot, file))),
    scratch(),
  );
  const untouched = entriesOf(runner.actionFolder);
  const { github, first, commit, job, pullRequest } = await hostProject();

  async function step(name: string, event: Job, cache: object, inputs = {}) {
    const env = { ...NETWORK, no_proxy: "127.0.0.1", NODE_ENV: "production", ...cache };
    const result = await runStep(runner, event, { env, with: inputs });
    expect(result.status, result.log).toBe(0);
    expect(result.commands).toEqual([]);
    expect(git(event.workspace, "status", "--porcelain", "--ignored")).toBe("");
    console.log(`${name}: ${result.log.match(/^(Started in|The site's packages took).*/gm)?.join("; ")}`);
    return { ...result, installed: [...result.log.matchAll(/^Installing the (\w+)/gm)].map(([, layer]) => layer) };
  }

  const cold = await step("pull request, no cache service", pullRequest(NEW_RATE), {});
  expect(cold).toMatchObject({ installed: ["core"], outputs: { changes: "1" } });
  const { toolkit, site, core } = planInstallation(runner.actionFolder, cold.temporary);
  const isThere = (name: string) =>
    [toolkit, site, core].some(({ folder }) => existsSync(join(folder, "node_modules", name)));
  expect(
    ["pagefind", "astro", "react", "shiki", "three", "openai", "rolldown", "typescript", "vitest"].filter(isThere),
  ).toEqual([]);
  expect(readdirSync(cold.home)).toEqual([]);

  const push = () => job("push", first, { before: "0".repeat(40) });
  expect((await step("push, empty cache", push(), withCache(github))).installed).toEqual(["toolkit", "core", "site"]);

  const warm = await step("pull request, warm", pullRequest(NEW_RATE), {
    ...withCache(github),
    npm_config_offline: "true",
  });
  expect(warm).toMatchObject({ installed: [], outputs: { changes: "1" } });

  const { installed, outputs } = await step("push, warm", push(), withCache(github));
  expect(installed).toEqual([]);
  expect(readFileSync(join(outputs.site ?? "", "modules/src/cart.ts/index.html"), "utf8")).toContain("total");
  expect(existsSync(join(outputs.site ?? "", "pagefind/pagefind.js"))).toBe(true);

  const provider = await mockProvider("anthropic");
  const head = commit({
    "archatlas.yml": "narration: { enabled: true }\nmodel: { provider: anthropic, name: tiny }\n",
  });
  const inputs = { "model-key": provider.model.key, "model-url": provider.model.url };
  const narrated = await step("manual, with a model", job("workflow_dispatch", head, {}), withCache(github), inputs);
  expect(narrated.installed).toEqual([]);
  expect(readFileSync(join(narrated.outputs.site ?? "", "index.html"), "utf8")).toContain("Written by a model");
  expect(entriesOf(runner.actionFolder)).toEqual(untouched);
}, 900_000);
