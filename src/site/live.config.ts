import { defineLiveCollection } from "astro:content";
import { readOwnModuleHead } from "../bundle/read.ts";
import { once } from "../model/collections.ts";
import { foldersOf } from "./data/folders.ts";
import { bundleDir, openBundle } from "./data/location.ts";

// These load as pages render, and so the site's code can be bundled while the analysis still runs.
// An entry holds only what lists show. A page reads its full record as it renders.

function collectionOf<Data extends Record<string, unknown>>(load: () => { id: string; data: Data }[]) {
  const entries = once(load);
  return defineLiveCollection({
    loader: {
      name: "bundle",
      loadCollection: async () => ({ entries: entries() }),
      loadEntry: async ({ filter }: { filter: { id: string } }) => entries().find(({ id }) => id === filter.id),
    },
  });
}

const modules = collectionOf(() =>
  openBundle().modules.map((path) => {
    const { file, summary, symbols, components } = readOwnModuleHead(bundleDir, path);
    return { id: path, data: { summary, test: file.test, lines: file.lines, symbols, components } };
  }),
);

const components = collectionOf(() => openBundle().components.map(({ id }) => ({ id, data: {} })));

const folders = collectionOf(() =>
  [...foldersOf(openBundle().modules)].map(([id, folder]) => ({ id, data: { ...folder } })),
);

export const collections = { modules, components, folders };
