import type { Graph } from "../../model/graph.ts";

/** Reads what one file declares. A file whose shape defeats its reader costs only itself. */
export function readOrWarn<T>(file: string, warnings: Graph["warnings"], read: () => T[]): T[] {
  try {
    return read();
  } catch {
    warnings.push({
      file,
      message: "It is nested too deeply or holds itself, so what it declares is missing from the service map.",
    });
    return [];
  }
}
