import { expect, test } from "vitest";
import { graphOf } from "./repository.ts";

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
export const lines = (count, make) => `${times(count, make).join("\n")}\n`;

/** Each case is a limit, a size within it, a size past it, and a function that makes a repository of a size. */
export function testLimits(list: "warnings" | "approximations", cases) {
  test.each(cases)(`the limit of %s is among the ${list}, once`, async (limit, within, past, make) => {
    const told = async (size) =>
      (await graphOf(make(size)))[list].filter(({ message }) => message.includes(`limit of ${limit} was`));
    expect(await told(within)).toEqual([]);
    expect(await told(past)).toHaveLength(1);
  });
}
