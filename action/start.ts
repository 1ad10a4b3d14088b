import { getInput } from "@actions/core";
import { Caches } from "./setup/caches.ts";
import type { Installation } from "./setup/installation.ts";
import { log } from "./text.ts";

/** The second stage, which has the toolkit but not yet archatlas. */
export async function start(installation: Installation): Promise<void> {
  const caches = new Caches(installation, getInput("cache").toLowerCase() !== "false");
  await caches.provide("core");
  const { main } = await import("./main.ts");
  log(`Started in ${process.uptime().toFixed(1)} s`);
  await main(caches);
  await caches.save();
}
