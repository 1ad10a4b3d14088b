import { expect, test } from "vitest";
import { programsOf } from "../../src/analysis/programs.ts";
import { graphOf } from "../support/repository.ts";

const listed = async (files: string): Promise<string[]> =>
  programsOf(await graphOf(files)).all.map(
    ({ id, kind, folder, language }) => `${id}: ${kind}, ${language}, ${folder}/`,
  );

const SERVER_AND_APP = `
  === pyproject.toml
  [project]
  name = "notes"
  dependencies = ["fastapi"]
  === notes/app.py
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("/notes")
  def notes(): ...
  === tests/test_app.py
  import notes.app
  === scripts/release.py
  print(1)
  === web/package.json
  { "name": "web", "private": true, "dependencies": { "react-dom": "1" } }
  === web/index.html
  <script type="module" src="/src/main.ts"></script>
  === web/src/main.ts
  fetch("/notes");
`;

test("a server and the browser app inside its folder are two programs", async () => {
  expect(await listed(SERVER_AND_APP)).toEqual(["web: browser-app, typescript, web/", "notes: server, python, /"]);
});

test("a test belongs to the program around it, and tooling to none", async () => {
  const { programOf } = programsOf(await graphOf(SERVER_AND_APP));
  expect(programOf("tests/test_app.py")?.id).toBe("notes");
  expect(programOf("scripts/release.py")).toBeUndefined();
  expect(programOf("web/src/main.ts")).toMatchObject({ service: "service:web", waysIn: ["web/src/main.ts"] });
});

test("a library's examples and its docs' site make no program", async () => {
  expect(
    await listed(`
      === package.json
      { "name": "dates", "main": "src/index.js" }
      === src/index.js
      export const today = 1;
      === examples/clock/package.json
      { "name": "clock", "main": "index.js" }
      === examples/clock/index.js
      import "../../src/index.js";
      === dev-docs/package.json
      { "name": "site" }
      === dev-docs/src/page.js
      export const page = 1;
    `),
  ).toEqual(["dates: library, javascript, /"]);
});

test("a workspace's packages are programs, and its root holds what they share", async () => {
  expect(
    await listed(`
      === package.json
      { "name": "all", "private": true, "workspaces": ["packages/*"] }
      === common/log.js
      export const log = 1;
      === packages/cli/package.json
      { "name": "@shop/cli", "bin": "main.js" }
      === packages/cli/main.js
      import "@shop/core";
      import "../../common/log.js";
      === packages/core/package.json
      { "name": "@shop/core", "main": "index.js" }
      === packages/core/index.js
      import "../../common/log.js";
    `),
  ).toEqual([
    "shop-cli: command, javascript, packages/cli/",
    "shop-core: library, javascript, packages/core/",
    "all: shared, javascript, /",
  ]);
});

test.each([
  [true, "service"],
  [false, "library"],
])("a package that has a main and a start script, with private %s, is a %s", async (isPrivate, kind) => {
  const files = `
    === package.json
    { "name": "jobs", "private": ${isPrivate}, "main": "index.js", "scripts": { "start": "node index.js" } }
    === index.js
    console.log(1);
  `;
  expect(await listed(files)).toEqual([`jobs: ${kind}, javascript, /`]);
});

test("helpers in a folder of tests are in no program, and a package that is only named test is", async () => {
  const { programOf } = programsOf(
    await graphOf(`
      === go.mod
      module example.com/notes
      === main.go
      package main
      func main() {}
      === store/test/fixtures.go
      package test
      === store/test/note_test.go
      package test
      === api/test/client.go
      package test
    `),
  );
  expect(["store/test/fixtures.go", "api/test/client.go"].map((path) => programOf(path)?.id)).toEqual([
    undefined,
    "notes",
  ]);
});

test.each([
  ["docker", "docker"],
  ["notes", undefined],
])("in the project %s, the folder docker is in the program %s", async (name, program) => {
  const graph = await graphOf(`
    === pyproject.toml
    [project]
    name = "${name}"
    === docker/client.py
    x = 1
    === version.py
    x = 1
  `);
  expect(programsOf(graph).programOf("docker/client.py")?.id).toBe(program);
});
