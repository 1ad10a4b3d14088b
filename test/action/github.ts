import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "ghs_mockMockMock0123456789";
export const BASIC_TOKEN = Buffer.from(`x-access-token:${TOKEN}`).toString("base64");
export const BOT = "github-actions[bot]";

interface Fault {
  /** Matched against `METHOD /path`. */
  on: RegExp;
  status: number;
  message?: string;
  times?: number;
  /** The request takes effect all the same, as when a gateway gives up waiting. */
  lands?: boolean;
}

type Answer = [status: number, body?: unknown, headers?: Record<string, string>];

/** As much of GitHub as the Action talks to, on loopback: the API, git over HTTP, Pages and the cache. */
export class MockGitHub {
  url = "";
  /** The folder that holds the repository, as `acme/shop`. */
  gitRoot = "";
  viewer = BOT;
  comments: { id: number; body: string; user: { login: string } }[] = [];
  /** The path of the Pages site, if Pages is on. */
  pagesPath: string | undefined;
  /** The paths that the Pages site serves. */
  published: string[] = [];
  /** The JSON files among them, by path. */
  publishedJson: Record<string, unknown> = {};
  isPrivate = false;
  cacheEntries: { key: string; version: string; archive: Buffer; committed: boolean }[] = [];
  faults: Fault[] = [];
  requests: string[] = [];

  static async start(): Promise<MockGitHub> {
    const mock = new MockGitHub();
    const server = createServer((request, response) => mock.#handle(request, response)).listen(0, "127.0.0.1");
    await once(server, "listening");
    mock.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(() => void server.close().closeAllConnections());
    return mock;
  }

  addComment(login: string, body: string) {
    const comment = { id: this.comments.length + 1, body, user: { login } };
    this.comments.push(comment);
    return comment;
  }

  async #handle(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? "", this.url);
    const route = `${request.method} ${url.pathname}`;
    const body = await buffer(request);
    this.requests.push(route);
    const fault = this.faults.find(({ on, times }) => on.test(route) && times !== 0);
    if (fault?.times) fault.times--;
    let answer: Answer = [404, { message: "Not Found" }];
    if (!fault || fault.lands) {
      if (url.pathname.startsWith("/acme/shop/")) answer = await this.#git(request, url, body);
      else if (url.pathname.startsWith("/cache/")) answer = this.#cache(request, url, body) ?? answer;
      else if (url.pathname.startsWith("/api/")) answer = this.#api(request, url, body) ?? answer;
      else if (url.pathname in this.publishedJson) answer = [200, this.publishedJson[url.pathname]];
      else if (this.published.includes(url.pathname)) answer = [200];
    }
    if (fault) {
      const wait: Record<string, string> = fault.status >= 500 ? { "retry-after": "0" } : {};
      answer = [fault.status, { message: fault.message ?? "Resource not accessible by integration" }, wait];
    }
    const [status, content = "", headers] = answer;
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(content === "" ? "" : JSON.stringify(content));
    response.writeHead(status, { "content-type": "application/json", "content-length": bytes.length, ...headers });
    response.end(bytes);
  }

  #api({ method, headers }: IncomingMessage, url: URL, bytes: Buffer): Answer | undefined {
    if (headers.authorization !== `token ${TOKEN}`) return [401, { message: "Bad credentials" }];
    const route = `${method} ${url.pathname.replace(/^\/api(\/repos\/acme\/shop)?/, "")}`;
    const { body = "" } = JSON.parse(bytes.toString() || "{}");
    if (body.length > 65_536) return [422, { message: "Body is too long (maximum is 65536 characters)" }];
    if (route === "GET ") return [200, { private: this.isPrivate }];
    if (route === "POST /graphql") return [200, { data: { viewer: { login: this.viewer } } }];
    if (route === "GET /pages" && this.pagesPath) return [200, { html_url: `${this.url}${this.pagesPath}` }];
    if (route === "POST /issues/7/comments") return [201, this.addComment(this.viewer, body)];
    const edited = this.comments.find(({ id }) => route === `PATCH /issues/comments/${id}`);
    if (edited) return [200, Object.assign(edited, { body })];
    if (route !== "GET /issues/7/comments") return undefined;
    const [page, size] = [Number(url.searchParams.get("page") ?? 1), Number(url.searchParams.get("per_page") ?? 30)];
    url.searchParams.set("page", String(page + 1));
    const link = page * size < this.comments.length ? `<${url}>; rel="next"` : "";
    return [200, this.comments.slice((page - 1) * size, page * size), { link }];
  }

  /** The protocol that the toolkit speaks to any server but github.com. */
  #cache({ method, headers }: IncomingMessage, url: URL, bytes: Buffer): Answer | undefined {
    const [, name, id] = /\/(\w+)(?:\/(\d+))?$/.exec(url.pathname) ?? [];
    const entry = this.cacheEntries[Number(id) - 1];
    if (name === "cache") {
      const usable = this.cacheEntries.filter(
        (each) => each.committed && each.version === url.searchParams.get("version"),
      );
      const keys = url.searchParams.get("keys")?.split(",") ?? [];
      const [hit] = keys.flatMap((prefix) => usable.findLast(({ key }) => key.startsWith(prefix)) ?? []);
      if (!hit) return [204];
      const archiveLocation = `${this.url}/cache/archives/${this.cacheEntries.indexOf(hit) + 1}`;
      return [200, { cacheKey: hit.key, archiveLocation }];
    }
    if (name === "caches" && !id) {
      const { key, version, cacheSize } = JSON.parse(bytes.toString());
      const cacheId = this.cacheEntries.push({ key, version, archive: Buffer.alloc(cacheSize), committed: false });
      return [201, { cacheId }];
    }
    if (!entry) return undefined;
    if (name === "archives") return [200, entry.archive];
    if (method === "PATCH") bytes.copy(entry.archive, Number(/\d+/.exec(headers["content-range"] ?? "")?.[0]));
    else entry.committed = true;
    return [204];
  }

  /** Like a private repository's, it wants the token, and exactly once. */
  async #git({ method, headers, headersDistinct }: IncomingMessage, url: URL, body: Buffer): Promise<Answer> {
    const given = headersDistinct.authorization ?? [];
    if (given.length > 1) return [400];
    if (given[0] !== `basic ${BASIC_TOKEN}`) return [401];
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: this.gitRoot,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: String(headers["git-protocol"] ?? ""),
      REQUEST_METHOD: method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers["content-type"],
      HTTP_CONTENT_ENCODING: headers["content-encoding"],
    };
    const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
    backend.stdin.on("error", () => {}).end(body);
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const type = /^content-type: (.*)/im.exec(output.toString("latin1", 0, end))?.[1] ?? "text/plain";
    return [200, output.subarray(end + 4), { "content-type": type }];
  }
}
