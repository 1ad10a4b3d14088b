import { expect, test } from "vitest";
import { progressLog } from "../../src/report/progress.ts";

function linesAt(seconds) {
  const lines = [];
  let clock = 0;
  const log = progressLog(
    (line) => lines.push(line),
    () => clock,
  );
  for (const each of seconds) {
    clock = 5000 + each * 1000;
    log({ stage: "parsing", message: `Step ${each}` });
  }
  return lines;
}

test("a short run logs no progress", () => {
  expect(linesAt([0, 3, 9])).toEqual([]);
});

test("a long run logs a line every ten seconds", () => {
  expect(linesAt([0, 9, 11, 12, 20, 21, 60])).toEqual(["Step 11… (11 s)", "Step 21… (21 s)", "Step 60… (60 s)"]);
});
