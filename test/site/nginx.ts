import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import path from "node:path";
import { vi } from "vitest";
import type { SiteServer } from "../../src/publish/serve.ts";
import { findProgram } from "./required-programs.ts";

const LOOPBACK = "127.0.0.1";

export const nginxPath = findProgram("NGINX_PATH", ["nginx"]);

/** nginx cannot choose a port itself. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** One process, as the current user. It knows nothing of the site but its folder, and only the commonest file types. */
const configOf = (siteDir: string, basePath: string, port: number): string => `
  daemon off;
  master_process off;
  pid nginx.pid;
  error_log stderr crit;
  events {}
  http {
    access_log off;
    ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path temp;`).join(" ")}
    types { text/html html; text/css css; application/javascript js; application/json json; image/svg+xml svg; }
    default_type application/octet-stream;
    server {
      listen ${LOOPBACK}:${port};
      location ${basePath} { alias ${JSON.stringify(`${siteDir}/`)}; }
    }
  }`;

/** Serves a site on loopback. `folder` is made for nginx's own files. */
export async function serveWithNginx(siteDir: string, basePath: string, folder: string): Promise<SiteServer> {
  const port = await freePort();
  mkdirSync(folder);
  writeFileSync(path.join(folder, "nginx.conf"), configOf(siteDir, basePath, port));
  const nginx = spawn(nginxPath, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const ended = once(nginx, "exit");
  const url = `http://${LOOPBACK}:${port}${basePath}`;
  const close = async (): Promise<void> => {
    nginx.kill();
    await ended;
  };
  try {
    await vi.waitFor(() => fetch(url, { method: "HEAD" }), { timeout: 30_000 });
  } catch (error) {
    await close();
    throw error;
  }
  return { url, close };
}
