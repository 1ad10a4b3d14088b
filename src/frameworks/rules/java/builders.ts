import type { Site } from "../../../model/linked.ts";
import { chainOf } from "../../picks.ts";

/** The calls of some names on the same builder as this one, also in other statements of its method. */
export function callsOnBuilder(site: Site, names: RegExp): Site[] {
  const start = chainOf(site).at(-1)?.key;
  return site.owner?.sites.filter((other) => names.test(other.name) && chainOf(other).at(-1)?.key === start) ?? [];
}
