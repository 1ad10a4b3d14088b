import { spawn } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
import { cp, mkdtemp, readdir, realpath, rename, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { packageRoot, prepareWorkspace } from "./workspace.ts";

export interface BuildSiteOptions {
  bundleDir: string;
  /** An existing folder. What it already holds is left alone. */
  siteDir: string;
  /** `/` or `/x/y/`. */
  basePath: string;
  frontPage?: string;
  onProgress?(message: string): void;
}

export interface SiteSize {
  pages: number;
  bytes: number;
}

const KEPT_LOG_CHARACTERS = 4000;

/** Turns a bundle into a static site with its search index. */
export async function buildSite({
  bundleDir,
  siteDir,
  basePath,
  frontPage,
  onProgress,
}: BuildSiteOptions): Promise<SiteSize> {
  const workspace = await realpath(await mkdtemp(path.join(os.tmpdir(), "archatlas-site-")));
  const stop = new AbortController();
  const cleanUpOnExit = () => {
    stop.abort();
    rmSync(workspace, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once("exit", cleanUpOnExit);
  try {
    onProgress?.("Rendering pages and indexing them for search");
    await prepareWorkspace(workspace);
    const env = { ...stepEnvironment(path.resolve(bundleDir), basePath), ARCHATLAS_FRONT_PAGE: frontPage };
    const pagesDir = path.join(workspace, "pages");
    const steps = [
      runStep("render-pages", pagesDir, workspace, env, stop.signal),
      runStep("index-search", path.resolve(siteDir), workspace, env, stop.signal),
    ];
    await Promise.all(steps).catch(async (error: unknown) => {
      stop.abort();
      await Promise.allSettled(steps);
      throw error;
    });
    await moveContents(pagesDir, siteDir);
    return measure(siteDir);
  } finally {
    process.off("exit", cleanUpOnExit);
    await rm(workspace, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Leaves out the variables by which the caller's own project steers the same tools, and the model's key. */
function stepEnvironment(bundleDir: string, basePath: string): NodeJS.ProcessEnv {
  const foreign = /^(ARCHATLAS_MODEL_|ASTRO_|VITE|PUBLIC_|BASE_URL$|PAGEFIND_(?!.*BINARY_PATH$))/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name))),
    NODE_ENV: "production",
    ASTRO_TELEMETRY_DISABLED: "1",
    ARCHATLAS_BUNDLE: bundleDir,
    ARCHATLAS_BASE_PATH: basePath,
  };
}

/** Each step is a process, because Astro and Pagefind both read the current folder and write to the terminal. */
function runStep(
  name: string,
  outDir: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  const script = path.join(packageRoot, "dist/publish/steps", `${name}.js`);
  const child = spawn(process.execPath, [script, outDir], { cwd, env, signal, stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  const keep = (text: unknown) => {
    log = `${log}${text}`.slice(-KEPT_LOG_CHARACTERS);
  };
  child.stdout.on("data", keep);
  child.stderr.on("data", keep);
  child.on("error", keep);
  return new Promise((resolve, reject) => {
    child.on("close", (status, killedBy) => {
      if (status === 0) resolve();
      else reject(new Error(`the site's ${name} step ended with ${killedBy ?? `status ${status}`}:\n${log.trim()}`));
    });
  });
}

async function moveContents(from: string, to: string): Promise<void> {
  for (const name of await readdir(from)) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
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
