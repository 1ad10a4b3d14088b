import { spawn } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { cp, mkdtemp, readdir, realpath, rename, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { collectGarbage } from "../runtime/memory.ts";
import { removeIfEnded, tied } from "../system/leftovers.ts";
import { packageRoot, prepareWorkspace } from "./workspace.ts";

export interface SiteOptions {
  /** Where this version of archatlas writes the bundle. It is not read before `finish`. */
  bundleDir: string;
  /** `/` or `/x/y/`. */
  basePath: string;
  frontPage?: string;
}

export interface SiteSize {
  pages: number;
  bytes: number;
}

/**
 * Makes the site in an existing folder, and leaves alone what that already holds.
 * A frugal build spares memory and takes longer: its steps run in turn.
 */
export type FinishSite = (siteDir: string, how?: { frugal: boolean }) => Promise<SiteSize>;

interface Step {
  /** Lets it go on to the bundle. */
  release(word: "go" | "frugal"): void;
  ended: Promise<void>;
}

const KEPT_LOG_CHARACTERS = 4000;

/**
 * Turns a bundle into a static site with its search index. Astro compiles the site's code, which is the same for every
 * repository, while `work` writes the bundle; `work` then calls `finish`.
 */
export async function withSiteBuilder<T>(options: SiteOptions, work: (finish: FinishSite) => Promise<T>): Promise<T> {
  const workspace = await realpath(await mkdtemp(path.join(os.tmpdir(), "archatlas-site-")));
  const stop = new AbortController();
  const removed = removeIfEnded(workspace);
  const settled: Promise<unknown>[] = [];
  const start = (name: string, outDir: string): Step => {
    const step = startStep(name, outDir, workspace, stepEnvironment(options), stop.signal);
    settled.push(step.ended.catch(() => undefined));
    return step;
  };
  const stopSteps = (): Promise<unknown> => {
    stop.abort();
    return Promise.all(settled);
  };
  try {
    await prepareWorkspace(workspace);
    const pagesDir = path.join(workspace, "pages");
    const rendering = start("render-pages", pagesDir);
    return await work(async (siteDir, how) => {
      if (how?.frugal) await collectGarbage();
      rendering.release(how?.frugal ? "frugal" : "go");
      if (how?.frugal) await rendering.ended;
      const indexing = start("index-search", path.resolve(siteDir));
      // No step may still be writing when the caller clears `siteDir` away.
      await Promise.all([rendering.ended, indexing.ended]).finally(stopSteps);
      await moveContents(pagesDir, siteDir);
      return measure(siteDir);
    });
  } finally {
    await stopSteps();
    await rm(workspace, { recursive: true, force: true, maxRetries: 3 }).finally(removed);
  }
}

/** Leaves out the variables by which the caller's own project steers the same tools, and the model's key. */
function stepEnvironment({ bundleDir, basePath, frontPage }: SiteOptions): NodeJS.ProcessEnv {
  const foreign = /^(ARCHATLAS_MODEL_|ASTRO_|VITE|PUBLIC_|BASE_URL$|PAGEFIND_(?!.*BINARY_PATH$))/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name))),
    NODE_ENV: "production",
    ASTRO_TELEMETRY_DISABLED: "1",
    ARCHATLAS_BUNDLE: path.resolve(bundleDir),
    ARCHATLAS_BASE_PATH: basePath,
    ARCHATLAS_FRONT_PAGE: frontPage,
  };
}

/** Each step is a process, because Astro and Pagefind both read the current folder and write to the terminal. */
function startStep(name: string, outDir: string, cwd: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Step {
  const script = path.join(packageRoot, "dist/publish/steps", `${name}.js`);
  const child = tied(spawn(process.execPath, [script, outDir], { cwd, env, signal }));
  let log = "";
  const keep = (text: unknown) => {
    log = `${log}${text}`.slice(-KEPT_LOG_CHARACTERS);
  };
  child.stdout.on("data", keep);
  child.stderr.on("data", keep);
  child.on("error", keep);
  // A step that has already failed cannot be written to, and `ended` says why.
  child.stdin.on("error", () => undefined);
  const ended = new Promise<void>((resolve, reject) => {
    child.on("close", (status, killedBy) => {
      if (status === 0) resolve();
      else reject(new Error(`the site's ${name} step ended with ${killedBy ?? `status ${status}`}:\n${log.trim()}`));
    });
  });
  return { ended, release: (word) => void child.stdin.end(word) };
}

async function moveContents(from: string, to: string): Promise<void> {
  for (const name of await readdir(from)) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (existsSync(target)) await moveContents(source, target);
    else
      await rename(source, target).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "EXDEV") throw error;
        return cp(source, target, { recursive: true });
      });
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
