import { defineCollection } from "astro:content";
import { existsSync } from "node:fs";
import { glob } from "astro/loaders";
import { z } from "astro/zod";
import { readBundle } from "../bundle/read.ts";
import type { Atlas } from "../model/atlas.ts";
import { memoize } from "../model/collections.ts";
import { foldersOf } from "./data/folders.ts";
import { bundleDir } from "./data/location.ts";

// Astro keeps every entry in memory, so these hold only what lists show. A page reads its full record as it renders.

const open = memoize(readBundle);

/** Types are generated from this file too, in a checkout that has no bundle yet. */
function fromBundle<Entry extends { id: string }>(entriesOf: (atlas: Atlas) => Entry[]): () => Entry[] {
  return () => (existsSync(bundleDir) ? entriesOf(open(bundleDir)) : []);
}

const modules = defineCollection({
  loader: fromBundle((atlas) =>
    atlas.modules.map((path) => {
      const { file, summary, symbols } = atlas.module(path);
      return { id: path, summary, test: file.test, lines: file.lines, symbols: symbols.length };
    }),
  ),
  schema: z.object({ summary: z.string(), test: z.boolean(), lines: z.number(), symbols: z.number() }),
});

const components = defineCollection({
  loader: fromBundle((atlas) => atlas.components.map(({ id }, index) => ({ id: String(index), component: id }))),
  schema: z.object({ component: z.string() }),
});

const folders = defineCollection({
  loader: fromBundle((atlas) => [...foldersOf(atlas.modules).keys()].map((path) => ({ id: `/${path}`, path }))),
  schema: z.object({ path: z.string() }),
});

const guide = defineCollection({
  loader: glob({ pattern: "*.md", base: "content/guide" }),
  schema: z.object({ title: z.string(), summary: z.string() }),
});

/** A file for each language family, with a note for each idiom that its adapter marks. `typed` ones need types. */
const idioms = defineCollection({
  loader: glob({ pattern: "*.yml", base: "content/idioms" }),
  schema: z.record(z.string(), z.object({ title: z.string(), note: z.string(), typed: z.boolean().optional() })),
});

export const collections = { modules, components, folders, guide, idioms };
