import { existsSync, readdirSync, rmSync, truncateSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { normalBasePath } from "../../src/commands/build.ts";
import { buildPart, join, partRoute, sizeWarning } from "../../src/index.ts";
import { repoFlag } from "../../src/site/review/repo-flag.ts";
import { PART_FILE } from "../../src/split/part.ts";
import { runCli } from "../support/package.ts";
import { read, scratch, write } from "../support/repository.ts";
import { fakePart, fakeParts } from "./parts.ts";

const cli = (cwd: string, ...args: string[]) => runCli(cwd, args);

test.each([
  ["packages/@acme/web", "packages/@acme/web/"],
  [".tools/my app", "~2Etools/my~20app/"],
  ["café", "caf~C3~A9/"],
  ["llms.txt/404.html/index.html", "~6Clms.txt/404.html/~69ndex.html/"],
])("the part %s lies at %s", (folder, route) => expect(partRoute(folder)).toBe(route));

test.each(["", ".", "../a", "/a", "a\nb", "日".repeat(40)])("%j is refused as a part", (folder) =>
  expect(() => partRoute(folder)).toThrow("cannot be a part"),
);

test("every route is a base path, is not hidden, and belongs to one folder", () => {
  const name = fc.string({ unit: fc.constantFrom(..."aA.~2E é日😀#%&+@\\"), minLength: 1, maxLength: 5 });
  const folder = fc
    .array(
      name.filter((each) => !/^\.\.?$/.test(each)),
      { minLength: 1, maxLength: 3 },
    )
    .map((names) => names.join("/"));
  const property = fc.property(folder, (each) => {
    const route = partRoute(each);
    expect(normalBasePath(route)).toBe(`/${route}`);
    expect(`/${route}`).not.toContain("/.");
    expect(decodeURIComponent(route.replaceAll("~", "%"))).toBe(`${each}/`);
  });
  fc.assert(property, { seed: 1 });
});

test("the commands build a part and join it, also a second time from around their own output", () => {
  const dir = write({ "apps/my web/cart.py": "def total(): ...\n" });
  const built = cli(dir, "build", "./apps/my web/", "--part", "--base-path", "shop", "--out", "parts/1");
  expect(built).toMatchObject({ status: 0, stderr: "" });
  for (const _ of [1, 2]) {
    const { stdout, stderr } = cli(dir, "join", ".", "--parts", "1", "--title", "The shop");
    expect(stdout + stderr).toMatch(/^Part: apps\/my web \(\d+ pages, .*\nSite: .archatlas[\\/]site \(.*\)\n$/);
  }
  const site = path.join(dir, ".archatlas/site");
  expect(read(site, "index.html")).toMatch(/<h1>The shop<.*href="\/shop\/apps\/my~20web\/"/s);
  expect(read(site, "apps/my~20web/index.html")).toMatch(/href="\/shop\/">\s*All parts/);
  expect(cli(dir, "join", "parts", "--parts", "1", "--out", "parts/1").stderr).toContain("would replace a part");
});

test("a lone part may be the folder itself, and links and hidden files stay behind", async () => {
  const dir = fakePart(scratch(), "web", { files: { ".env": "", "leak -> /etc": "" } });
  const { siteDir, pages } = await join({ dir, parts: 1, out: scratch() });
  expect([pages, ...readdirSync(path.join(siteDir, "web"))]).toEqual([3, "index.html", "llms.txt"]);
});

const edited = (changes: object) => (dir: string) =>
  write({ [`1/${PART_FILE}`]: JSON.stringify({ ...JSON.parse(read(dir, "1", PART_FILE)), ...changes }) }, dir);

test.each<[string, (dir: string) => unknown]>([
  ['holds 1: "api"', (dir) => rmSync(path.join(dir, "1"), { recursive: true })],
  ["holds none", (dir) => rmSync(dir, { recursive: true })],
  ['holds 3: "api", "cli" and "web"', (dir) => fakePart(path.join(dir, "2"), "cli")],
  ['"web" is not as it was built', (dir) => rmSync(path.join(dir, "1/llms.txt"))],
  ['"api" is there twice', edited({ folder: "api" })],
  ["overlap", edited({ folder: "API/inner" })],
  ["cannot be a part", edited({ folder: "../outside" })],
  ["differ in their commit", edited({ commit: "abc" })],
  ["differ in their base path", edited({ frontPage: "/" })],
  ["a newer archatlas", edited({ format: 2 })],
  ["damaged", (dir) => write({ [`1/${PART_FILE}`]: "{" }, dir)],
])("it says %j, and leaves the last site as it was", async (words, spoil) => {
  const [dir, out] = [fakeParts(scratch(), { api: {}, web: {} }), scratch()];
  const { siteDir } = await join({ dir, parts: 2, out, title: "Earlier" });
  spoil(dir);
  await expect(join({ dir, parts: 2, out })).rejects.toThrow(words);
  expect([read(siteDir, "llms.txt").split("\n")[0], existsSync(path.join(siteDir, "web/llms.txt"))]).toEqual([
    "# Earlier",
    true,
  ]);
});

test("a site near or over the limit of Pages says so, and names only settings that would help", () => {
  expect(sizeWarning(799e6, true)).toBeUndefined();
  expect(sizeWarning(1e9, true)).toEqual({
    isOver: false,
    text: expect.stringMatching(/near.*"exclude".*"source: link"/),
  });
  expect(sizeWarning(1e9 + 1, false)).toEqual({
    isOver: true,
    text: expect.stringMatching(/1,001 MB, over.*"exclude"/),
  });
  expect(sizeWarning(2e9, false)?.text).not.toContain("source: link");
});

test("parts that each fit are warned of when their sum does not", () => {
  const beforeSealing = (site: string) => truncateSync(path.join(site, "llms.txt"), 600e6);
  const dir = fakeParts(scratch(), { api: { beforeSealing, source: "link" }, web: { beforeSealing } });
  expect(cli(dir, "join", ".", "--parts", "2")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^warning: The site is 1,201 MB, over the 1 GB.*"source: link"/),
  });
});

test("a part does not publish source that the root's config withholds", async () => {
  const root = write({ "archatlas.yml": "source: none", "apps/web/a.ts": "export const a = 1;" });
  const out = path.join(scratch(), "out");
  await expect(buildPart({ part: "apps/web", dir: path.join(root, "apps/web"), out })).rejects.toThrow(
    /"source: none".*"apps\/web".*apps\/web\/archatlas\.yml/s,
  );
  expect(existsSync(out)).toBe(false);
});

test("a part with no source that can be read is refused", async () => {
  const dir = write({ "ios/main.swift": "print(1)\n" });
  await expect(
    buildPart({ part: "ios", dir: path.join(dir, "ios"), out: scratch(), cache: false, jobs: 1 }),
  ).rejects.toThrow('the part "ios" holds no source that archatlas reads (main.swift');
});

test("a part's review command names its folder for a shell", () => {
  expect([undefined, "apps/web", "-it's here"].map(repoFlag)).toEqual([
    "",
    " --repo apps/web",
    " --repo './-it'\\''s here'",
  ]);
});
