import { expect, test } from "vitest";
import { whyUnwritable } from "./systems.ts";

test.each([
  [["src/a.ts", "src/b/[id].ts", "../.hidden", "console.py", "##[error].ts"], []],
  [["a:b.ts"], ["win32"]],
  [["a\nb.ts"], ["win32"]],
  [["lib/aux.py"], ["win32"]],
  [["odd /a.ts"], ["win32"]],
  [
    ["Lib/a.py", "lib/b.py"],
    ["darwin", "win32"],
  ],
  [["\u00e9.py", "e\u0301.py"], ["darwin"]],
])("tests that write %j are skipped on %j alone", (paths, platforms) => {
  expect((["darwin", "linux", "win32"] as const).filter((each) => whyUnwritable(paths, each))).toEqual(platforms);
});
