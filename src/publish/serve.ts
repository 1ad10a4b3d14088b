import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import sirv from "sirv";
import { UserError } from "../model/errors.ts";

export interface ServeSiteOptions {
  siteDir: string;
  /** `/` or `/x/y/`. */
  basePath: string;
  /** 0 takes any free port. */
  port: number;
  /** Whether another port will do when that one cannot be had. */
  orNext?: boolean;
}

export interface SiteServer {
  url: string;
  /** The port that was tried first, if it was taken. */
  takenPort?: number;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
/** A page elsewhere can point its own host name at the loopback address, and so read the source through a browser. */
const LOCAL_HOST = /^(127\.0\.0\.1|\[::1\]|([\w-]+\.)*localhost)(:\d+)?$/i;

/** Above the ports that browsers refuse, and below those that systems hand out. */
const [FIRST_PORT, PORT_COUNT] = [20_000, 12_000];
const NEXT_PORTS = 10;

/** The same for a folder at every run: a browser keeps a reader's progress by the address, port included. */
export const portFor = (dir: string): number =>
  FIRST_PORT + (createHash("sha256").update(realpathSync.native(dir)).digest().readUInt32BE() % PORT_COUNT);

/** Listens on the first of the ports that can be had. */
async function listen(server: Server, [port, ...others]: number[]): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE" && error.code !== "EACCES") throw error;
    if (others.length > 0) return listen(server, others);
    const cause = `port ${port} is ${error.code === "EADDRINUSE" ? "in use" : "not open to this user"}`;
    throw new UserError({ cause, fix: "Choose another with --port, or any free one with --port 0." });
  });
}

/** Serves a built site on loopback, as a static host would. */
export async function serveSite({ siteDir, basePath, port, orNext }: ServeSiteOptions): Promise<SiteServer> {
  const base = new URL(basePath, `http://${LOOPBACK}`).pathname;
  const notFoundPage = await readFile(path.join(siteDir, "404.html"));
  // `dev` looks each file up when it is asked for, so a site that is built again is served as it now is.
  const serveFile = sirv(siteDir, { dev: true, etag: true, extensions: ["html"] });

  function respond(request: IncomingMessage, response: ServerResponse): void {
    const notFound = () =>
      void response.writeHead(404, { "Content-Type": "text/html;charset=utf-8" }).end(notFoundPage);
    const redirect = (location: string) => void response.writeHead(302, { Location: location }).end();
    const [pathname = "/"] = (request.url ?? "/").split("?");

    if (!LOCAL_HOST.test(request.headers.host ?? ""))
      response.writeHead(403).end("This atlas is served to localhost only.");
    else if (request.method !== "GET" && request.method !== "HEAD")
      response.writeHead(405, { Allow: "GET, HEAD" }).end();
    else if (pathname !== base && (pathname === "/" || `${pathname}/` === base)) redirect(base);
    else if (!pathname.startsWith(base)) notFound();
    else {
      const route = decodeRoute(pathname.slice(base.length));
      if (route === undefined) notFound();
      // Pages link to each other by relative paths, which need the closing slash.
      else if (!pathname.endsWith("/") && existsSync(path.join(siteDir, route, "index.html"))) redirect(`${pathname}/`);
      else {
        request.url = encodeURI(`/${route}`);
        serveFile(request, response, notFound);
      }
    }
  }

  const server = createServer(respond);
  await listen(server, orNext ? [...Array.from({ length: NEXT_PORTS }, (_, step) => port + step), 0] : [port]);
  const listening = (server.address() as AddressInfo).port;
  return {
    url: `http://${LOOPBACK}:${listening}${base}`,
    takenPort: orNext && listening !== port ? port : undefined,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Nothing for a route that no site has: malformed, hidden, or leading out of its folder. */
function decodeRoute(encoded: string): string | undefined {
  try {
    const route = decodeURIComponent(encoded);
    return /(^|\/)[./]|[\\\0]/.test(route) ? undefined : route;
  } catch {
    return undefined;
  }
}
