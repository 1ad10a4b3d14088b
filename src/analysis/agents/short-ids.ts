import { hash as digestOf } from "node:crypto";
import { groupBy, memoize } from "../../model/collections.ts";

const LONGEST_STEM = 12;
const SHORTEST_SUFFIX = 2;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";

/** `refund` gives `RFND`: a name without its later vowels. An operator has no letters to keep. */
export function stemOfName(name: string): string {
  const stem = name
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/(?!^)[AEIOU]/g, "");
  return stem.length > LONGEST_STEM ? [...stem].slice(0, LONGEST_STEM).join("") : stem || "OP";
}

function hashOf(id: string): string {
  const bytes = digestOf("sha256", id, "buffer");
  for (let at = 0; at < bytes.length; at++) bytes[at] = DIGITS.charCodeAt((bytes[at] as number) % DIGITS.length);
  return bytes.toString("latin1");
}

function sharedLength(hash: string, other = ""): number {
  let length = 0;
  while (length < hash.length && hash[length] === other[length]) length++;
  return length;
}

export interface NamedId {
  id: string;
  name: string;
}

/**
 * Ids such as `RFND.k3`. The suffix is the shortest start of the hash of the full id that nothing else with that stem
 * shares. So a new symbol lengthens at most one other id, and no id ever passes to something else that already existed.
 */
export class ShortIds {
  private readonly stemOf = memoize(stemOfName);
  private readonly byStem: Map<string, NamedId[]>;

  constructor(named: NamedId[]) {
    this.byStem = groupBy(named, ({ name }) => this.stemOf(name));
  }

  /** Hashed stem by stem, since most questions show only a few symbols. */
  private readonly suffixesOf = memoize((stem: string): Map<string, string> => {
    const idOf = new Map((this.byStem.get(stem) ?? []).map(({ id }) => [hashOf(id), id]));
    const hashes = [...idOf.keys()].sort();
    return new Map(
      hashes.map((hash, at) => {
        const shared = Math.max(sharedLength(hash, hashes[at - 1]), sharedLength(hash, hashes[at + 1]));
        return [idOf.get(hash) as string, hash.slice(0, Math.max(SHORTEST_SUFFIX, shared + 1))];
      }),
    );
  });

  of({ id, name }: NamedId): string {
    const stem = this.stemOf(name);
    return `${stem}.${this.suffixesOf(stem).get(id)}`;
  }

  /** The full ids that a short one can stand for. One that has grown or shrunk since it was read still finds its owner. */
  find(short: string): string[] {
    const [, stem, suffix] = /^([^.]+)\.([0-9a-z]{2,})$/.exec(short) ?? [];
    if (!stem || !suffix) return [];
    return (this.byStem.get(stem) ?? []).map(({ id }) => id).filter((id) => hashOf(id).startsWith(suffix));
  }
}
