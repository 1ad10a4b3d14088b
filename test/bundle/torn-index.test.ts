import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, readBundle } from "../../src/index.ts";
import { scratch, write } from "../support/repository.ts";

test("a bundle whose index for agents is cut short is an error, and not a shorter index", async () => {
  const dir = write({ "cart.py": "def total(): ...\n" });
  const { contentDir } = await analyze({ dir, out: scratch(), cache: false, jobs: 1 });
  truncateSync(join(contentDir, "index.txt"), 3);
  expect(() => readBundle(contentDir)).toThrow(/index.txt.*ends too soon/);
});
