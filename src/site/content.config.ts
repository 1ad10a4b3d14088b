import { defineCollection } from "astro:content";
import { glob } from "astro/loaders";
import { z } from "astro/zod";

// The written collections. Those over the bundle are in live.config.ts.

const guide = defineCollection({
  loader: glob({ pattern: "*.md", base: "content/guide" }),
  schema: z.object({ title: z.string(), summary: z.string() }),
});

/** A file for each language family, with a note for each idiom that its adapter marks. `typed` ones need types. */
const idioms = defineCollection({
  loader: glob({ pattern: "*.yml", base: "content/idioms" }),
  schema: z.record(z.string(), z.object({ title: z.string(), note: z.string(), typed: z.boolean().optional() })),
});

export const collections = { guide, idioms };
