import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ask, openSession } from "../../src/index.ts";
import { scratch, write } from "../support/repository.ts";

/** A repository whose files are old enough for their times to be trusted. `analyses` counts the slow way. */
function settled() {
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
  onTestFinished(() => now.mockRestore());
  const state = { analyses: 0, now };
  const options = {
    dir: write({ "a.py": "def one(): ...\n", "b.py": "from a import *\ndef use(): one()\n" }),
    cache: scratch(),
    jobs: 1,
    onProgress: ({ stage }) => {
      if (stage === "reading") state.analyses++;
    },
  };
  return { options, state };
}

const namesIn = ({ json }) => json.files.flatMap(({ symbols }) => symbols.map(({ id }) => id));

test("an unchanged tree is not analysed again, and gives the same answers", async () => {
  const { options, state } = settled();
  const first = await ask("scope", { target: "one" }, options);
  expect(await ask("scope", { target: "one" }, options)).toEqual(first);
  expect((await ask("expand", { targets: ["one"] }, options)).text).toContain("def one");
  expect(state.analyses).toBe(1);
  expect(readdirSync(options.dir)).toEqual(["a.py", "b.py"]);
});

test.each(["held", "fresh"])("a %s session sees every kind of edit", async (kind) => {
  const { options } = settled();
  const held = openSession(options);
  const names = async () => namesIn(await (kind === "held" ? held : openSession(options)).ask("index", {}));
  const file = join(options.dir, "a.py");
  expect(await names()).toEqual(["a.py#one", "b.py#use"]);

  const { atime, mtime } = statSync(file);
  writeFileSync(file, "def two(): ...\n");
  utimesSync(file, atime, mtime);
  expect(await names()).toEqual(["a.py#two", "b.py#use"]);
  renameSync(file, join(options.dir, "c.py"));
  expect(await names()).toEqual(["b.py#use", "c.py#two"]);
  write({ "archatlas.yml": "exclude: [b.py]\n" }, options.dir);
  expect(await names()).toEqual(["c.py#two"]);
  write({ "archatlas.yml": "exclude: [" }, options.dir);
  await expect(names()).rejects.toThrow("archatlas.yml");
  rmSync(join(options.dir, "archatlas.yml"));
  expect(await names()).toEqual(["b.py#use", "c.py#two"]);
});

test("the times of a file that has only just changed are not trusted", async () => {
  const { options, state } = settled();
  state.now.mockReturnValue(statSync(join(options.dir, "b.py")).ctimeMs + 500);
  const session = openSession(options);
  await session.ask("index", {});
  await session.ask("index", {});
  expect(state.analyses).toBe(2);
});

test("a part of the cache that is damaged is only a miss", async () => {
  const { options, state } = settled();
  const first = await ask("callers", { target: "one" }, options);
  const files = readdirSync(options.cache, { recursive: true }).map((name) => join(options.cache, name));
  for (const file of files)
    if (statSync(file).isFile() && readFileSync(file, "utf8").includes('"certainty"')) writeFileSync(file, "torn");
  expect(await ask("callers", { target: "one" }, options)).toEqual(first);
  expect(state.analyses).toBe(2);
});

test("wrong input is refused before any analysis", async () => {
  const { options, state } = settled();
  await expect(ask("impact", { target: "one", depth: 0 }, options)).rejects.toThrow(/impact cannot take that \(depth/);
  expect(state.analyses).toBe(0);
});
