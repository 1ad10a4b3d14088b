import { describe, expect, test } from "vitest";
import { firstSideOf } from "../../src/model/conflicts.ts";
import { graphOf } from "../support/repository.ts";

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic\n`;
const warningsOf = ({ warnings }) =>
  warnings.map(({ file, line, message }) => `${file}:${line} ${message.split(", so ")[0]}`);
const factsOf = ({ projects, entities }) => [
  ...projects.flatMap(({ dependencies }) => dependencies),
  ...entities.map(({ name }) => name),
];

const SPRING = {
  "src/main/java/A.java": `import org.springframework.web.bind.annotation.*;
    @RestController class A { @GetMapping("/\x24{at}") void a() {} }`,
};
const PRISMA = { "a.js": 'import { PrismaClient } from "@prisma/client";\nnew PrismaClient();' };
const SYMFONY = { "a.php": "<?php", "composer.json": '{ "require": { "symfony/framework-bundle": "*" } }' };
const [GO, JAVA, CS, PY, RUBY, JS] = ["a.go", "A.java", "A.cs", "a.py", "a.rb", "a.js"].map((file) => ({
  [file]: file === "a.go" ? "package a" : "",
}));
const dependency = (name) => `<dependency><groupId>g</groupId><artifactId>${name}</artifactId></dependency>`;

// Each row has a file's path, the code that it needs beside it, a function that puts a line into its text, a function
// that makes that line from a name, and the fact that the name "kept" gives if that is not the name itself.
const FORMATS = [
  ["go.mod", GO, (x) => `module a\n${x}`, (n) => `require x.test/${n} v1.0.0`, "x.test/kept"],
  ["pom.xml", JAVA, (x) => `<project><dependencies>\n${x}</dependencies></project>`, dependency, "g:kept"],
  ["build.gradle", JAVA, (x) => `dependencies {\n${x}}`, (n) => `api "x.test:${n}:1"`, "x.test:kept"],
  [
    "a.csproj",
    CS,
    (x) => `<Project><ItemGroup>\n${x}</ItemGroup></Project>`,
    (n) => `<PackageReference Include="${n}" />`,
  ],
  ["Cargo.toml", { "a.rs": "" }, (x) => `[dependencies]\n${x}[package]\nname = "a"`, (n) => `${n} = "1"`],
  ["pyproject.toml", PY, (x) => `[project]\n${x}`, (n) => `dependencies = ["${n}"]`],
  ["setup.cfg", PY, (x) => `install_requires =\n${x}`, (n) => `  ${n}`],
  ["requirements.txt", PY, (x) => `six\n${x}`, (n) => n],
  ["Gemfile", RUBY, (x) => `# It's here\n${x}`, (n) => `gem "${n}" # it's fine`],
  ["package.json", JS, (x) => `{ "dependencies": {\n${x}} }`, (n) => `"${n}": "1"`],
  ["composer.json", { "a.php": "" }, (x) => `{ "require": {\n${x}} }`, (n) => `"x/${n}": "1"`, "x/kept"],
  ["schema.sql", PY, (x) => `-- It's here\n${x}`, (n) => `create table ${n} (id int);`],
  ["schema.prisma", PRISMA, (x) => `// It's here\n${x}`, (n) => `model ${n} {\n}`],
  ["compose.yml", PY, (x) => `services:\n${x}`, (n) => `  ${n}: { image: x }`],
  [
    "k8s.yml",
    PY,
    (x) => `kind: Pod\n${x}apiVersion: v1\nspec: { containers: [{ image: x }] }`,
    (n) => `metadata: { name: ${n} }`,
  ],
  ["openapi.yml", PY, (x) => `openapi: 3.0.0\n${x}`, (n) => `paths: { /${n}: { get: {} } }`, "GET /kept"],
  ["src/main/resources/application.yml", SPRING, (x) => `v: @project.version@\n${x}`, (n) => `at: ${n}`, "GET /kept"],
  ["src/main/resources/application.properties", SPRING, (x) => `v=1\n${x}`, (n) => `at=${n}`, "GET /kept"],
  ["config/routes.yaml", SYMFONY, (x) => `a:\n${x}`, (n) => `  path: /${n}`, "ANY /kept"],
];

describe.each(FORMATS)("%s", (file, beside, around, line, ...[fact = "kept"]) => {
  test("is read without a warning, also with CRLF", async () => {
    const graph = await graphOf({ ...beside, [file]: around(`${line("kept")}\n`).replaceAll("\n", "\r\n") });
    expect(warningsOf(graph)).toEqual([]);
    expect(factsOf(graph)).toContain(fact);
  });

  test("with a conflict gives one warning, and the facts of the first side", async () => {
    const graph = await graphOf({ ...beside, [file]: around(conflict(line("kept"), line("other"))) });
    expect(warningsOf(graph)).toEqual([`${file}:2 It has conflict markers, and only the first side is read`]);
    expect(factsOf(graph)).toContain(fact);
    expect(factsOf(graph).join()).not.toContain("other");
  });

  test("is named in a warning when it is too large", async () => {
    const graph = await graphOf({ ...beside, [file]: Buffer.alloc(9e6, " ") });
    expect(warningsOf(graph)).toEqual([`${file}:undefined It is unreadable or over 8 MB`]);
  });
});

test.each([
  ["go.mod", GO, 'require x.test/a v1.0.0\nmodule "a', /:2 A quote is never closed/, "x.test/a"],
  ["go.mod", GO, "module a\nrequire (\n\tx.test/a v1.0.0\n", /:2 A bracket is never closed/, "x.test/a"],
  ["go.mod", GO, "module a\nrequire (\n\tx.test/a\n)", /:3 A line is not a whole directive/],
  ["go.mod", GO, "require x.test/a v1.0.0", /:1 It names no module/],
  ["go.work", { "a.go": 'package a\nimport "fmt"', "go.mod": "module a" }, "go 1.22\nuse (\n.", /:2 A bracket/],
  ["pom.xml", JAVA, `<project>\n<dependencies>${dependency("a")}\n</project>`, /:3 Not valid XML/, "g:a"],
  ["pom.xml", JAVA, "<settings/>", /It has no <project> element/],
  ["a.csproj", CS, '<Project>\n<ItemGroup><PackageReference Include="a /></ItemGroup></Project>', /:2 Not valid XML/],
  ["a.csproj", CS, "", /Not valid XML/],
  ["build.gradle", JAVA, "api 'x.test:a:1'\napi 'x.test:b:1\n", /:2 A quote is never closed/, "x.test:a"],
  ["Gemfile", RUBY, 'gem "a"\ngem "b\n', /:2 A quote is never closed/, "a"],
  ["setup.cfg", PY, "[options]\ninstall_requires =\n  a\nb\n", /:4 A line is neither a section nor a setting/, "a"],
  ["pyproject.toml", PY, '[project]\nname = "a', /:2 Not valid TOML/],
  ["package.json", JS, "[]", /It is not a map of settings/],
  ["tsconfig.json", { "a.ts": 'import "b";' }, '{ "extends": "./base" }', /names \.\/base, which is not among/],
  ["schema.prisma", PRISMA, 'model a {\n  @@map("b)\n}', /:2 A quote is never closed/, "a"],
  ["schema.prisma", PRISMA, "model a {\nmodel b {\n}", /:1 A bracket is never closed/, "b"],
  [
    "a.sql",
    PY,
    "\ninsert into a values ('x);\ninsert into a values ('y');\ncreate table b (id int);",
    /:2 A quote/,
    "b",
  ],
  ["a.sql", PY, "select 'x;\ncreate table b (id int);\nselect 'y;\n", /:1 A quote is never closed/, "b"],
  ["a.sql", PY, 'create table "a (id int);\ncreate table b (id int);', /:1 A quote is never closed/, "b"],
  ["a.sql", PY, "create table a (id int);\n/* b", /:2 A comment is never closed/, "a"],
  ["a.sql", PY, "create table a (id int);\ndo $$ begin", /:2 A quote is never closed/, "a"],
  ["src/main/resources/application.yml", SPRING, "at: [a\nb: 1", /:\d Not valid YAML/],
  ["config/routes.yaml", SYMFONY, "a: { path: /a\nb: 1", /:\d Not valid YAML/],
  [
    "Dockerfile",
    { ...PY, "compose.yml": "services: { a: { build: . } }" },
    conflict("FROM a", "FROM b"),
    /:1 It has conflict/,
  ],
])("a broken %s is named with its cause (%#)", async (file, beside, text, cause, ...kept) => {
  const graph = await graphOf({ ...beside, [file]: text });
  expect(warningsOf(graph)).toEqual([expect.stringMatching(cause)]);
  expect(graph.warnings[0].file).toBe(file);
  expect(factsOf(graph)).toEqual(expect.arrayContaining(kept));
});

test.each([
  ["MySQL's escapes", String.raw`insert into a values ('it\'s', "a \" b");`],
  ["MySQL's comments", "# it's a comment"],
  ["MySQL's delimiters", "DELIMITER $$\ncreate procedure p() begin select 1; end$$\nDELIMITER ;"],
  ["a backslash that escapes nothing", String.raw`insert into a values ('c:\');`],
  ["PostgreSQL's escapes and dollars", String.raw`select E'it\'s', '\', $f$ it's $f$, array['a]'];`],
  ["the rows of a dump", "COPY a (b) FROM stdin;\nO'Brien\n\\.\n\\echo it's done"],
  ["Oracle's quotes and prompts", "PROMPT it's next\nselect q'[it's]' from dual;"],
  ["SQL Server's names", "select [it's] from #a;"],
  ["BigQuery's long strings", "select '''it's\nlong''';"],
  ["a template's comments", "{# it's a model #}"],
  ["a string of several lines", "insert into a values ('one;\ntwo''s');"],
])("SQL with %s gives no warning, and hides no later table", async (_, sql) => {
  const graph = await graphOf({ ...PY, "a.sql": `${sql}\ncreate table later (id int);` });
  expect(warningsOf(graph)).toEqual([]);
  expect(factsOf(graph)).toContain("later");
});

test("templates, programs and files that nothing reads give no warning", async () => {
  const graph = await graphOf({
    ...GO,
    ...JAVA,
    ...RUBY,
    "a.ts": 'import "b";',
    "tsconfig.json": '{ "extends": ["./.nuxt/tsconfig.json", "@tsconfig/node20"] }',
    "go.mod": "",
    "build.gradle": "def quote = ~/'/\n/* the api isn't here */",
    Gemfile: "puts <<~TEXT\n  it's fine\nTEXT",
    "deploy/pod.yml": "apiVersion: v1\nkind: Pod\n{{- if .x }}\nmetadata: {}",
    "other.yml": conflict("a: 1", "a: 2"),
  });
  expect(warningsOf(graph)).toEqual([]);
});

test("a Kubernetes manifest that only mentions a placeholder is read", async () => {
  const pod = 'apiVersion: v1\nkind: Pod\nmetadata: { name: kept, annotations: { a: "{{ b }}" } }';
  expect(factsOf(await graphOf({ ...PY, "pod.yml": `${pod}\nspec: { containers: [{ image: x }] }` }))).toContain(
    "kept",
  );
});

test("broken fixtures share one warning", async () => {
  const broken = Object.fromEntries(["a", "b", "c"].map((name) => [`fixtures/${name}/package.json`, "{"]));
  const { warnings } = await graphOf({ ...JS, ...broken });
  expect(warnings).toMatchObject([
    { file: "fixtures/a/package.json", message: expect.stringMatching(/templates: 2\.$/) },
  ]);
});

test.each([
  ["a.rs", `fn f() { ${"m!(".repeat(15)}g()${")".repeat(15)}; }`, "Macros nested over 12 deep are not read."],
  [
    "a.php",
    `<?php\n/** @\\A(${"{".repeat(9)}${"}".repeat(9)}) */\nclass B {}`,
    "Annotations nested over 8 deep are not read.",
  ],
])("%s is read in part past a limit on nesting", async (file, text, message) => {
  expect((await graphOf({ [file]: text })).files).toMatchObject([{ status: "partial", problems: [{ message }] }]);
});

test.each([
  ["<<<<<<< a\n1\n||||||| b\n2\n=======\n3\n>>>>>>> c\n4", "\n1\n\n\n\n\n\n4"],
  ["1\n>>>>>>> c\n2", "1\n\n2"],
  ["Heading\n=======\n", undefined],
])("the first side of a conflict keeps its lines (%#)", (text, side) => {
  expect(firstSideOf(text)?.text).toBe(side);
});
