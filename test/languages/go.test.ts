import { expect, test } from "vitest";
import { edgesOf, graphOf, importsOf } from "../support/repository.ts";

test("a workspace joins its modules, and no others; vendored code is found, and counts as generated", async () => {
  const repository = {
    "go.work": "go 1.22\nuse (\n\t./app // the program\n\t./lib\n)\n",
    "app/go.mod": "module x.test/app",
    "app/main.go": 'package main\nimport (\n"x.test/lib"\n"x.test/apart"\n"y.test/dep"\n)\nfunc main() {}',
    "app/vendor/y.test/dep/dep.go": "package dep",
    "lib/go.mod": "module x.test/lib",
    "lib/lib.go": "package lib",
    "apart/go.mod": "module x.test/apart",
    "apart/apart.go": "package apart",
  };
  expect(await importsOf(repository)).toEqual([
    "app/main.go -> lib",
    "app/main.go -> [x.test/apart]",
    "app/main.go -> app/vendor/y.test/dep",
  ]);
  expect((await graphOf(repository)).files.filter((file) => file.generated)).toMatchObject([
    { path: "app/vendor/y.test/dep/dep.go" },
  ]);
});

test("a type may implement an interface once it has all its methods, embedded ones too", async () => {
  expect(
    await edgesOf("override", {
      "a.go": `package a
type Store interface { Load(key string); Save() }
type Base struct{}
func (Base) Save() {}
type Disk struct{ Base }
func (d *Disk) Load(key string) {}
type Half struct{}
func (Half) Load(key string) {}`,
    }),
  ).toEqual(["a.go#Base.Save ~> a.go#Store.Save", "a.go#Disk.Load ~> a.go#Store.Load"]);
});

test("a dot import brings exported names in, and a _test package is a package apart", async () => {
  const calls = await edgesOf("call", {
    "go.mod": "module x.test/a",
    "a.go": "package a\nfunc Open() {}\nfunc hidden() {}",
    "in_test.go": "package a\nfunc In() { hidden() }",
    "out_test.go": 'package a_test\nimport . "x.test/a"\nfunc Out() { Open(); hidden() }',
  });
  expect(calls).toEqual(["in_test.go#In -> a.go#hidden", "out_test.go#Out -> a.go#Open", "out_test.go#Out ?> hidden"]);
});
