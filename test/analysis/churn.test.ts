import { renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { churnOf } from "../../src/analysis/history/commits.ts";
import { analyzeGraph } from "../../src/pipeline/graph.ts";
import { changeLogOf } from "../../src/pipeline/history.ts";
import { commitOnDay, git, scratch, write } from "../support/repository.ts";

const historyAt = async (dir, options = {}) => {
  const analysis = await analyzeGraph({ dir, cache: false, jobs: 1, ...options });
  return churnOf(analysis.graph, changeLogOf(analysis));
};
const countsAt = async (dir, options = {}) =>
  Object.fromEntries((await historyAt(dir, options)).churn.map(({ file, commits }) => [file, commits]));

const ODD = 'app/R "é" *\t.py';

function project() {
  const dir = scratch();
  const commits = [
    commitOnDay(dir, 0, { "app/old.py": "a = 1\n", "app/hot.py": "b = 1\n", "notes.txt": "" }),
    commitOnDay(dir, 10, { "app/hot.py": "b = 2\n" }),
    commitOnDay(dir, 200, { "app/hot.py": "b = 3\n", [ODD]: "c = 1\n", "notes.txt": "more" }),
    commitOnDay(dir, 500, { "app/hot.py": "b = 4\n", "tool.py": "d = 1\n" }),
  ];
  return { dir, commits };
}

test("counts each module's commits in the year that ends at the analysed commit", async () => {
  const { dir, commits } = project();
  expect(await countsAt(dir)).toEqual({ "app/hot.py": 2, [ODD]: 1, "tool.py": 1 });
  expect(await countsAt(dir, { commit: commits[1] })).toEqual({ "app/hot.py": 2, "app/old.py": 1 });
  expect(await countsAt(join(dir, "app"))).toEqual({ "hot.py": 2, [ODD.slice(4)]: 1 });
});

test("a renamed file keeps its commits, and a merge adds none", async () => {
  const { dir } = project();
  git(dir, "switch", "-q", "-c", "side");
  renameSync(join(dir, "app/hot.py"), join(dir, "app/warm.py"));
  commitOnDay(dir, 501, {});
  git(dir, "switch", "-q", "-");
  git(dir, "merge", "-q", "--no-ff", "--no-commit", "side");
  commitOnDay(dir, 502, {});
  expect(await countsAt(dir)).toEqual({ "app/warm.py": 3, [ODD]: 1, "tool.py": 1 });
});

test("a shallow clone is counted only when it holds the whole window", async () => {
  const { dir } = project();
  const clone = (depth) => {
    const folder = scratch();
    git(folder, "clone", "-q", `--depth=${depth}`, pathToFileURL(dir).href, ".");
    return folder;
  };
  expect(await historyAt(clone(2))).toEqual({ days: 365, missing: expect.stringContaining("shallow") });
  expect(await historyAt(clone(3))).toEqual(await historyAt(dir));
});

test("a folder with no history says so", async () => {
  expect(await historyAt(write({ "a.py": "" }))).toEqual({ days: 365, missing: "The folder has no git history." });
});
