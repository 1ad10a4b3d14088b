import { defineCollection } from "astro:content";
import { glob } from "astro/loaders";
import { z } from "astro/zod";

// The written collections. Those over the bundle are in live.config.ts.

const guide = defineCollection({
  loader: glob({ pattern: "*.md", base: "content/guide" }),
  schema: z.object({ title: z.string(), summary: z.string() }),
});

/** A note for each idiom that an adapter marks, by the folder of its family or dialect. `typed` ones need types. */
const idioms = defineCollection({
  loader: glob({
    pattern: "**/idioms.yml",
    base: "src/languages",
    generateId: ({ entry }) => entry.split("/").at(-2) ?? entry,
  }),
  schema: z.record(z.string(), z.object({ title: z.string(), note: z.string(), typed: z.boolean().optional() })),
});

export const collections = { guide, idioms };
