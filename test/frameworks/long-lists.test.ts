import { expect, test } from "vitest";
import { times } from "../support/limits.ts";
import { graphOf } from "../support/repository.ts";

const TEXTS = times(40, (n) => `"/p${n}"`).join(", ");
const MAP = `{${times(40, (n) => `"k${n}": "http://a.test/p${n}"`).join(", ")}}`;
const SQLITE = "import sqlite3\ndb = sqlite3.connect('a')\n";
const FLASK = "from flask import Flask\napp = Flask(__name__)\ndef view(): ...\n";

const gapsIn = async (source) =>
  (await graphOf({ "a.py": source })).warnings.filter(({ message }) => message.includes("32 items"));

test.each([
  ["keys that are looked up", `def f(d):\n  for key in [${TEXTS}]: d.get(key)`],
  ["keys in a tuple", `def f(d):\n  for key in (${TEXTS}): d.get(key)`],
  ["a query's parameter", `${SQLITE}for n in [${times(40, () => "db")}]: db.execute("DELETE FROM a WHERE b = ?", n)`],
  ["an entry that was kept", `import requests\nURLS = ${MAP}\nrequests.get(URLS["k3"])`],
  [
    "patterns, which are read one by one",
    `from django.urls import include, path\ndef view(): ...\nown = [${times(40, (n) => `path("p${n}", view)`)}]
urlpatterns = [path("", include((own, "shop")))]`,
  ],
])("a long list leaves no gap where no rule needs its end: %s", async (_, source) => {
  expect(await gapsIn(source)).toEqual([]);
});

test.each([
  ["routes made in a loop", `${FLASK}for path in [${TEXTS}]:\n  app.add_url_rule(path, path, view)`],
  ["an entry that was cut", `import requests\nURLS = ${MAP}\nrequests.get(URLS["k39"])`],
  [
    "one value, and another past the cut",
    `import requests\nA = "http://a.test/a"\nfor url in [${times(39, () => "A")}, "http://a.test/b"]: requests.get(url)`,
  ],
])("a long list leaves a gap where a rule needs its end: %s", async (_, source) => {
  expect(await gapsIn(source)).toHaveLength(1);
});

test("many return statements give an approximation, and no warning", async () => {
  const returns = times(40, (n) => `  if x == ${n}: return A\n`).join("");
  const { warnings, approximations } = await graphOf({
    "a.py": `import requests\nA = "http://a.test/a"\ndef url(x):\n${returns}  return "http://a.test/b"\nrequests.get(url(input()))`,
  });
  expect(warnings).toEqual([]);
  expect(JSON.stringify(approximations)).toContain("12 origins of one value");
});
