import { globMatcher } from "../model/globs.ts";
import type { SearchableTexts } from "../model/tree.ts";
import { failureOf } from "../snapshot/listing.ts";
import { decodeDocument } from "../snapshot/snapshot.ts";
import type { Analysis } from "./graph.ts";

/** Prose, translations, lock files, data and media. Nothing runs a symbol because one of them names it. */
const INERT = new RegExp(
  `\\.(${[
    "md|rst|txt|adoc|pot?|mo|xliff?|lock|sum|snap|map|csv|tsv|log|patch|diff|css|scss|less",
    "svg|png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|woff2?|[ot]tf|eot|mp[34]|mov|webm|wav|ogg",
    "zip|t?gz|xz|bz2|7z|tar|jar|wasm|so|dll|exe|bin|dat|db|sqlite3?",
  ].join("|")})$|[-.]lock\\.(json|yaml)$|(^|/)(locales?|lang|i18n|translations)/.*\\.(json|ya?ml)$`,
  "i",
);

/** A larger file that is not source is data. */
const LARGEST_OTHER = 1_000_000;

/** Files that are not source are read one at a time and not kept, since only their words are wanted. */
export function searchableTexts({
  listing,
  graph,
  settings,
  textOf,
}: Pick<Analysis, "listing" | "graph" | "settings" | "textOf">): SearchableTexts {
  function* read(modules: Iterable<string>, others: string[]): Iterable<readonly [string, string]> {
    for (const path of modules) yield [path, textOf(path)];
    listing.prefetch?.(others);
    for (const path of others) {
      try {
        const text = decodeDocument(listing.read(path));
        if (!text.includes("\0")) yield [path, text];
      } catch (error) {
        failureOf(error);
      }
    }
  }
  return {
    textOf,
    search() {
      const isExcluded = globMatcher(settings.exclude);
      const modules = new Set(graph.files.flatMap(({ path, status }) => (status === "skipped" ? [] : path)));
      const wanted = [...listing.files].filter((path) => !modules.has(path) && !INERT.test(path)).sort();
      const allowed = wanted.filter((path) => !isExcluded(path));
      const sizes = listing.sizesOf(allowed);
      const others = allowed.filter((_, at) => (sizes[at] ?? 0) <= LARGEST_OTHER);
      const unsearched = wanted.length - others.length + listing.unreadable.size + listing.submodules.length;
      return { texts: read(modules, others), unsearched };
    },
  };
}
