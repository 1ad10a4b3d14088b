import { expect, test } from "vitest";
import { coChanges } from "../../src/analysis/history/commits.ts";
import { findCoupledPairs } from "../../src/analysis/history/coupling.ts";
import { findHotModules } from "../../src/analysis/history/hot-modules.ts";
import { asker } from "../query/support.ts";
import { commitAll, graphOf, write } from "../support/repository.ts";

const times = (count, ...files) => Array.from({ length: count }, () => ({ files }));
const LONG = "x = 1\n".repeat(300);

test("a hot spot changes often, and is large or central", async () => {
  const users = Array.from({ length: 20 }, (_, at) => [`user${at}.py`, "import hub\n"]);
  const graph = await graphOf({
    ...Object.fromEntries(users),
    "hub.py": "",
    "long.py": LONG,
    "still.py": LONG,
    "small.py": "",
    "test_long.py": LONG,
  });
  const history = [...times(6, "hub.py", "long.py", "small.py", "test_long.py"), ...times(2, "still.py")];
  expect(findHotModules(graph, history)).toMatchObject([
    { file: "hub.py", commits: 6, dependents: 20, central: true, large: false },
    { file: "long.py", commits: 6, lines: 300, central: false, large: true },
  ]);
});

test("a pair is coupled only where no edge, request, bulk commit or busy file explains it", async () => {
  const graph = await graphOf({
    ...Object.fromEntries(
      ["mysql", "sqlite", "used", "busy", "quiet", "swept", "too", "test_a"].map((n) => [`${n}.py`, ""]),
    ),
    "user.py": "import used\n",
    "api.py": 'from flask import Flask\napp = Flask(__name__)\n@app.get("/orders")\ndef orders(): ...\n',
    "web.js": 'export const load = () => fetch("/orders");\n',
  });
  const history = [
    ...times(5, "mysql.py", "sqlite.py", "test_a.py"),
    ...times(1, "sqlite.py"),
    ...times(9, "user.py", "used.py"),
    ...times(9, "api.py", "web.js"),
    ...times(5, "busy.py", "quiet.py"),
    ...times(20, "busy.py"),
    ...times(9, "swept.py", "too.py", ...Array.from({ length: 29 }, (_, at) => `${at}.txt`)),
  ];
  expect(findCoupledPairs(graph, history)).toEqual([
    { files: ["mysql.py", "sqlite.py"], together: 5, commits: [5, 6] },
  ]);
});

test.each([1, 2, 3])("co-changes equal a count over every pair, with seed %i", (seed) => {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const names = [..."abcdefgh"];
  const history = Array.from({ length: 50 }, () => ({ files: names.filter(() => random() < 0.3) }));
  const count = (...wanted) => history.filter(({ files }) => wanted.every((each) => files.includes(each))).length;
  const expected = names
    .flatMap((one) => names.map((file) => ({ file, with: one, together: count(one, file), commits: count(one) })))
    .filter((each) => each.file !== each.with && each.together >= 5);
  expect(expected.length).toBeGreaterThan(0);
  expect(new Set(coChanges(history, () => true))).toEqual(new Set(expected));
});

test("the queries read git, and name authors only if the config asks", async () => {
  const { dir, text, json } = asker({ "a.py": "", "b.py": "" });
  for (const query of ["hotspots", "coupling"])
    expect(await text(query)).toEqual(["Could not see the history. The folder has no git history."]);
  expect(await json("hotspots")).toMatchObject({ hotspots: null, missing: expect.any(String) });

  for (let at = 0; at < 5; at++) commitAll(write({ "a.py": `${LONG}y = ${at}\n`, "b.py": `z = ${at}\n` }, dir));
  expect((await text("coupling"))[1]).toBe("  a.py + b.py together 5 times, of 5 and 5");
  expect(await text("hotspots")).toEqual([
    "hot spots in the 5 commits of the last 365 days (1):",
    "  a.py 5 commits, 301 lines, 0 dependents [large]",
  ]);
  expect(await json("owners")).not.toHaveProperty("authors");

  write({ "archatlas.yml": "health: { authors: true }", ".mailmap": "Ada <test@example.com>" }, dir);
  expect((await text("hotspots"))[1]).toMatch(/ by Ada \(5\)$/);
  expect((await json("owners", { path: "b.py" })).authors).toEqual([{ name: "Ada", commits: 5 }]);
});
