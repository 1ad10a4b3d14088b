import { copyFileSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { LAYOUT } from "../../src/bundle/layout.ts";
import { readBundle } from "../../src/bundle/read.ts";
import { writeBundle } from "../../src/bundle/write.ts";
import { analyze } from "../../src/index.ts";
import { UserError } from "../../src/model/errors.ts";
import { slugOf } from "../../src/model/ids.ts";
import type { Atlas } from "../../src/views/schema.ts";
import { scratch, textsUnder, write } from "../support/repository.ts";
import { anyGraph, atlasOf, GraphBuilder, SEEDED, sketch } from "../support/sketch.ts";

const SHOP = `
  entry src/main.ts command
  src/main.ts -> src/cart.ts
  src/cart.ts -> src/main.ts deferred
  src/main.ts#main calls src/cart.ts#total
`;

async function written(atlas: Atlas): Promise<string> {
  const folder = join(scratch(), "content");
  await writeBundle(atlas, folder);
  return folder;
}

const unfolded = ({ module, source, ...index }: Atlas) => ({
  ...index,
  modules: index.modules.map((path) => [module(path), source(path)]),
});

const markdown = new MarkdownIt({ html: true, linkify: true });

function renderedPages(folder: string): Map<string, string> {
  const pages = [...textsUnder(folder)].filter(([name]) => name.endsWith(".md"));
  return new Map(pages.map(([name, text]) => [name, markdown.render(text.replace(/^---\n[\s\S]*?\n---\n/, ""))]));
}

function brokenLinks(pages: Map<string, string>): string[] {
  return [...pages].flatMap(([name, html]) =>
    [...html.matchAll(/href="([^"]*)"/g)].flatMap(([, href = ""]) => {
      const [path, anchor] = href.split("#").map(decodeURIComponent);
      const target = pages.get(path ? posix.join(posix.dirname(name), path) : name);
      return target && (!anchor || target.includes(`id="${anchor}"`)) ? [] : `${name}: ${href}`;
    }),
  );
}

test("reading gives back the atlas that was written, and its pages link up", async () => {
  const property = fc.asyncProperty(anyGraph(20), async (graph) => {
    const atlas = atlasOf(graph);
    const folder = await written(atlas);
    expect(unfolded(readBundle(folder))).toEqual(unfolded(atlas));
    expect(brokenLinks(renderedPages(folder))).toEqual([]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 20 });
});

test("the bytes don't depend on the order of a record's keys, and only the manifest holds the commit", async () => {
  const graph = sketch(SHOP);
  const reordered = JSON.parse(JSON.stringify(graph), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  const files = textsUnder(await written(atlasOf(graph)));
  expect(textsUnder(await written(atlasOf(reordered)))).toEqual(files);
  expect([...files].filter(([, text]) => text.includes("c0ffee")).map(([name]) => name)).toEqual(["manifest.yaml"]);
});

test.each(["link", "none"] as const)("with source: %s, no source is written", async (source) => {
  const folder = await written(atlasOf(SHOP, { source }));
  expect([...textsUnder(folder).keys()].filter((name) => name.startsWith("source/"))).toEqual([]);
  expect(readBundle(folder).source("src/main.ts")).toBeUndefined();
});

test("names that would collide or be too long for a file system still work", async () => {
  const paths = [`${"[".repeat(200)}1.ts`, `${"[".repeat(200)}2.ts`, "a.ts", "a.ts.jsonl/b.ts", "a.ts.md/b.ts"];
  const bundle = readBundle(await written(atlasOf(paths.join("\n"))));
  expect(paths.map((path) => bundle.module(path).file.path)).toEqual(paths);
});

test("text from the repository stays text in the Markdown", async () => {
  const text = "<img src=x> [a](javascript:b) ![c](d) https://example.com | `<b>` **e**\n```\n---\n# <script>";
  const path = "<i>|[a](b)`\n---\n*x*.ts";
  const builder = new GraphBuilder();
  builder.file(path).doc = text;
  Object.assign(builder.symbol(path, '"><u>'), { doc: `${text}\n\n${text}`, signature: text });
  builder.import(path, "b.ts");
  builder.import("b.ts", path);
  const graph = { ...builder.finish(), warnings: [{ file: path, message: text }] };
  const pages = renderedPages(
    await written(atlasOf(graph, { components: [{ name: text, paths: ["b.ts"], description: text }] })),
  );
  expect([...pages.values()].join()).not.toMatch(/<(img|script|b|i|u|hr)\b|<strong>e|<em>x/);
  expect(brokenLinks(pages)).toEqual([]);
});

test("a record that breaks the schema is never written", async () => {
  const folder = await written(atlasOf(SHOP));
  const before = textsUnder(folder);
  const graph = sketch(SHOP);
  for (const edge of graph.edges) edge.line = 0;
  await expect(writeBundle(atlasOf(graph), folder)).rejects.toThrow("does not fit the bundle's schema");
  expect(textsUnder(folder)).toEqual(before);
});

test("a missing, newer or torn manifest is the user's error", async () => {
  const folder = await written(atlasOf(SHOP));
  const file = join(folder, "manifest.yaml");
  const text = readFileSync(file, "utf8");
  for (let length = 0; length < text.trimEnd().length; length++) {
    writeFileSync(file, text.slice(0, length));
    expect(() => readBundle(folder)).toThrow(UserError);
  }
  writeFileSync(file, text.replace(/format: \d+/, "format: 99"));
  expect(() => readBundle(folder)).toThrow("the bundle has format 99");
  rmSync(file);
  expect(() => readBundle(folder)).toThrow("manifest.yaml: this part of the bundle is missing");
});

test("a module that has lost a line is an error when it is read", async () => {
  const folder = await written(atlasOf(SHOP));
  const file = join(folder, "state/modules/src/main.ts.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").replace(/[^\n]*\n$/, ""));
  const bundle = readBundle(folder);
  expect(bundle.module("src/cart.ts").symbols).toHaveLength(1);
  expect(() => bundle.module("src/main.ts")).toThrow("lines are missing");
});

const readBack = (folder, paths) => paths.map((path) => readBundle(folder).module(path).file.path);

test("modules that differ only by case stay apart where the file system merges them", async () => {
  const paths = ["src/Cart.ts", "src/cart.ts", "SRC/CART.ts"];
  const folder = await written(atlasOf(paths.join("\n")));
  const [kept, ...lost] = paths.map((path) => join(folder, LAYOUT.module(path)));
  for (const file of lost) copyFileSync(kept, file);
  expect(readBack(folder, paths)).toEqual(paths);
});

test("no file has a name that Windows reserves", async () => {
  const paths = ["aux.ts", "src/CON/a.ts", "com1.test.ts", "etc./b.ts", "console.ts"];
  const folder = await written(atlasOf(paths.join("\n")));
  expect([...textsUnder(folder).keys()].filter((name) => name.startsWith("code/"))).toEqual([
    "code/console.ts.md",
    "code/etc~2E/b.ts.md",
    "code/src/~43ON/a.ts.md",
    "code/~61ux.ts.md",
    "code/~63om1.test.ts.md",
  ]);
  expect(readBack(folder, paths)).toEqual(paths);
});

test("an earlier bundle, which kept such names, still opens", async () => {
  const folder = await written(atlasOf("aux.ts"));
  renameSync(join(folder, LAYOUT.module("aux.ts")), join(folder, "state/modules/aux.ts.jsonl"));
  expect(readBack(folder, ["aux.ts"])).toEqual(["aux.ts"]);
});

test("a bundle whose index for agents is cut short is an error, and not a shorter index", async () => {
  const dir = write({ "cart.py": "def total(): ...\n" });
  const { contentDir } = await analyze({ dir, out: scratch(), cache: false, jobs: 1 });
  truncateSync(join(contentDir, "index.txt"), 3);
  expect(() => readBundle(contentDir)).toThrow(/index.txt.*ends too soon/);
});

test("a name that is too long for a file system once it is escaped gets a short route of its own", () => {
  const [first, second] = [1, 2].map((n) => slugOf(`src/${"[".repeat(90)}${n}.ts`));
  expect(first).toMatch(/^src\/(~5B){16}~~\w{1,7}$/);
  expect(second).not.toBe(first);
  expect(slugOf("[".repeat(85))).toBe("~5B".repeat(85));
});
