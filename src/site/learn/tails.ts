import { indexStems } from "../../model/conventions.generated.ts";
import { stemOf } from "../../model/paths.ts";

/** The shortest end of a path that tells it from the others. */
export function tailAmong(path: string, others: string[]): string {
  const segments = path.split("/");
  const rivals = others.filter((other) => other !== path);
  // The name of an index file says nothing without its folder.
  for (let length = indexStems.includes(stemOf(path)) ? 2 : 1; length < segments.length; length++) {
    const tail = segments.slice(-length).join("/");
    if (!rivals.some((rival) => `/${rival}`.endsWith(`/${tail}`))) return tail;
  }
  return path;
}
