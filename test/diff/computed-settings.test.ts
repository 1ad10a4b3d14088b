import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const BEFORE = {
  "a.js": "export const port = process.env.PORT;",
  "a.py": 'import os\nport = os.getenv("PORT")\n',
};

test.each([
  ["a.js", "export const read = (all) => process.env[all.pop()];", true],
  ["a.py", 'import os\ndef read(name):\n    return os.environ.get(f"APP_{name}")\n', true],
  ["a.js", "const NAME = 'HOST';\nexport const host = process.env[NAME]; // not env[name]", false],
  ["a.py", "def read(env, name):\n    return env[name]\n", false],
])("a setting that leaves %s for `%s` may still be read: %s", async (file, text, mayBeRead) => {
  const { contracts } = await diffOf({ [file]: BEFORE[file] }, { [file]: text });
  const { change, detail } = contracts.find(({ name }) => name === "PORT");
  expect([change, detail]).toEqual(["removed", mayBeRead ? `\`${file}\` may read it by a computed name` : undefined]);
});

test.each([
  ['process.env[name + "_KEY"]', true],
  ["name", undefined],
])("a setting whose read becomes %s is removed, possibly: %s", async (read, possible) => {
  const file = (value) => ({ "keys.js": `export const keyOf = (name) => ${value};` });
  const { contracts } = await diffOf(file("process.env.MAIL_KEY"), file(read));
  expect(contracts.map((each) => [each.name, each.change, each.possible])).toEqual([["MAIL_KEY", "removed", possible]]);
});
