import { by } from "../../model/collections.ts";

function qualify(key: string, known: ReadonlySet<string>): string {
  const around: string[] = [];
  for (const path of key.split(" ")) {
    const [first = "", ...rest] = path.split("::");
    // `class B` is made in the innermost class, but the `A` of `class A::B` is looked up.
    const home = rest.length === 0 ? around[0] : around.find((outer) => first && known.has(`${outer}::${first}`));
    around.unshift([home, first, ...rest].filter(Boolean).join("::"));
  }
  return around[0] as string;
}

/** The full name of each class, given the paths written around it: `Shop Cart::Item` may be `Shop::Cart::Item`. */
export function qualifiedNames(keys: string[]): Map<string, string> {
  const known = new Set<string>();
  // The fewer lookups a path needs, the sooner its name is known.
  for (const key of keys.toSorted(by((each) => each.split("::").length))) known.add(qualify(key, known));
  return new Map(keys.map((key) => [key, qualify(key, known)]));
}
