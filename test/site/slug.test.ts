import { expect, test } from "vitest";
import { slugOf } from "../../src/model/ids.ts";

test("a name that is too long for a file system once it is escaped gets a short route of its own", () => {
  const [first, second] = [1, 2].map((n) => slugOf(`src/${"[".repeat(90)}${n}.ts`));
  expect(first).toMatch(/^src\/(~5B){16}~~\w{1,7}$/);
  expect(second).not.toBe(first);
  expect(slugOf("[".repeat(85))).toBe("~5B".repeat(85));
});
