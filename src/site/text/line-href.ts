import { moduleHref } from "../routes.ts";

// This runs in the browser too, so it reads nothing from the bundle.

/** Where lines can be read. */
export interface LineTargets {
  /** The atlas holds the source. */
  embedded: boolean;
  /** An address on the code's host, with `{path}` and `{line}` to fill in. */
  host?: string;
}

export const hostHrefAmong = ({ host }: LineTargets, file: string, line = 1): string | undefined =>
  host?.replace(/\{(path|line)\}/g, (_, name: string) =>
    name === "line" ? String(line) : file.split("/").map(encodeURIComponent).join("/"),
  );

/** A line of a module: in the atlas if it holds the source, else on the host, else nowhere. */
export const lineHrefAmong = (
  targets: LineTargets,
  module: string,
  line?: number,
  from?: string,
): string | undefined =>
  targets.embedded
    ? `${moduleHref(module, from)}#${line ? `L${line}` : "source"}`
    : hostHrefAmong(targets, module, line);
