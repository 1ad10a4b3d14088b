import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Settings } from "../model/settings.ts";
import { MissingBlobs } from "../snapshot/blobs.ts";
import { GitError } from "../snapshot/git.ts";
import type { FileListing } from "../snapshot/listing.ts";
import { readSettings } from "./config-file.ts";

/** A change that mends a broken file must not fail on the base's copy of it. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    // A file that git could not give is not broken, and going on without it would switch its rules off.
    const isBroken = error instanceof UserError && !(error instanceof MissingBlobs || error instanceof GitError);
    if (isBroken) return undefined;
    throw error;
  }
}

/** The base's settings, where it has a config that can be read. */
export function settingsIfAny(listing: FileListing, config: string | undefined): Settings | undefined {
  const settings = unlessBroken(() => readSettings(listing, config));
  return settings && (listing.files.has(settings.file) || listing.links.has(settings.file)) ? settings : undefined;
}

/** Both states are read alike, or a changed setting would look like changed code. */
export function settingsForBothSides(base: Settings | undefined, head: Settings, guarded: boolean): Settings {
  if (!base) return head;
  const include = base.include.length > 0 && head.include.length > 0 ? unique([...head.include, ...base.include]) : [];
  if (!guarded) return { ...head, include: head.include.length > 0 && include.length === 0 ? head.include : include };
  // A guarded change must not hide from the gate by excluding its files or calling them tests.
  const inBoth = (key: "exclude" | "tests"): string[] => head[key].filter((pattern) => base[key].includes(pattern));
  return {
    ...head,
    include,
    exclude: inBoth("exclude"),
    tests: inBoth("tests"),
    maxFileBytes: Math.max(base.maxFileBytes, head.maxFileBytes),
  };
}

export function gateChangeOf(base: Settings, head: Settings): string | undefined {
  const gate = ({
    rules,
    levels,
    components,
    include,
    exclude,
    tests,
    maxFileBytes,
    peers,
    hosts,
  }: Settings): Record<string, unknown> => ({
    rules: rules.map(({ line: _, reason: __, exceptions, ...rule }) => ({
      ...rule,
      exceptions: exceptions?.map(({ from, to }) => [from, to]),
    })),
    levels: [...levels].sort(),
    components: rules.length > 0 ? components.map(({ name, paths }) => [name, paths]) : [],
    include,
    exclude,
    tests,
    max_file_kb: maxFileBytes,
    peers,
    hosts,
  });
  const [before, after] = [gate(base), gate(head)];
  const keys = Object.keys(before).filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return keys.length > 0
    ? `This change edits ${keys.map((key) => `\`${key}\``).join(", ")}. It is judged by the base's settings; the new ones apply once it is merged.`
    : undefined;
}
