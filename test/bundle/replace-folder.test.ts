import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, test, vi } from "vitest";
import { replaceFolder } from "../../src/bundle/replace-folder.ts";
import { UserError } from "../../src/model/errors.ts";
import { OUTPUT_MARKER } from "../../src/model/file-names.ts";
import { scratch } from "../support/repository.ts";

const fillWith =
  (...names: string[]) =>
  async (staging: string): Promise<string> => {
    for (const name of names) await writeFile(join(staging, name), name);
    return staging;
  };

test("the new folder replaces all of the old, and is marked from the start", async () => {
  const target = join(scratch(), "deep", "out");
  await replaceFolder(target, fillWith("old"));
  const marked = await replaceFolder(target, async (staging) => existsSync(join(staging, OUTPUT_MARKER)));
  expect([marked, readdirSync(target), readdirSync(join(target, ".."))]).toEqual([true, [OUTPUT_MARKER], ["out"]]);
});

test("a failure midway leaves the last output whole, and nothing beside it", async () => {
  const target = join(scratch(), "out");
  await replaceFolder(target, fillWith("good"));
  const failing = replaceFolder(target, async (staging) => {
    await fillWith("half")(staging);
    throw Object.assign(new Error("write failed"), { code: "ENOSPC" });
  });
  await expect(failing).rejects.toThrow("the disk is full");
  expect([readdirSync(target), readdirSync(join(target, ".."))]).toEqual([[OUTPUT_MARKER, "good"], ["out"]]);
});

test("someone else's folder or file is refused before any work", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "notes.txt"), "mine");
  const fill = vi.fn(fillWith());
  await expect(replaceFolder(folder, fill)).rejects.toThrow(UserError);
  await expect(replaceFolder(join(folder, "notes.txt"), fill)).rejects.toThrow(UserError);
  expect(fill).not.toHaveBeenCalled();
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
});

test("of several runs at once, one wins whole", async () => {
  const target = join(scratch(), "out");
  await Promise.all(["a", "b", "c", "d"].map((run) => replaceFolder(target, fillWith(`${run}1`, `${run}2`))));
  expect(readdirSync(target).slice(1).join()).toMatch(/^(.)1,\1[2]$/);
  expect(readdirSync(join(target, ".."))).toEqual(["out"]);
});

test("what a killed run left behind is removed", async () => {
  const target = join(scratch(), "out");
  const staging = await replaceFolder(target, fillWith());
  const endedPid = spawnSync(process.execPath, ["--version"]).pid;
  mkdirSync(staging.replace(`-${process.pid}-`, `-${endedPid}-`));
  await replaceFolder(target, fillWith());
  expect(readdirSync(join(target, ".."))).toEqual(["out"]);
});

test("another output's leftovers go too, but never those of a run that may be alive", async () => {
  const parent = scratch();
  const staging = basename(await replaceFolder(join(parent, "site"), fillWith()));
  const ownedBy = (pid: number) => staging.replace(`-${process.pid}-`, `-${pid}-`);
  const elsewhere = (machine: string) => staging.replace(/-[0-9a-f]{8}-/, `-${machine}-`);
  const [alive, ended] = [ownedBy(process.ppid), ownedBy(spawnSync(process.execPath, ["--version"]).pid)];
  const [recent, old, foreign] = [elsewhere("00000000"), elsewhere("11111111"), ".site.archatlas-notes"];
  for (const name of [alive, ended, recent, old, foreign]) mkdirSync(join(parent, name));
  for (const name of [alive, old, foreign]) utimesSync(join(parent, name), 0, 0);
  await replaceFolder(join(parent, "content"), fillWith());
  expect(readdirSync(parent).sort()).toEqual([alive, recent, foreign, "content", "site"].sort());
});

test("a link to the output stays a link", async () => {
  const root = scratch();
  mkdirSync(join(root, "real"));
  symlinkSync(join(root, "real"), join(root, "link"), "junction");
  await replaceFolder(join(root, "link"), fillWith("new"));
  expect([lstatSync(join(root, "link")).isSymbolicLink(), existsSync(join(root, "real", "new"))]).toEqual([true, true]);
});
