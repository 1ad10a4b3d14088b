import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Checkout } from "../../action/checkout.ts";
import { CHURN_DAYS } from "../../src/pipeline/history.ts";
import { changeLogAt } from "../../src/snapshot/churn.ts";
import { commitOnDay, git, scratch } from "../support/repository.ts";

test("a shallow checkout gains the year's history, both sides of a merge included", async () => {
  const origin = scratch();
  for (const day of [0, 1, 2, 3]) commitOnDay(origin, day, { "old.py": `a = ${day}\n` });
  git(origin, "switch", "-q", "-c", "side");
  for (const day of [400, 401, 402]) commitOnDay(origin, day, { "side.py": `a = ${day}\n` });
  git(origin, "switch", "-q", "-");
  git(origin, "merge", "-q", "--no-ff", "--no-commit", "side");
  commitOnDay(origin, 403, {});
  const head = commitOnDay(origin, 500, { "new.py": "" });

  const clone = join(scratch(), "clone");
  git(origin, "clone", "-q", "--depth=1", pathToFileURL(origin).href, clone);
  expect(changeLogAt(clone, head, CHURN_DAYS)).toHaveProperty("missing");
  await new Checkout(clone, "http://localhost", "").fetchHistory("HEAD", CHURN_DAYS);
  const changed = changeLogAt(clone, head, CHURN_DAYS).commits.flatMap(({ files }) => files);
  expect(changed.sort()).toEqual(["new.py", "side.py", "side.py", "side.py"]);
});
