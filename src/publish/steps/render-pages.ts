// One of the threads that render a site. Each lists the same files, and takes the next that none has taken.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";
import { memoize } from "../../model/collections.ts";
import { packageFile } from "../../system/package-files.ts";

export interface RenderJob {
  siteDir: string;
  /** How many files have been taken, shared by the threads. */
  taken: Int32Array;
}

/** What src/site/renderer.ts exports. */
interface Renderer {
  siteFiles(): Promise<{ name: string; render(): Promise<Uint8Array | undefined> }[]>;
}

const { siteDir, taken }: RenderJob = workerData;
const renderer: Renderer = await import(pathToFileURL(packageFile("dist/site/renderer/prerender-entry.mjs")).href);
const files = await renderer.siteFiles();
const made = memoize((folder: string) => mkdirSync(folder, { recursive: true }));
const next = () => files[Atomics.add(taken, 0, 1)];

for (let file = next(); file; file = next()) {
  const bytes = await file.render();
  if (!bytes) continue;
  const target = join(siteDir, file.name);
  made(dirname(target));
  writeFileSync(target, bytes);
}
