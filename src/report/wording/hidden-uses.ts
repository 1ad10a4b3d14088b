import type { HiddenUse } from "../../analysis/schema.ts";
import { listOf, plural } from "../../analysis/wording.ts";
import { unique } from "../../model/collections.ts";

const NOUNS: Record<HiddenUse["how"], [noun: string, rest: string]> = {
  call: ["unresolved call", ""],
  import: ["unresolved import", ""],
  read: ["line", " with an unbound member"],
  unread: ["line", " of code that was not fully read"],
  template: ["unbound name", " in templates"],
};

/** `3 unresolved calls`. */
export const countOfHidden = ({ how, count }: HiddenUse): string => plural(count, NOUNS[how][0]) + NOUNS[how][1];

/** `a.py:3, b.py:9 and 2 more`. */
export function placesOfHidden({ count, places }: HiddenUse): string {
  const named = unique(places.map(({ file, line }) => `${file}:${line}`));
  return listOf(count > places.length ? [...named, `${count - places.length} more`] : named);
}
