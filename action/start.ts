import { ActionCaches } from "./setup/caches.ts";
import type { Installation } from "./setup/installation.ts";

/** The second stage. It runs from the copy, where the packages will be, and may import none until they are there. */
export async function start(installation: Installation): Promise<void> {
  const caches = new ActionCaches(installation, process.env.INPUT_CACHE?.trim().toLowerCase() !== "false");
  await caches.provide("core");
  const { main } = await import("./main.ts");
  await main(caches);
  await caches.save();
}
