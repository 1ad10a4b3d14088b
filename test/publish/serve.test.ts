import { mkdtempSync, rmSync } from "node:fs";
import { get } from "node:http";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type SiteServer, serveSite } from "../../src/publish/serve.ts";
import { write } from "../support/repository.ts";

const scratch = mkdtempSync(path.join(os.tmpdir(), "archatlas-serve-"));
const siteDir = path.join(scratch, "site");
let server: SiteServer;

beforeAll(async () => {
  write(
    {
      "beside.txt": "not of the site",
      "site/.marker": "hidden",
      "site/index.html": "start",
      "site/404.html": "lost",
      "site/modules/@é+.ts/index.html": "module",
    },
    scratch,
  );
  server = await serveSite({ siteDir, basePath: "/x/y/", port: 0 });
});

afterAll(async () => {
  await server.close();
  rmSync(scratch, { recursive: true });
});

/** Unlike `fetch`, this sends the path as it is written. */
const ask = (target: string, headers = {}) =>
  new Promise<string>((resolve, reject) => {
    get(server.url, { path: target, headers }, async (response) => {
      resolve(`${response.statusCode} ${response.headers.location ?? (await text(response))}`);
    }).on("error", reject);
  });

test("it listens on loopback, under the base path", () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/x\/y\/$/);
});

test.each([
  ["/x/y/", "200 start"],
  ["/x/y/?q=1", "200 start"],
  ["/x/y/modules/%40%C3%A9+.ts/", "200 module"],
  ["/x/y/modules/@%C3%A9+.ts", "302 /x/y/modules/@%C3%A9+.ts/"],
  ["/", "302 /x/y/"],
  ["/x/y", "302 /x/y/"],
  ["/index.html", "404 lost"],
  ["/x/y/nothing/", "404 lost"],
  ["/x/y/.marker", "404 lost"],
  ["/x/y/../beside.txt", "404 lost"],
  ["/x/y/%2e%2e%2fbeside.txt", "404 lost"],
  ["/x/y/%E0%A4%A", "404 lost"],
  ["/x/y/a%00", "404 lost"],
])("%s answers %s", async (target, answer) => {
  expect(await ask(target)).toBe(answer);
});

test("it answers only to local host names", async () => {
  expect(await ask("/x/y/", { host: "localhost:8000" })).toBe("200 start");
  expect(await ask("/x/y/", { host: "atlas.example" })).toMatch(/^403 /);
});

test("a port in use gets a clear message", async () => {
  const port = Number(new URL(server.url).port);
  await expect(serveSite({ siteDir, basePath: "/", port })).rejects.toThrow(`port ${port} is in use`);
});
