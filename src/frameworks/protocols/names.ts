import type { NameTest } from "../../model/linked.ts";

/** Each language's generator spells a name in its own way, and all of them come to this: `GetCart`, `get_cart`. */
export const looseName = (name: string): string => name.replaceAll("_", "").toLowerCase();

export const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

export const upperFirst = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const namesLike = (pattern: RegExp): NameTest => ({ has: (name) => pattern.test(name) });

/** A comment's first sentence, on one line. */
export const firstSentence = (comment: string | null | undefined): string | undefined =>
  /^.*?(?:\.(?= )|$)/.exec(
    (comment ?? "")
      .trim()
      .split(/\n\s*\n/)[0]
      ?.replace(/\s+/g, " ") ?? "",
  )?.[0] || undefined;
