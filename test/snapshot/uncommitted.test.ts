import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listCommit } from "../../src/snapshot/commit.ts";
import { listFolder } from "../../src/snapshot/folder.ts";
import { differsFromCommit } from "../../src/snapshot/uncommitted.ts";
import { commitAll, git, write } from "../support/repository.ts";

test("a working tree differs from its commit by an edit, a new file or a lost one, and not by line ends or other files", () => {
  const dir = write({ "app/a.py": "a = 1\n", "app/b.py": "b = 1\n", "other.py": "" });
  commitAll(dir);
  const root = join(dir, "app");
  const differs = (listing = listFolder(root)) => differsFromCommit(root, listing, ["a.py", "b.py", "c.py"]);

  write({ "app/a.py": "a = 1\r\n", "app/build.log": "", "other.py": "x = 1\n" }, dir);
  expect(differs()).toBe(false);

  write({ "app/a.py": "a = 2\n" }, dir);
  git(dir, "add", "-A");
  expect([differs(), differs(listCommit(root, "HEAD"))]).toEqual([true, false]);

  write({ "app/a.py": "a = 1\n", "app/c.py": "" }, dir);
  expect(differs()).toBe(true);
  rmSync(join(root, "c.py"));
  expect(differs()).toBe(false);
  rmSync(join(root, "b.py"));
  expect(differs()).toBe(true);
});
