import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const chains = ({ impact }) => impact.map(({ id, certain, chain }) => [id, ...chain].join(certain ? " -> " : " ~> "));
const reasons = ({ testReasons }) => testReasons.map(({ file, how }) => `${file} ${how}`).sort();

const CHAIN = `
  === round.ts
  export const round = (n: number) => n;
  === index.ts
  export * from "./round";
  === a.ts
  import { round } from "./index";
  export const one = (xs: number[]) => xs.map(round);
  export const two = () => one([]);
  export const three = () => two();
  export const four = () => three();
  export const apart = () => 0;
  === a.test.ts
  import { four } from "./a";
  describe("a", () => { it("works", () => four()); });
  === apart.test.ts
  import { apart } from "./a";
  it("works", () => apart());
`;
const NEW_ROUND = { "round.ts": "export const round = (n: number) => n + 1;" };

test("impact follows references and barrels to its depth; tests are found at any, through callbacks", async () => {
  const report = await diffOf(CHAIN, NEW_ROUND);
  expect(chains(report)).toEqual([
    "a.ts#one -> round.ts#round",
    "a.ts#two -> a.ts#one -> round.ts#round",
    "a.ts#three -> a.ts#two -> a.ts#one -> round.ts#round",
  ]);
  expect(reasons(report)).toEqual(["a.test.ts certain"]);
  expect(report.untested).toEqual([]);
  expect((await diffOf(CHAIN, NEW_ROUND, { depth: 1 })).impact).toHaveLength(1);
});

const SHAPES = (base, sub) => ({
  "a.ts": `class Base { area(${base}) {} }\nclass Sub extends Base { area() { ${sub} } }\nclass Other extends Base { size() { super.area(); } }\nfunction any(shape: Base) { shape.area(); }`,
});

test("impact counts the dependents one step past its depth", async () => {
  expect((await diffOf(CHAIN, NEW_ROUND)).beyondDepth).toBe(1);
  expect((await diffOf(CHAIN, NEW_ROUND, { depth: 9 })).beyondDepth).toBe(0);
});

test("a changed document that cannot be read, in either state, is a blind spot", async () => {
  const [whole, broken] = ["services:\n  web:\n    image: nginx\n", "services: [\n"];
  const spotsOf = async (before, after) =>
    (await diffOf({ "a.py": "x = 1\n", "compose.yml": before }, { "compose.yml": after })).blindSpots;
  expect(await spotsOf(whole, broken)).toMatchObject([{ file: "compose.yml" }]);
  expect(await spotsOf(broken, whole)).toMatchObject([{ reason: expect.stringContaining("earlier version") }]);
});

test("an override may reach the callers of its base, but not those that name the base for certain", async () => {
  expect(chains(await diffOf(SHAPES("", ""), SHAPES("", "x()")))).toEqual([
    "a.ts#any ~> a.ts#Base.area ~> a.ts#Sub.area",
  ]);
});

test("a new signature reaches the overriders", async () => {
  expect(chains(await diffOf(SHAPES("", ""), SHAPES("unit?: string", "")))).toContain(
    "a.ts#Sub.area -> a.ts#Base.area",
  );
});

test("a hook that the language calls may reach all who use its class", async () => {
  const code = (body) => ({ "a.py": `class Lock:\n  def __enter__(self): ${body}\ndef f():\n  with Lock(): ...\n` });
  expect(chains(await diffOf(code("1"), code("2")))).toEqual(["a.py#f ~> a.py#Lock ~> a.py#Lock.__enter__"]);
});

const PYTEST = `
  === shop.py
  def connect(): 1
  def reset(): 1
  class Cart:
    def total(self): 1
  === tests/conftest.py
  import pytest, shop
  @pytest.fixture
  def db(): yield shop.connect()
  @pytest.fixture(name="cart")
  def make_cart(db): return shop.Cart()
  === tests/test_cart.py
  def test_total(cart): cart.total()
  === tests/test_marked.py
  import pytest
  @pytest.mark.usefixtures("db")
  def test_marked(): ...
  === tests/test_own.py
  import pytest
  @pytest.fixture
  def db(): ...
  def test_own(db): ...
  === tests/clean/conftest.py
  import pytest, shop
  @pytest.fixture(autouse=True)
  def clean(): shop.reset()
  === tests/clean/test_clean.py
  def test_clean(): ...
`;
const shop = (connect, reset, total) => ({
  "shop.py": `def connect(): ${connect}\ndef reset(): ${reset}\nclass Cart:\n  def total(self): ${total}\n`,
});

test.each([
  [
    "nested and marked fixtures, but not one that is overridden",
    shop(2, 1, 1),
    ["tests/test_cart.py certain", "tests/test_marked.py certain"],
  ],
  ["a fixture that runs unasked", shop(1, 2, 1), ["tests/clean/test_clean.py certain"]],
  ["the object that a fixture gives", shop(1, 1, 2), ["tests/test_cart.py possible"]],
])("tests are traced through %s", async (_, after, expected) => {
  expect(reasons(await diffOf(PYTEST, after))).toEqual(expected);
});

test("where tracing stops, file imports take over and say so", async () => {
  const before = {
    "a.py": "def hook(): 1\n",
    "b.py": "import a\n",
    "c.py": "",
    "test_b.py": "import b\n",
    "test_c.py": "import c\n",
  };
  const report = await diffOf(before, { "a.py": "def hook(): 2\ndef fresh(): 3\n" });
  expect(report.testReasons).toEqual([
    {
      file: "test_b.py",
      how: "imports",
      reason: "It imports `a.py` indirectly, which holds `hook`, which no test could be traced to.",
    },
  ]);
  expect(report.untested).toEqual(["a.py#hook", "a.py#fresh"]);
  expect(reasons(await diffOf(before, { "c.py": "print(1)" }))).toEqual(["test_c.py imports"]);
});

test("a changed dependency asks for its project's tests; a changed version asks for none", async () => {
  const manifest = (version, range) => JSON.stringify({ version, dependencies: { x: range } });
  const before = { "a/package.json": manifest("1", "1"), "a/a.test.js": "", "b/b.test.js": "" };
  expect((await diffOf(before, { "a/package.json": manifest("1", "2") })).tests).toEqual(["a/a.test.js"]);
  expect((await diffOf(before, { "a/package.json": manifest("2", "1") })).tests).toEqual([]);
});

test("changes and impact are rolled up by component and by owner", async () => {
  const report = await diffOf(
    {
      ".github/CODEOWNERS": "* @all\n/db/ @data @sam # storage\n",
      "archatlas.yml": "components: [{ name: Data, paths: db }, { name: Web, paths: web }]",
      "db/a.js": "export function load() {}",
      "web/a.js": 'import { load } from "../db/a.js"; export const page = () => load();',
    },
    { "db/a.js": "export function load() { x(); }" },
  );
  expect(report.components).toEqual([
    { name: "Data", changed: 1, certain: 0, possible: 0 },
    { name: "Web", changed: 0, certain: 1, possible: 0 },
  ]);
  expect(report.owners.map(({ owner, changed, certain }) => [owner, changed, certain])).toEqual([
    ["@data", 1, 0],
    ["@sam", 1, 0],
    ["@all", 0, 1],
  ]);
  expect(report.dependencies).toEqual([{ from: "Web", to: "Data", added: false }]);
});
