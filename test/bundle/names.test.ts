import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LAYOUT } from "../../src/bundle/layout.ts";
import { readBundle } from "../../src/bundle/read.ts";
import { writeBundle } from "../../src/bundle/write.ts";
import { atlasOf } from "../support/sketch.ts";
import { filesUnder, scratchFolder } from "./scratch.ts";

async function written(paths) {
  const folder = join(scratchFolder(), "content");
  await writeBundle(atlasOf(paths.join("\n")), folder);
  return folder;
}

const readBack = (folder, paths) => paths.map((path) => readBundle(folder).module(path).file.path);

test("modules that differ only by case stay apart where the file system merges them", async () => {
  const paths = ["src/Cart.ts", "src/cart.ts", "SRC/CART.ts"];
  const folder = await written(paths);
  const [kept, ...lost] = paths.map((path) => join(folder, LAYOUT.module(path)));
  for (const file of lost) copyFileSync(kept, file);
  expect(readBack(folder, paths)).toEqual(paths);
});

test("no file has a name that Windows reserves", async () => {
  const paths = ["aux.ts", "src/CON/a.ts", "com1.test.ts", "etc./b.ts", "console.ts"];
  const folder = await written(paths);
  expect([...filesUnder(folder).keys()].filter((name) => name.startsWith("code/"))).toEqual([
    "code/console.ts.md",
    "code/etc~2E/b.ts.md",
    "code/src/~43ON/a.ts.md",
    "code/~61ux.ts.md",
    "code/~63om1.test.ts.md",
  ]);
  expect(readBack(folder, paths)).toEqual(paths);
});

test("an earlier bundle, which kept such names, still opens", async () => {
  const folder = await written(["aux.ts"]);
  renameSync(join(folder, LAYOUT.module("aux.ts")), join(folder, "state/modules/aux.ts.jsonl"));
  expect(readBack(folder, ["aux.ts"])).toEqual(["aux.ts"]);
});
