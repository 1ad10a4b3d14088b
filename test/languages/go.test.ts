import { expect, test } from "vitest";
import { edgesInFile, leaving } from "../support/edges.ts";
import { callsOf, edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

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

test("a dot import brings exported names in, and a _test package is a separate package", async () => {
  const calls = await edgesOf("call", {
    "go.mod": "module x.test/a",
    "a.go": "package a\nfunc Open() {}\nfunc hidden() {}",
    "in_test.go": "package a\nfunc In() { hidden() }",
    "out_test.go": 'package a_test\nimport . "x.test/a"\nfunc Out() { Open(); hidden() }',
  });
  expect(calls).toEqual(["in_test.go#In -> a.go#hidden", "out_test.go#Out -> a.go#Open", "out_test.go#Out ?> hidden"]);
});

/** The edges that leave `run`, in a package of one file. */
const edgesInRun = async (kind: string, source: string): Promise<string[]> =>
  leaving("run", await edgesInFile(kind, "a.go", `package a\n${source}`));

const TYPES = `type Saver interface { Save() }
type Disk struct{}
func (*Disk) Save() {}
func open() (*Disk, error)
type Disks []*Disk
type Maker func() *Disk
type Level int
const ( Low Level = iota; High )
func (Level) Raise() {}
func Zero[T any]() T
`;

test.each([
  ["(d *Disk) { Saver(d).Save() }", ["?> Saver", "~> Saver.Save"]],
  ["(s Saver) { s, err := open(); s.Save() }", ["-> open", "~> Saver.Save"]],
  ["(s Saver) { if s, err := open(); err == nil { s.Save() } }", ["-> open", "-> Disk.Save"]],
  ["(d *Disk) { (*Disk).Save(d); (d.Save)() }", ["-> Disk.Save", "-> Disk.Save"]],
  ["(all Disks) { for _, d := range all { d.Save() } }", ["-> Disk.Save"]],
  [
    "(all map[*Disk]bool, next chan Level) { for d := range all { d.Save() }; for l := range next { l.Raise() } }",
    ["-> Disk.Save", "-> Level.Raise"],
  ],
  ["(m Maker) { m().Save() }", ["?> m", "-> Disk.Save"]],
  ["() { High.Raise() }", ["-> Level.Raise"]],
  ["[t any]() { Zero[t]() }", ["-> Zero"]],
  ["(all []func() func(), i int) { all[i]()(); func() {}() }", ["?> all[…]", "?> …"]],
  ["() { new(open()); make([]int, 1) }", ["-> open"]],
])("a call reaches what the compiler would name in func run%s", async (rest, expected) => {
  expect(await edgesInRun("call", `${TYPES}func run${rest}`)).toEqual(expected);
});

test("a receiver's type parameter hides a type of its name, and a package may declare its own `new`", async () => {
  expect(
    await edgesOf("reference", {
      "a.go": "package a\ntype T struct{}\ntype Box[A any] struct{}\nfunc (Box[T]) Put(T) {}",
    }),
  ).toEqual(["a.go#Box.Put -> a.go#Box"]);
  expect(
    await callsOf({ "a.go": "package a\nfunc new(a int) {}", "b.go": "package a\nfunc f(a int) { new(a) }" }),
  ).toEqual(["b.go#f -> a.go#new"]);
});

test.each([
  ["use.go", "", ["~> mark_linux.go", "~> mark_other.go"]],
  ["use_linux_arm64.go", "", ["-> mark_linux.go"]],
  ["use_android_test.go", "", ["-> mark_linux.go"]],
  ["use.go", "//go:build (windows || plan9) && fast", ["-> mark_other.go"]],
  ["use.go", "// +build windows,fast darwin", ["-> mark_other.go"]],
  ["use.go", "//go:build unix", ["~> mark_linux.go", "~> mark_other.go"]],
  ["linux.go", "", ["~> mark_linux.go", "~> mark_other.go"]],
])("%s sees only the files that are built with it: %s", async (name, condition, expected) => {
  const calls = await callsOf({
    "mark_linux.go": "package a\nfunc mark() {}",
    "mark_other.go": "//go:build !linux\r\n\r\npackage a\r\nfunc mark() {}",
    "script.go": "//go:build ignore\n\npackage a\nfunc mark() {}",
    "_old.go": "package a\nfunc mark() {}",
    [name]: `${condition}\n\npackage a\nfunc run() { mark() }`,
  });
  expect(calls.map((call) => call.replace(/^\S+ |#mark/g, ""))).toEqual(expected);
});

test("what only some builds declare may stand in for a promoted method or a built-in", async () => {
  expect(
    await callsOf({
      "a.go": `package a
type Base struct{}
func (Base) Close() {}
type File struct{ Base }
func run(f File) { f.Close(); min(1, 2) }`,
      "a_linux.go": "package a\nfunc (File) Close() {}",
      "old.go": "//go:build !go1.21\n\npackage a\nfunc min(a, b int) int",
    }),
  ).toEqual(["a.go#run ~> a_linux.go#File.Close", "a.go#run ~> a.go#Base.Close", "a.go#run ~> old.go#min"]);
});

test.each([
  ["web/index.html", ["index.html"]],
  ["web", ["css/a.css", "index.html", "my page.html"]],
  ["all:web", [".env", "_draft/b.html", "css/.keep", "css/a.css", "index.html", "my page.html"]],
  ["web/*", [".env", "_draft/b.html", "css/a.css", "index.html", "my page.html"]],
  ['"web/my page.html" `web/c?s/[a-c].css`', ["my page.html", "css/a.css"]],
])("//go:embed %s imports the files that it matches", async (patterns, expected) => {
  const files = ".env _draft/b.html css/.keep css/a.css index.html tool/go.mod tool/c.txt".split(" ");
  const imports = await importsOf({
    "ui/a.go": `package a\n// go:embed webby.txt\nvar (\n//go:embed ${patterns}\n\n// Pages.\npages FS\n)`,
    "ui/webby.txt": "",
    ...Object.fromEntries([...files, "my page.html"].map((file) => [`ui/web/${file}`, ""])),
  });
  expect(imports).toEqual(expected.map((file) => `ui/a.go -> ui/web/${file}`));
});

const NOTES = `type Base struct { ID int }
type Note struct {
  *Base
  Title, Body string
  Limits struct { Size int }
  _ int
}
type Draft Note
type Notes []Note
const Title = 0
`;

test("a struct's fields are symbols, embedded and nested ones too", async () => {
  const symbols = await symbolsOf({ "a.go": `package a\n${NOTES}func f() { var row struct{ Want int } }` });
  expect(symbols.filter((each) => each.startsWith("field")).map((each) => each.slice(11))).toEqual([
    "Base.ID",
    "Note.Base",
    "Note.Title",
    "Note.Body",
    "Note.Limits",
    "Note.Limits.Size",
  ]);
});

test.each([
  ["(n *Note) { n.Body = n.Title }", ["Note.Body", "Note.Title"]],
  ["(n *Note) { use(n.ID, n.Base) }", ["Base.ID", "Note.Base"]],
  ["(n Note) { n.Limits.Size++ }", ["Note.Limits", "Note.Limits.Size"]],
  ['() { use(&Note{Title: ""}) }', ["Note.Title"]],
  ['() { use(map[int]*Note{1: {Body: ""}}, Notes{{Title: ""}}) }', ["Note.Body", "Note.Title"]],
  ['() { use([]string{Title: ""}) }', ["Title"]],
  ["(d Draft) { use(d.Body) }", ["Note.Body"]],
  ["(o other.Note) { use(o.Body) }", []],
])("fields are referred to in func run%s", async (rest, expected) => {
  const edges = await edgesInRun("reference", `${NOTES}func run${rest}`);
  expect(edges.filter((edge) => !/ (Notes?|Draft)$/.test(edge))).toEqual(expected.map((to) => `-> ${to}`));
});

test("a change to a field is the field's own, but one to what is embedded is the struct's too", async () => {
  const hashes = async (fields: string) =>
    (await graphOf({ "a.go": `package a\ntype A struct {\n${fields}\n}` })).symbols.map((each) => each.bodyHash);
  const [first, tagged, embedding] = await Promise.all(["N int", 'N int `json:"n"`', "N int\nB"].map(hashes));
  expect([tagged[0] === first[0], tagged[1] === first[1], embedding[0] === first[0]]).toEqual([true, false, false]);
});

test("a method may be declared on an alias, and a local type holds from its declaration on", async () => {
  expect(
    await edgesInRun(
      "call",
      `${TYPES}type Drive = Disk
      func (Drive) Spin() {}
      func run(d Disk) { d.Spin(); Level(1).Raise(); type Level struct{} }`,
    ),
  ).toEqual(["-> Drive.Spin", "-> Level", "-> Level.Raise"]);
});

test("an embedded type of another package has none of this package's unexported methods", async () => {
  expect(
    await callsOf({
      "go.mod": "module x.test/a",
      "b/b.go": "package b\ntype Base struct{}\nfunc (Base) reset() {}",
      "a.go": `package a
import "x.test/a/b"
type Own struct{}
func (Own) reset() {}
type Both struct{ b.Base; Own }
func run(x Both) { x.reset() }`,
    }),
  ).toEqual(["a.go#run -> a.go#Own.reset"]);
});
