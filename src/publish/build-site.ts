import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { killOnExit } from "../system/leftovers.ts";
import { packageFile, programFile } from "../system/package-files.ts";
import type { RenderJob } from "./steps/render-pages.ts";

export interface SiteOptions {
  /** Where this version of archatlas writes the bundle. It is not read before `finish`. */
  bundleDir: string;
  /** `/` or `/x/y/`. */
  basePath: string;
  frontPage?: string;
  /** For such a part: its folder, from the repository's root. */
  partFolder?: string;
}

export interface Effort {
  /** How many threads render pages. */
  threads?: number;
  /** Spares memory and takes longer: the search is indexed after the pages are made. */
  frugal?: boolean;
}

export interface SiteSize {
  pages: number;
  bytes: number;
}

/** Makes the site in an existing folder. */
export type FinishSite = (siteDir: string, effort?: Effort) => Promise<SiteSize>;

interface Step {
  ended: Promise<void>;
  stop(): void;
}

const KEPT_LOG_CHARACTERS = 4000;

/**
 * Turns a bundle into a static site with its search index. A first thread loads the renderer while `work` writes the
 * bundle; `work` then calls `finish`.
 */
export async function withSiteBuilder<T>(options: SiteOptions, work: (finish: FinishSite) => Promise<T>): Promise<T> {
  const env = stepEnvironment(options);
  const steps: Step[] = [];
  const settled: Promise<unknown>[] = [];
  const started = <S extends Step>(step: S): S => {
    steps.push(step);
    settled.push(step.ended.catch(() => undefined));
    return step;
  };
  const allEnded = () => Promise.all(steps.map(({ ended }) => ended));
  const stopAll = (): Promise<unknown> => {
    for (const step of steps) step.stop();
    return Promise.all(settled);
  };
  const renderers = [started(startRenderer(env))];

  const finish: FinishSite = async (siteDir, { threads = 1, frugal = false } = {}) => {
    const job: RenderJob = { siteDir: path.resolve(siteDir), taken: new Int32Array(new SharedArrayBuffer(4)) };
    while (renderers.length < threads) renderers.push(started(startRenderer(env)));
    for (const renderer of renderers) renderer.give(job);
    if (frugal) await allEnded();
    started(startIndexing(job.siteDir, env));
    copyTree(packageFile("dist/site/browser"), siteDir);
    await allEnded();
    return measure(siteDir);
  };
  // No step may still be writing when the caller clears `siteDir` away.
  return work((siteDir, effort) => finish(siteDir, effort).finally(stopAll)).finally(stopAll);
}

/** Leaves out the variables by which the caller's own project steers Pagefind, the model's key and the peers' tokens. */
function stepEnvironment({ bundleDir, basePath, frontPage, partFolder }: SiteOptions): NodeJS.ProcessEnv {
  const foreign = /^(ARCHATLAS_(MODEL_|PEER_|FRONT_PAGE$|PART$)|PAGEFIND_(?!.*BINARY_PATH$))/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name))),
    ARCHATLAS_BUNDLE: path.resolve(bundleDir),
    ARCHATLAS_BASE_PATH: basePath,
    ...(partFolder && { ARCHATLAS_PART: partFolder }),
    ...(frontPage && { ARCHATLAS_FRONT_PAGE: frontPage }),
  };
}

/** Never on the main thread: the pages keep their bundle in modules, which only go when their thread does. */
function startRenderer(env: NodeJS.ProcessEnv): Step & { give(job: RenderJob): void } {
  const thread = new Worker(programFile("render-pages"), { env, execArgv: [] });
  const ended = new Promise<void>((resolve, reject) => {
    let failure: unknown;
    thread.on("error", (error) => (failure = error));
    thread.on("exit", (status) =>
      status === 0 ? resolve() : reject(failure ?? new Error(`rendering the site ended with status ${status}`)),
    );
  });
  return { ended, give: (job) => thread.postMessage(job), stop: () => void thread.terminate() };
}

/** A process, because Pagefind obeys the settings in the current folder and writes to the terminal. */
function startIndexing(siteDir: string, env: NodeJS.ProcessEnv): Step {
  const child = killOnExit(spawn(process.execPath, [programFile("index-search"), siteDir], { cwd: siteDir, env }));
  let log = "";
  const keep = (text: unknown) => {
    log = `${log}${text}`.slice(-KEPT_LOG_CHARACTERS);
  };
  child.stdout.on("data", keep);
  child.stderr.on("data", keep);
  child.on("error", keep);
  const ended = new Promise<void>((resolve, reject) => {
    child.on("close", (status, killedBy) => {
      if (status === 0) resolve();
      else reject(new Error(`indexing the site ended with ${killedBy ?? `status ${status}`}:\n${log.trim()}`));
    });
  });
  return { ended, stop: () => void child.kill() };
}

/** `fs.cp` would carry over the modes of a read-only install, and the copy could then not be replaced. */
function copyTree(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory()) copyTree(source, target);
    else writeFileSync(target, readFileSync(source));
  }
}

function measure(siteDir: string): SiteSize {
  const size = { pages: 0, bytes: 0 };
  for (const name of readdirSync(siteDir, { recursive: true, encoding: "utf8" })) {
    const stats = statSync(path.join(siteDir, name));
    if (!stats.isFile()) continue;
    size.bytes += stats.size;
    if (name.endsWith(".html")) size.pages++;
  }
  return size;
}
