import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { CLI, projectRoot } from "../support/package.ts";
import { git, read, scratch, write } from "../support/repository.ts";

export const PIPELINE = parse(read(projectRoot, "templates/gitlab-ci.yml"));

/** A package that npm installs with no registry, and whose command is this project's build. */
const ownPackage = () =>
  write({
    "package.json": JSON.stringify({ name: "archatlas", version: "0.0.0", bin: { archatlas: "bin.mjs" } }),
    "bin.mjs": `#!/usr/bin/env node\nawait import(${JSON.stringify(pathToFileURL(CLI).href)});\n`,
  });

/** As the runner leaves it: from a template that holds only a config, fetched to a depth, and detached. */
function checkOut(origin: string, sha: string, depth: number) {
  const dir = scratch();
  git(origin, "update-ref", "refs/pipelines/1", sha);
  git(dir, "init", "-q", "--template", write({ config: "[fetch]\n\trecurseSubmodules = false\n" }));
  git(dir, "remote", "add", "origin", pathToFileURL(origin).href);
  git(dir, "fetch", "-q", "origin", "+refs/pipelines/1:refs/pipelines/1", ...(depth > 0 ? [`--depth=${depth}`] : []));
  git(dir, "checkout", "-f", "-q", sha);
  return dir;
}

/** The jobs whose rules let them into a pipeline. */
export function jobsFor(variables: Record<string, string>, pipeline = PIPELINE): string[] {
  const value = (term: string) => (term.startsWith("$") ? variables[term.slice(1)] : JSON.parse(term));
  const holds = (rule: { if: string }) => new Set(rule.if.split(" == ").map(value)).size === 1;
  return Object.keys(pipeline).filter((name) => pipeline[name].rules?.some(holds));
}

interface JobOptions {
  origin: string;
  sha: string;
  variables: Record<string, string>;
  pipeline?: typeof PIPELINE;
  /** Folders of earlier jobs, by the path that their artifacts have. */
  artifacts?: [path: string, from: string][];
}

/** Runs a job's scripts as the runner's bash does. The project's clone depth is the least that there can be. */
export function runJob(name: string, { origin, sha, variables, pipeline = PIPELINE, artifacts = [] }: JobOptions) {
  const parent = pipeline[pipeline[name].extends];
  const job = { ...parent, ...pipeline[name] };
  const declared: Record<string, string> = { ...pipeline.variables, ...parent.variables, ...job.variables };
  const dir = checkOut(origin, sha, Number(declared.GIT_DEPTH ?? 1));
  for (const [path, from] of artifacts) cpSync(join(from, path), join(dir, path), { recursive: true });
  const env = {
    ...Object.fromEntries(Object.entries(declared).map(([key, text]) => [key, text.replace("$CI_PROJECT_DIR", dir)])),
    PATH: dirname(process.execPath) + delimiter + process.env.PATH,
    HOME: scratch(),
    TMPDIR: scratch(),
    npm_config_offline: "true",
    ARCHATLAS_PACKAGE: ownPackage(),
    CI: "true",
    CI_PROJECT_DIR: dir,
    CI_COMMIT_SHA: sha,
    ...variables,
  };
  const bash = (lines: string[]) =>
    spawnSync("bash", ["-eo", "pipefail", "-c", lines.join("\n")], { cwd: dir, env, encoding: "utf8" });
  const [main, after] = [bash([...job.before_script, ...job.script]), bash(job.after_script ?? [])];
  return {
    dir,
    status: main.status,
    log: main.stdout + main.stderr + after.stdout + after.stderr,
    read: (path: string) => read(dir, path),
    codeQuality: () => JSON.parse(read(dir, job.artifacts.reports.codequality)),
  };
}
