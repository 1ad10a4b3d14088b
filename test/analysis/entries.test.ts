import { expect, test } from "vitest";
import { UserError } from "../../src/model/errors.ts";
import { atlasOf } from "../support/sketch.ts";

const homeOf = (text: string): string[] => atlasOf(text).overview.home;

test("a wide library is read before the command that it ships", () => {
  const code = "index.ts -> core.ts \n cli.ts -> core.ts \n entry cli.ts command";
  expect(homeOf(`${code} \n entry index.ts library 40`)).toEqual(["index.ts"]);
  expect(homeOf(`${code} \n entry index.ts library 2`)).toEqual(["cli.ts"]);
});

test("examples and tests rank below the product, whatever their kind", () => {
  const { entries } = atlasOf(`
    examples/demo.py -> shop/tool.py
    entry examples/demo.py app
    entry shop/tool.py main
  `);
  expect(entries.map((entry) => entry.file)).toEqual(["shop/tool.py", "examples/demo.py"]);
});

test("a tie offers the top few", () => {
  expect(homeOf(["a", "b", "c", "d"].map((name) => `entry ${name}.py app`).join("\n"))).toEqual([
    "a.py",
    "b.py",
    "c.py",
  ]);
});

test("with no signal, the modules that only tests import are the entry points", () => {
  const { entries, overview } = atlasOf(`
    api.ts -> core.ts
    api.ts#open calls core.ts#run
    core.ts -> util.ts
    stray.ts
    api.test.ts test
    api.test.ts -> api.ts
  `);
  expect(overview.home).toEqual(["api.ts"]);
  expect(entries[0]).toMatchObject({ kind: "library", reach: 2, exports: [{ id: "api.ts#open", file: "api.ts" }] });
});

test("the configured Home comes first, and a missing one is the user's error", () => {
  const code = "entry cli.ts command \n src/core.ts";
  expect(atlasOf(code, { home: "./src/core.ts" }).entries.map(({ file, kind }) => `${file} ${kind}`)).toEqual([
    "src/core.ts configured",
    "cli.ts command",
  ]);
  expect(() => atlasOf(code, { home: "core.ts" })).toThrow(UserError);
  expect(() => atlasOf(code, { home: "core.ts" })).toThrow('Did you mean "src/core.ts"?');
});

test("importing a submodule reaches the initialisers above it", () => {
  const atlas = atlasOf(`
    entry main.py main
    main.py -> shop/db/models.py
    shop/__init__.py -> shop/version.py
    shop/db/__init__.py
    shop/old/__init__.py
    shop/tested.py
    check.py test
    check.py -> shop/tested.py
  `);
  expect(atlas.reports.coverage.unreached).toEqual(["shop/old/__init__.py"]);
  expect(atlas.module("shop/old/__init__.py").reached).toBe(false);
});

test("importing a folder reaches its whole package", () => {
  const atlas = atlasOf(`
    entry cmd/main.go main
    cmd/flags.go
    cmd/main.go -> db/
    cmd/main.go#main calls db/open.go#Open
    db/init.go
    old/old.go
  `);
  expect(atlas.reports.coverage.unreached).toEqual(["old/old.go"]);
  expect(atlas.module("db/init.go").incoming.map((edge) => edge.file)).toEqual(["cmd/main.go"]);
});
