import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { markInstalled, planInstallation } from "../../action/setup/installation.ts";
import { projectRoot } from "../support/package.ts";
import { scratch } from "../support/repository.ts";
import { BASIC_TOKEN, type MockGitHub, TOKEN } from "./github.ts";

export const metadata: {
  inputs: Record<string, { default?: string }>;
  outputs: Record<string, unknown>;
  runs: { using: string; main: string };
} = parse(readFileSync(join(projectRoot, "action.yml"), "utf8"));

/** An event, with the checkout that actions/checkout would leave for it. */
export interface Job {
  github: MockGitHub;
  workspace: string;
  event: string;
  payload: Record<string, unknown>;
  sha: string;
  ref: string;
}

export interface StepOptions {
  with?: Record<string, string>;
  env?: Record<string, string | undefined>;
}

/** The files of the action, the Node that runs them, and how the job's temporary folder starts out. */
export interface Runner {
  actionFolder: string;
  node: string[];
  prepare?(temporaryFolder: string): void;
}

const LOAD_TS_AS_JS = `export const load = (url, context, next) =>
  next(url, url.endsWith(".ts") ? { ...context, format: "module" } : context);`;
const asModule = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;

/** Node 20 cannot strip types, so there they are stripped beforehand. */
async function stripTypes(folder: string): Promise<string[]> {
  if ((process.features as { typescript?: unknown }).typescript) return [];
  const { default: ts } = await import("typescript");
  const compilerOptions = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext, verbatimModuleSyntax: true };
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((each) => /\.ts$/.test(each))) {
    const file = join(folder, name);
    writeFileSync(file, ts.transpileModule(readFileSync(file, "utf8"), { compilerOptions }).outputText);
  }
  return ["--import", asModule(`(await import("node:module")).register(${JSON.stringify(asModule(LOAD_TS_AS_JS))})`)];
}

/** A runner on a copy of these files of the project. */
export async function runnerWith(files: string[], actionFolder: string): Promise<Runner> {
  for (const file of files) cpSync(join(projectRoot, file), join(actionFolder, file), { recursive: true });
  return { actionFolder, node: [process.execPath, ...(await stripTypes(join(actionFolder, "action")))] };
}

/** Needs no registry: this project's own packages and build stand where an earlier step would have installed them. */
export async function offlineRunner(actionFolder: string): Promise<Runner> {
  const prepare = (temporaryFolder: string) => {
    const { toolkit, site, core } = planInstallation(actionFolder, temporaryFolder);
    mkdirSync(core.folder, { recursive: true });
    symlinkSync(join(projectRoot, "node_modules"), join(toolkit.folder, "node_modules"), "junction");
    symlinkSync(join(projectRoot, "dist"), join(core.folder, "dist"), "junction");
    for (const layer of [toolkit, site, core]) markInstalled(layer);
  };
  return { ...(await runnerWith(["action", "package.json", "package-lock.json"], actionFolder)), prepare };
}

const unescaped = (text: string) => text.replace(/%(0A|0D|25|3A|2C)/g, decodeURIComponent);

/** Every line that the runner would obey, in either of its two syntaxes. */
function commandsIn(log: string): Record<string, string>[] {
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const [, command, properties = "", message = ""] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)$/s.exec(line) ?? /##\[([\w-]+)(.*?)\](.*)$/s.exec(line) ?? [];
    // The toolkit issues these itself, and nobody sees them.
    if (!command || command === "debug" || command === "add-mask") return [];
    const pairs = properties.split(",").filter(Boolean);
    const named = Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2).map(unescaped)));
    return [{ command, ...named, message: unescaped(message) }];
  });
}

function outputsIn(text: string): Record<string, string> {
  const entry = /^([\w-]+)<<(.+)\r?\n([\s\S]*?)\r?\n\2\r?\n/gm;
  expect(text.replace(entry, ""), "stray text among the outputs").toBe("");
  return Object.fromEntries([...text.matchAll(entry)].map(([, name, , value]) => [name, value]));
}

function inputVariables(given: Record<string, string> = {}) {
  expect(Object.keys(metadata.inputs)).toEqual(expect.arrayContaining(Object.keys(given)));
  return Object.fromEntries(
    Object.entries(metadata.inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      given[name] ?? input.default?.replace(/^\$\{\{ github\.token \}\}$/, TOKEN) ?? "",
    ]),
  );
}

/** Runs the action as the first step of a new job, and checks what must be true of every run. */
export async function runStep(runner: Runner, job: Job, options: StepOptions = {}) {
  const { github, workspace } = job;
  // Like a hosted runner's, it has the same path in every job, which the cache relies on.
  const temporary = join(workspace, "../_temp");
  rmSync(temporary, { recursive: true, force: true });
  mkdirSync(temporary);
  runner.prepare?.(temporary);
  const files = Object.fromEntries(
    ["EVENT_PATH", "OUTPUT", "STEP_SUMMARY", "ENV", "PATH"].map((name) => [`GITHUB_${name}`, join(temporary, name)]),
  );
  for (const file of Object.values(files)) writeFileSync(file, "");
  writeFileSync(join(temporary, "EVENT_PATH"), JSON.stringify(job.payload));
  const env = {
    PATH: process.env.PATH,
    HOME: scratch(),
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_ACTOR: "someone",
    GITHUB_API_URL: `${github.url}/api`,
    GITHUB_GRAPHQL_URL: `${github.url}/api/graphql`,
    GITHUB_SERVER_URL: github.url,
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_EVENT_NAME: job.event,
    GITHUB_REF: job.ref,
    GITHUB_SHA: job.sha,
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temporary,
    ...files,
    ...inputVariables(options.with),
    ...options.env,
  };
  const [node = "", ...flags] = runner.node;
  const command = [...flags, join(runner.actionFolder, metadata.runs.main)];
  const { status, log } = await new Promise<{ status: unknown; log: string }>((resolve) =>
    execFile(node, command, { cwd: workspace, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, log: `${stdout}\n${stderr}` }),
    ),
  );

  const read = (name: string) => readFileSync(join(temporary, name), "utf8");
  const [summary, outputs] = [read("STEP_SUMMARY"), outputsIn(read("OUTPUT"))];
  expect(summary.trim(), `no job summary:\n${log}`).not.toBe("");
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(1024 * 1024);
  expect(Object.keys(metadata.outputs)).toEqual(expect.arrayContaining(Object.keys(outputs)));
  expect(read("ENV") + read("PATH"), "changes to the caller's environment").toBe("");
  for (const secret of [TOKEN, BASIC_TOKEN]) expect(log + summary + read("OUTPUT")).not.toContain(secret);
  return { status, log, summary, outputs, commands: commandsIn(log), temporary, home: env.HOME };
}

/** What the runner adds where there is a cache service. */
export const withCache = ({ url }: MockGitHub) => ({
  ACTIONS_CACHE_URL: `${url}/cache/`,
  ACTIONS_RUNTIME_TOKEN: "runtime-token",
});
