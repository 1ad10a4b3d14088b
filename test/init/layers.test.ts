import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { check, initWithLayers } from "../../src/index.ts";
import { write } from "../support/repository.ts";

/** Five files in a folder, each with these lines. */
const folder = (name, ...lines) =>
  Object.fromEntries([..."abcde"].map((file) => [`src/${name}/${file}.ts`, `${lines.join("\n")}\nexport class X {}`]));
const uses = (name) => `import ${JSON.stringify(`../${name}/a`)};`;

/** The rules that `init` proposes, which must pass once they are uncommented. */
async function proposed(files) {
  const options = { dir: write(files), cache: false, jobs: 1 };
  await initWithLayers(options);
  const text = readFileSync(join(options.dir, "archatlas.yml"), "utf8");
  expect(parse(text)).toEqual({ version: 1 });
  if (text.includes("ui-keeps-off-db")) return [];
  const config = text.slice(text.indexOf("# rules:")).replace(/^# /gm, "");
  write({ "archatlas.yml": config }, options.dir);
  expect((await check(options)).findings).toEqual([]);
  return parse(config).rules;
}

test("folders are ordered by their imports, whatever their names, and tests don't count", async () => {
  const files = {
    ...folder("ui", uses("a, b: [c]")),
    ...folder("a, b: [c]", uses("db")),
    ...folder("db"),
    "src/db/a.test.ts": uses("ui"),
  };
  expect(await proposed(files)).toEqual([{ name: "layers-of-src", layers: ["src/ui", "src/a, b: [c]", "src/db"] }]);
});

test("folders that import each other share a layer", async () => {
  const files = { ...folder("ui", uses("a"), uses("b")), ...folder("a", uses("b")), ...folder("b", uses("a")) };
  expect((await proposed(files))[0].layers).toEqual(["src/ui", ["src/a", "src/b"]]);
});

test("an order that only types go against is proposed without them", async () => {
  const files = { ...folder("ui", uses("db")), ...folder("db", 'import type { X as Y } from "../ui/a";') };
  expect(await proposed(files)).toMatchObject([{ type_imports: false, layers: ["src/ui", "src/db"] }]);
});

test("an order that a barrel breaks is not proposed", async () => {
  const barrel = {
    "src/all.ts": 'export { X as Y } from "./ui/a";',
    "src/db/z.ts": 'import { Y } from "../all";\nnew Y();',
  };
  expect(await proposed({ ...folder("ui", uses("db")), ...folder("db"), ...barrel })).toEqual([]);
});

test("a folder with no code gets its config, and is told why that has no layers", async () => {
  const { files, warnings } = await initWithLayers({ dir: write({}), cache: false });
  expect(files).toMatchObject([{ written: true }]);
  expect(warnings.at(-1)).toMatch(/^No layers were proposed: .*no source files/);
});
