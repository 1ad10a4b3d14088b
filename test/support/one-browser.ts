import { chromium } from "playwright-core";
import type { TestProject } from "vitest/node";
import { chromiumPath } from "../../bench/speed/chromium.ts";

/** Starts the browser that all the end-to-end tests connect to. Each connection sees only its own pages. */
export default async function startBrowser(project: TestProject) {
  if (!chromiumPath) return undefined;
  const server = await chromium.launchServer({
    executablePath: chromiumPath,
    args: ["--disable-quic"],
    host: "127.0.0.1",
  });
  project.provide("browser", server.wsEndpoint());
  return () => server.close();
}
