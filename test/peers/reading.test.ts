import { readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseSettings } from "../../src/config/settings.ts";
import { analyze, diff, formatDiff, verdictOf } from "../../src/index.ts";
import { loadPeers } from "../../src/pipeline/peers/load.ts";
import { MOST_BYTES, parseSurface, UnreadPeerError } from "../../src/pipeline/peers/parse.ts";
import { givenPeers } from "../../src/pipeline/peers/sources.ts";
import { readTokens } from "../../src/pipeline/peers/tokens.ts";
import { commitAll, git, history, scratch, write } from "../support/repository.ts";
import { ASKS_ORDER, COMMIT, client, express, findingsIn, SHOW_ORDER, saved, serve, surfaceOf } from "./support.ts";

const WEB = client(ASKS_ORDER);
const statusesOf = async (peers: string[], options = {}) =>
  (await loadPeers(givenPeers(peers), { cache: false, jobs: 1, ...options })).statuses;
const problemsOf = async (...args: Parameters<typeof statusesOf>) =>
  (await statusesOf(...args)).map(({ problem }) => problem);

test("a peer may be a bundle, the folder around it, a checkout or a published atlas, and shows its commit", async () => {
  const [dir, out] = [write(WEB), scratch()];
  const commit = commitAll(dir);
  const { contentDir } = await analyze({ dir, out, cache: false, jobs: 1 });
  expect(readFileSync(join(contentDir, "surface.json"), "utf8")).not.toContain(commit);
  const text = JSON.stringify(await surfaceOf(WEB));
  const { url, requests } = await serve((response) => response.end(`\ufeff${text}\r\n`));
  expect(await statusesOf([contentDir, out, dir, `shop=${url}web`])).toEqual([
    { name: "web", commit },
    { name: "web (2)", commit },
    { name: "web (3)", commit },
    { name: "shop", commit: COMMIT, atlasUrl: `${url}web/` },
  ]);
  expect(requests).toEqual([{ url: "/web/surface.json" }]);

  truncateSync(join(contentDir, "manifest.yaml"), 40);
  expect(await problemsOf([contentDir])).toEqual([expect.stringContaining("manifest is missing, cut short")]);
  rmSync(join(contentDir, "surface.json"));
  expect(await problemsOf([out])).toEqual([expect.stringContaining("an earlier archatlas")]);
});

test("a file that is missing, empty, torn, foreign, damaged, newer or too large says so", async () => {
  const surface = await surfaceOf(WEB);
  const file = (text: string) => join(write({ "a.json": text }), "a.json");
  const huge = file("");
  truncateSync(huge, MOST_BYTES + 1);
  const peers = [
    join(scratch(), "gone"),
    scratch(),
    file(JSON.stringify(surface).slice(0, 200)),
    file("[]"),
    saved({ ...surface, commit: "main" }),
    saved({ ...surface, format: 2, offers: 1 }),
    huge,
  ];
  expect(await problemsOf(peers)).toEqual([
    "There is no such file or folder.",
    "It holds no surface.json, and could not be analysed: the folder . is empty, or all that is in it is ignored.",
    "Its surface is cut short or damaged.",
    "What is there is not a surface.",
    "Its surface is damaged at `commit`.",
    "Its surface has format 2, and this archatlas reads format 1. Upgrade archatlas.",
    "Its surface is larger than 32 MB.",
  ]);
});

test("no cut of a surface passes for a whole one", async () => {
  const bytes = Buffer.from(JSON.stringify(await surfaceOf(WEB)));
  const property = fc.property(fc.nat(bytes.length - 1), (length) => {
    expect(() => parseSurface(bytes.subarray(0, length))).toThrow(UnreadPeerError);
  });
  fc.assert(property, { seed: 1 });
});

test("a host that fails, stalls, floods or redirects elsewhere says so", async () => {
  const elsewhere = await serve((response) => response.end("{}"));
  const packed = gzipSync(Buffer.alloc(MOST_BYTES + 1), { level: 1 });
  const answers = {
    missing: (response) => response.writeHead(404).end(),
    private: (response) => response.writeHead(401).end(),
    page: (response) => response.end("<!doctype html>"),
    dropped: (response) => response.destroy(),
    packed: (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(packed),
    away: (response) => response.writeHead(302, { location: elsewhere.url }).end(),
    round: (response) => response.writeHead(302, { location: "/round/" }).end(),
    stalled: (response) => response.write("{"),
  };
  const { url, host } = await serve((response, request) => answers[request.url.split("/")[1]](response));
  const peers = Object.keys(answers).map((name) => url + name);
  expect(await problemsOf(peers.slice(0, -1))).toEqual([
    "Its host answered 404: no surface.json is published there, or it is private.",
    "Its host answered 401, and no token was sent.",
    "What is there is not a surface.",
    expect.stringMatching(/^It could not be fetched/),
    "Its surface is larger than 32 MB.",
    expect.stringMatching(/^It redirects to .* which is not followed/),
    "It redirects more than 3 times.",
  ]);
  expect(elsewhere.requests).toEqual([]);
  expect(await problemsOf(peers.slice(-1), { peerSeconds: 0.05 })).toEqual(["It did not arrive within 0.05 seconds."]);
  expect(JSON.stringify(await statusesOf([`http://me:hush@${host}/page`, `${url}page?key=hush`]))).not.toContain(
    "hush",
  );
});

test("a token goes to its own host and port alone, and never in plain text over a network", async () => {
  const [own, other] = [await serve((response) => response.end()), await serve((response) => response.end())];
  await statusesOf([own.url, other.url], { peerTokens: `${own.host}=hush\r\nunset.example=` });
  expect([own, other].map(({ requests }) => requests[0].authorization)).toEqual(["Bearer hush", undefined]);
  const tokenFor = readTokens("Atlas.example=hush");
  const addresses = [
    "https://atlas.example/a",
    "http://atlas.example/",
    "https://a.atlas.example/",
    "https://atlas.example:8/",
  ];
  expect(addresses.map((address) => tokenFor(new URL(address)))).toEqual(["hush", undefined, undefined, undefined]);
  expect(() => readTokens("hush")).toThrow(/^entry 1 of the peers' tokens is not HOST=TOKEN\n(?!.*hush)/);
});

test("an unread peer leads the report, and never passes for no user", async () => {
  const report = await diff({
    ...history(express("orders", SHOW_ORDER), express("orders")),
    peers: [join(scratch(), "web/content")],
  });
  expect(verdictOf(report)).toMatch(/no findings in what could be read.*1 peer could not be read/);
  for (const short of [true, false])
    expect(formatDiff(report, "markdown", { short }).split("\n\n")[1]).toBe(
      "> ⚠️ **1 peer could not be read, so what it uses is not known.** `web`: There is no such file or folder.",
    );
});

test("a change can neither add an address nor drop a peer", async () => {
  const text = JSON.stringify(await surfaceOf(WEB));
  const { url, requests } = await serve((response) => response.end(text));
  const config = (name: string) => ({ "archatlas.yml": `peers: ["${url}${name}"]` });
  const change = history(
    { ...express("orders", SHOW_ORDER), ...config("old") },
    { ...express("orders"), ...config("new") },
  );
  for (const rulesFrom of ["head", "base"]) {
    const report = await diff({ ...change, rulesFrom });
    expect(findingsIn(report)[0]).toMatch(/^error removed-endpoint/);
    expect(report.peers[1].problem).toMatch(/^This change adds it/);
  }
  await analyze({ ...change, out: scratch(), since: change.base });
  expect(new Set(requests.map((request) => request.url))).toEqual(new Set(["/old/surface.json"]));
});

test("with no peer, or only folders, nothing is fetched", async () => {
  const fetching = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("fetched"));
  onTestFinished(() => fetching.mockRestore());
  const change = history(WEB, { "b.js": "" });
  expect((await diff(change)).peers).toBeUndefined();
  await diff({ ...change, peers: [saved(await surfaceOf(WEB))] });
  expect(fetching).not.toHaveBeenCalled();
});

test("one list of peers may name the repository itself", async () => {
  const change = history(WEB, { "b.js": "" });
  git(change.dir, "remote", "add", "origin", "https://github.com/acme/web");
  const file = saved({ ...(await surfaceOf(WEB)), url: "https://github.com/Acme/web" });
  expect((await diff({ ...change, peers: [file] })).peers).toEqual([]);
});

test.each([
  ["peers: [{ at: ../a, hosts: [a.example] }]", /needs a "name"/],
  ["peers: [{ at: ../a, name: a, host: a }]", /"host" is not a setting\n.*"hosts"/],
  ["peers: [{ name: a }]", /or an entry with "at"/],
  ['hosts: ["https://a.example"]', /no scheme, port or path/],
  ["peers: ../a", /expected array/],
])("the config %s is refused", (text, error) => expect(() => parseSettings(text, "archatlas.yml")).toThrow(error));
