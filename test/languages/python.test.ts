import { expect, test } from "vitest";
import { callsOf, edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

test("overloads are one symbol, and accessors and redefinitions are told apart", async () => {
  expect(
    await symbolsOf(`
    === a.py
    LIMIT = 1
    count = 0
    count = 1
    Pair = tuple[int, int]
    @overload
    def pick(a: int): ...
    @overload
    def pick(a: str): ...
    def pick(a):
        def inner(): ...
    class Cart:
        size = 0
        def __init__(self): ...
        @property
        def total(self): ...
        @total.setter
        def total(self, value): ...
    if LIMIT:
        def either(): ...
    else:
        def either(): ...
    if __name__ == "__main__":
        args = 1
  `),
  ).toEqual([
    "constant a.py#LIMIT",
    "variable a.py#count",
    "type a.py#Pair",
    "function a.py#pick",
    "function a.py#pick.inner",
    "class a.py#Cart",
    "field a.py#Cart.size",
    "constructor a.py#Cart.__init__",
    "property a.py#Cart.total",
    "property a.py#Cart.total~set",
    "function a.py#either",
    "function a.py#either~2",
  ]);
});

test("a symbol has its signature, docstring and span, and the file its own docstring", async () => {
  const graph = await graphOf(`
    === a.py
    """Sums and such."""
    #: The most that fits.
    LIMIT: int = 40
    @cached
    async def _total(
        items,  # never empty
    ) -> int:
        """Adds up.

        At length.
        """
        return 1
        # A comment after the body.
  `);
  expect(graph.files[0].doc).toBe("Sums and such.");
  expect(graph.symbols).toMatchObject([
    { signature: "LIMIT: int = 40", doc: "The most that fits.", exported: true },
    {
      signature: "async def _total(items) -> int",
      doc: "Adds up.\n\nAt length.",
      startLine: 4,
      line: 5,
      endLine: 12,
      exported: false,
    },
  ]);
});

test("a star import takes __all__, or else the public names, and a later one wins", async () => {
  expect(
    await callsOf(`
    === main.py
    def shared(): ...
    from listed import *
    from plain import *
    def f():
        chosen(); added(); unlisted(); _private(); shared()
    === listed.py
    __all__ = ["chosen"]
    __all__ += ["added"]
    def chosen(): ...
    def added(): ...
    def unlisted(): ...
    === plain.py
    from main import *
    def _private(): ...
    def shared(): ...
  `),
  ).toEqual([
    "main.py#f -> listed.py#chosen",
    "main.py#f -> listed.py#added",
    "main.py#f ?> unlisted",
    "main.py#f ?> _private",
    "main.py#f -> plain.py#shared",
  ]);
});

test("members are found in method resolution order, not depth first", async () => {
  const repository = `
    === a.py
    class Top:
        def go(self): ...
    class Left(Top): ...
    class Right(Top):
        def go(self): ...
    class Both(Left, Right):
        def f(self):
            self.go()
            super().go()
  `;
  expect(await callsOf(repository)).toEqual(["a.py#Both.f -> a.py#Right.go", "a.py#Both.f -> a.py#Right.go"]);
  expect(await edgesOf("override", repository)).toEqual(["a.py#Right.go -> a.py#Top.go"]);
});

test("a mixin that comes first in a subclass overrides too, and an outside base may", async () => {
  expect(
    await callsOf(`
    === a.py
    from lib import Outside
    class Base:
        def run(self): self.step()
        def step(self): ...
    class Mixin:
        def step(self): self.help()
    class Sub(Mixin, Base):
        def help(self): ...
    class Mixed(Outside, Base):
        def f(self): self.run(); self.other()
  `),
  ).toEqual([
    "a.py#Base.run ~> a.py#Base.step",
    "a.py#Mixin.step ~> a.py#Sub.help",
    "a.py#Mixed.f ~> a.py#Base.run",
    "a.py#Mixed.f -> [lib]",
  ]);
});

test("a name that the build or the platform chooses is never certain", async () => {
  expect(
    await callsOf(`
    === a.py
    try:
        from fast import dumps
    except ImportError:
        def dumps(): ...
    try:
        from fast import loads
    except ImportError:
        loads = None
    def f(): dumps(); loads()
    === fast.py
    def dumps(): ...
    def loads(): ...
  `),
  ).toEqual(["a.py#f ~> fast.py#dumps", "a.py#f ~> a.py#dumps", "a.py#f -> fast.py#loads"]);
});

test("global, nonlocal, with, except, walrus and case all bind names", async () => {
  const calls = await callsOf(`
    === a.py
    def ring(): ...
    def by_with(x):
        with x as ring: ring()
    def by_except():
        try: ...
        except OSError as ring: ring()
    def by_walrus(x):
        if ring := x: ring()
    def by_case(x):
        match x:
            case [ring]: ring()
    def by_lambda(): return lambda ring: ring()
    def by_global():
        global ring
        ring()
  `);
  expect(calls.filter((call) => call.endsWith("#ring"))).toEqual(["a.py#by_global -> a.py#ring"]);
});

test.each([
  ["a forward reference", `def f(user: "Optional[User]"): user.save()`],
  ["a union", "def f(user: User | None): user.save()"],
  ["a list", "def f(users: list[User]): [user.save() for user in users]"],
  ["a dict's items", "def f(users: dict[str, User]):\n  for _, user in users.items(): user.save()"],
  ["a property", "def f(box: Box): box.user.save()"],
  ["a type variable", "def f(box: Box[User]): box.item().save()"],
  ["a context manager", "def f(box: Box):\n  with box as user: user.save()"],
  ["a descriptor", "def f(box: Box): box.lazy.save()"],
  ["an await", "async def f(box: Box): (await box.load()).save()"],
  ["a cast", "def f(x): cast(User, x).save()"],
  ["isinstance", "def f(x):\n  if isinstance(x, User): x.save()"],
])("a receiver's type is known through %s", async (_, code) => {
  const calls = await callsOf({
    "a.py": `from typing import Generic, Optional, TypeVar, cast
T = TypeVar("T")
class Lazy:
  def __get__(self, a, b) -> "User": ...
class Box(Generic[T]):
  lazy = Lazy()
  @property
  def user(self): return User()
  def item(self) -> T: ...
  def __enter__(self) -> User: ...
  async def load(self) -> User: ...
${["User", "A", "B", "C"].map((name) => `class ${name}:\n  def save(self): ...`).join("\n")}
${code}\n`,
  });
  expect(calls.filter((call) => call.includes("save"))).toEqual(["a.py#f ~> a.py#User.save"]);
});

test("timing follows where the import stands", async () => {
  expect(
    await importsOf(`
    === a.py
    from typing import TYPE_CHECKING as checking
    import importlib
    if not checking:
        import b
    else:
        import c
    class K:
        import d
    def f(name):
        import b
        importlib.import_module("c")
        importlib.import_module(name)
    === b.py
    === c.py
    === d.py
  `),
  ).toEqual([
    "a.py -> [typing]",
    "a.py -> [importlib]",
    "a.py -> b.py",
    "a.py -> c.py type",
    "a.py -> d.py",
    "a.py -> b.py deferred",
    "a.py ~> c.py deferred",
    "a.py ?> name deferred",
  ]);
});

test("import_module takes a relative name from the file's own package, and from no other", async () => {
  expect(
    await importsOf(`
    === press/__init__.py
    === press/pdf.py
    === press/choose.py
    from importlib import import_module
    import_module(".pdf", package=__package__)
    import_module(".pdf", other)
    `),
  ).toEqual(["press/choose.py -> [importlib]", "press/choose.py ~> press/pdf.py", 'press/choose.py ?> ".pdf"']);
});

test("a package's attribute hides its submodule; a missing module is unresolved; a mere folder is no package", async () => {
  expect(
    await importsOf(`
    === main.py
    from pkg import run
    import pkg.gone
    from redis import Redis
    from ... import far
    === pkg/__init__.py
    from .run import run
    === pkg/run.py
    def run(): ...
    === redis/notes.py
  `),
  ).toEqual([
    "main.py -> pkg/__init__.py",
    "main.py ?> pkg.gone",
    "main.py -> [redis]",
    "main.py ?> ...",
    "pkg/__init__.py -> pkg/run.py",
  ]);
});

test("two services with a package of one name each import their own", async () => {
  const service = (name) => ({
    [`${name}/app/__init__.py`]: "",
    [`${name}/app/db.py`]: "",
    [`${name}/app/web.py`]: "import app.db",
    [`${name}/tests/test_db.py`]: "import app.db",
  });
  expect(await importsOf({ ...service("north"), ...service("south") })).toEqual(
    ["north", "south"].flatMap((name) => [
      `${name}/app/web.py -> ${name}/app/db.py`,
      `${name}/tests/test_db.py -> ${name}/app/db.py`,
    ]),
  );
});

test("a namespace package spans several roots", async () => {
  const project = (name) => `[project]\nname = "${name}"\ndependencies = ["one", "two"]\n`;
  expect(
    await importsOf({
      "one/pyproject.toml": project("one"),
      "one/src/acme/one/__init__.py": "import acme.two\nimport acme.three",
      "two/pyproject.toml": project("two"),
      "two/src/acme/two/__init__.py": "",
    }),
  ).toEqual(["one/src/acme/one/__init__.py -> two/src/acme/two/__init__.py", "one/src/acme/one/__init__.py -> [acme]"]);
});

test.each([
  [
    "pyproject.toml",
    `[project]\nname = "kit"\nscripts = { go = "kit.cli:main" }\n[tool.setuptools.package-dir]\n"" = "code"\n`,
  ],
  [
    "pyproject.toml",
    `[tool.poetry]\nname = "kit"\npackages = [{ include = "kit", from = "code" }]\n[tool.poetry.scripts]\ngo = "kit.cli:main"\n`,
  ],
  [
    "setup.cfg",
    "[metadata]\nname = kit\n[options]\npackage_dir =\n    = code\n[options.entry_points]\nconsole_scripts =\n    go = kit.cli:main\n",
  ],
  [
    "setup.py",
    `from setuptools import setup\nsetup(name="kit", package_dir={"": "code"}, entry_points={"console_scripts": ["go = kit.cli:main"]})\n`,
  ],
])("%s gives the name, the source root and the console scripts", async (manifest, text) => {
  const graph = await graphOf({
    [manifest]: text,
    "code/kit/__init__.py": "from .cli import main",
    "code/kit/cli.py": "def main(): ...",
  });
  expect(graph.projects[0].name).toBe("kit");
  expect(graph.entrySignals).toMatchObject([
    { file: "code/kit/__init__.py", kind: "library", exports: ["code/kit/cli.py#main"] },
    { symbol: "code/kit/cli.py#main", kind: "command" },
  ]);
});

test("unreadable syntax makes a file partial, and the rest is still read", async () => {
  const graph = await graphOf({ "a.py": "def first(): ...\n\nx = = 1\n\ndef last():\n    first()\n" });
  expect(graph.files[0]).toMatchObject({ status: "partial", problems: [{ line: 3 }] });
  expect(graph.edges).toMatchObject([{ from: "a.py#last", to: "a.py#first" }]);
});

test("hashes ignore layout, comments and quotes, but not indentation", async () => {
  const hash = async (code) => (await graphOf({ "a.py": code })).symbols[0].bodyHash;
  const original = await hash(`def f(a):\n  if a:\n    g("x")\n    h()\n`);
  expect(await hash(`def f(a):\n    """Doc."""\n    if (a):  # why\n        g(\n 'x',\n)\n        h( )\n`)).toBe(
    original,
  );
  expect(await hash(`def f(a):\n  if a:\n    g("x")\n  h()\n`)).not.toBe(original);
  expect(await hash(`def f(a):\n  if not a:\n    g("x")\n    h()\n`)).not.toBe(original);
});

test("a starred call is a call, and one through a variable is only possible", async () => {
  expect(
    await callsOf({ "a.py": "def g(): ...\nclass K:\n  def m(self): [*g(), *self.m()]\ndef f():\n  h = g\n  h()\n" }),
  ).toEqual(["a.py#K.m -> a.py#g", "a.py#K.m -> a.py#K.m", "a.py#f ~> a.py#g"]);
});

test("cls() may construct its class, and an object of a known class never matches another's method", async () => {
  expect(
    await callsOf({
      "a.py": "class A:\n  @classmethod\n  def make(cls): cls()\nclass B:\n  def go(self): ...\nA().go()\n",
    }),
  ).toEqual(["a.py#A.make ~> a.py#A", "a.py -> a.py#A", "a.py ?> ….go"]);
});

test("a dict that is assigned copies of itself is still a dict", async () => {
  const copy = (n) => `    def copy${n}(self):\n            self.context = self.context.copy()`;
  expect(
    await callsOf(`
    === a.py
    class Job:
        def reset(self):
            self.context = {}
    ${[1, 2, 3, 4, 5].map(copy).join("\n    ")}
    === b.py
    from a import Job
    Job().context.get("user")
    `).then((calls) => calls.filter((each) => each.startsWith("b.py"))),
  ).toEqual(["b.py -> a.py#Job"]);
});
