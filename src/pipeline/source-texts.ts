import { type FileListing, failureOf } from "../snapshot/listing.ts";
import { decode } from "../snapshot/snapshot.ts";
import type { KnownFile } from "../store/saved-graph.ts";

/** Each read from a commit starts a git process, so after this many all the other files are fetched at once. */
const MOST_SINGLE_READS = 8;

/** Code in a language that no adapter reads is still searched for names. */
const isSource = ({ status, reason }: KnownFile["record"]): boolean =>
  status !== "skipped" || reason === "unsupported-language";

/** The text of each source file, read when it is first asked for. Nothing for any other file. */
export function sourceTexts(
  listing: FileListing,
  files: KnownFile[],
  texts = new Map<string, string>(),
): (path: string) => string | undefined {
  const paths = new Set(files.flatMap(({ record }) => (isSource(record) ? record.path : [])));
  let reads = 0;
  return (path) => {
    if (texts.has(path) || !paths.has(path)) return texts.get(path);
    if (++reads === MOST_SINGLE_READS) listing.prefetch?.([...paths]);
    try {
      texts.set(path, decode(listing.read(path)));
    } catch (error) {
      failureOf(error);
    }
    return texts.get(path);
  };
}
