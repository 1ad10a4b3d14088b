import { existsSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { listOf } from "../analysis/wording.ts";
import { CONFIG_NAMES } from "../config/settings.ts";
import { adapterFor } from "../languages/registry.ts";
import { UserError } from "../model/errors.ts";
import { joinPath } from "../model/paths.ts";
import { listFolder } from "../snapshot/folder.ts";
import { assertApart, partRoute } from "../split/folders.ts";
import { MOST_MATRIX_JOBS } from "./workflow.ts";

/** The folders that were named from `dir`, as paths from the repository's root, where `dir` is at `prefix`. */
export function partsOf(written: string[], dir: string, prefix: string): string[] {
  if (written.length > MOST_MATRIX_JOBS)
    throw new UserError({
      cause: `a matrix takes at most ${MOST_MATRIX_JOBS} jobs, and there are ${written.length} folders`,
      fix: "Name fewer, larger folders.",
    });
  const parts = written.map((name) => {
    const path = resolve(dir, name);
    const part = joinPath(prefix, relative(dir, path).replaceAll(sep, "/"));
    // Refuses what the workflow's first run would.
    partRoute(part);
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
      throw new UserError({
        cause: `"${name}" is not a folder`,
        fix: "End a pattern with a slash, as in packages/*/.",
      });
    if (part !== part.trim() || /\\|\$\{\{/.test(part))
      throw new UserError({
        cause: `"${part}" cannot be passed through a workflow`,
        fix: `Rename it: a part's path has no backslash, no "\${{" and no space at either end.`,
      });
    return part;
  });
  assertApart(parts);
  const empty = written.filter((name) => ![...listFolder(resolve(dir, name)).files.keys()].some(adapterFor));
  if (empty.length > 0)
    throw new UserError({
      cause: `there is no source that archatlas reads in ${listOf(empty.map((name) => `"${name}"`))}`,
      fix: "Leave such folders out: their jobs would fail, and hold back the whole site.",
    });
  return parts;
}

export function warningsOnParts(dir: string): string[] {
  const config = CONFIG_NAMES.find((name) => existsSync(join(dir, name)));
  const unread =
    `No part reads ${config}, nor its "source", "exclude" and rules. ` +
    "Copy what should still hold into a config in each part's folder.";
  return [
    "Each part is analysed alone, and files outside them are not seen. A report sees the other parts once the site is on Pages.",
    ...(config ? [unread] : []),
  ];
}
