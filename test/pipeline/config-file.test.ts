import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { analyze, openSession } from "../../src/index.ts";
import { commitAll, graphAt, graphOf, scratch, write } from "../support/repository.ts";

const sourceModeAt = async (dir, options = {}) =>
  (await analyze({ dir, out: scratch(), cache: false, jobs: 1, ...options })).atlas.manifest.source;

test.each([
  [".gitignore", "archatlas.yml", {}],
  [".git/info/exclude", "archatlas.yml", {}],
  [".gitignore", "local.yml", { config: "local.yml" }],
])("a config that %s hides counts in a working tree: %s", async (rules, name, options) => {
  const dir = write({ "a.py": "" });
  commitAll(dir);
  write({ [rules]: name, [name]: "source: none" }, dir);
  expect(await sourceModeAt(dir, options)).toBe("none");
});

test("an atlas of a commit says that a config which was never committed does not count", async () => {
  const dir = write({ "a.py": "", ".gitignore": "archatlas.yml", "archatlas.yml": "source: none" });
  const { atlas } = await analyze({ dir, commit: commitAll(dir), out: scratch(), cache: false, jobs: 1 });
  expect(atlas.reports.validation.warnings).toMatchObject([
    { file: "archatlas.yml", message: expect.stringContaining("Commit it") },
  ]);
});

test("a session notices an edit to an ignored config", async () => {
  const dir = write({
    ".gitignore": "archatlas.yml",
    "archatlas.yml": "exclude: b.py",
    "a.py": "",
    "b.py": "def hidden(): ...",
  });
  // Files are only trusted by their times once they are a few seconds old.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  const session = openSession({ dir, cache: false, jobs: 1 });
  await expect(session.ask("callers", { target: "hidden" })).rejects.toThrow("no symbol or module");
  write({ "archatlas.yml": "" }, dir);
  expect((await session.ask("callers", { target: "hidden" })).text).toContain("b.py");
});

test.each([".archatlas.yml", "Archatlas.yml", "archatlas.config.yaml", ".github/archatlas.yml", "archatlas.yml.txt"])(
  "%s is said not to be the config",
  async (name) => {
    const { warnings } = await graphOf({ "a.py": "", [name]: "source: none", ".github/workflows/archatlas.yml": "" });
    expect(warnings).toEqual([{ file: name, message: expect.stringContaining("Name it archatlas.yml") }]);
  },
);

test("archatlas.yaml is read, and is named when archatlas.yml wins over it", async () => {
  const dir = write({ "a.py": "", "archatlas.yaml": "source: none" });
  expect(await sourceModeAt(dir)).toBe("none");
  expect((await graphAt(dir)).warnings).toEqual([]);
  write({ "archatlas.yml": "" }, dir);
  expect((await graphAt(dir)).warnings).toMatchObject([{ file: "archatlas.yaml" }]);
});

test("a config that links outside the folder stops the run, whether or not git ignores it", async () => {
  const dir = write({ "shared.yml": "source: none", "app/a.py": "", "app/archatlas.yml -> ../shared.yml": "" });
  await expect(graphAt(join(dir, "app"))).rejects.toThrow("archatlas.yml: it links to no file");
  write({ "app/.gitignore": "archatlas.yml" }, dir);
  await expect(graphAt(join(dir, "app"))).rejects.toThrow("archatlas.yml: it cannot be read");
});

test("a reviews file that git ignores is said not to count", async () => {
  const { warnings } = await graphOf({ "a.py": "", ".gitignore": "*.jsonl", "archatlas.reviews.jsonl": "" });
  expect(warnings).toMatchObject([{ file: "archatlas.reviews.jsonl" }]);
});
