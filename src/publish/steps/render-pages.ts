// One of the threads that render a site. Each lists the same files, and takes the next folder that none has taken.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parentPort } from "node:worker_threads";
import { groupBy, once } from "../../model/collections.ts";
import { packageFile } from "../../system/package-files.ts";

export interface RenderJob {
  siteDir: string;
  /** How many folders have been taken, shared by the threads. */
  taken: Int32Array;
}

/** What src/site/renderer.ts exports. */
interface Renderer {
  siteFiles(): Promise<{ name: string; render(): Promise<Uint8Array | undefined> }[]>;
}

const renderer: Renderer = await import(pathToFileURL(packageFile("dist/site/renderer/prerender-entry.mjs")).href);
// Node compiles its Response on first use, which is better done while there is nothing else to do.
await new Response("").arrayBuffer();

const { siteDir, taken } = await new Promise<RenderJob>((resolve) => parentPort?.once("message", resolve));
// A module's page and its details share a folder, and so the module is read once for both.
const folders = [...groupBy(await renderer.siteFiles(), ({ name }) => dirname(name))];
const next = () => folders[Atomics.add(taken, 0, 1)];

for (let each = next(); each; each = next()) {
  const [folder, files] = each;
  const made = once(() => mkdirSync(join(siteDir, folder), { recursive: true }));
  for (const { name, render } of files) {
    const bytes = await render();
    if (!bytes) continue;
    made();
    writeFileSync(join(siteDir, name), bytes);
  }
}
