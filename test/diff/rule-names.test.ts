import { expect, test } from "vitest";
import { PathSelector } from "../../src/diff/rules/selection.ts";

test("a declared component's name does not select another component's part of that name", () => {
  const names = { "src/config/a.ts": ["config"], "src/web/config/b.ts": ["web", "config"] };
  const components = { namesOf: (path) => names[path], topOf: (path) => names[path][0] };
  const selected = (declared) =>
    Object.keys(names).filter(new PathSelector(Object.keys(names), components, declared).select(["config"]));
  expect(selected(["config", "web"])).toEqual(["src/config/a.ts"]);
  expect(selected([])).toEqual(Object.keys(names));
});
