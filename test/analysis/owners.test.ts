import { join } from "node:path";
import { expect, test } from "vitest";
import { hostOf, ownersFrom } from "../../src/analysis/owners/codeowners.ts";
import { ask } from "../../src/index.ts";
import { asker } from "../query/support.ts";
import { commitAll } from "../support/repository.ts";

const codeowners = (path, text, hasGitlabPipeline = false) => ({ path, text, hasGitlabPipeline });

const GITHUB = [
  "* @all",
  "docs/* @docs",
  "*.js @js # not @this",
  "/src/free/",
  "app/[id]/ @routes",
  "apps @apps dev@example.com",
  "**/logs @logs",
  "my\\ files/ @spaces",
  "!*.js @nobody",
].join("\r\n");

test.each([
  ["docs/a.md", ["@docs"]],
  ["docs/deep/a.md", ["@all"]],
  ["web/docs/a.md", ["@all"]],
  ["src/a.js", ["@js"]],
  ["src/free/a.js", []],
  ["app/[id]/a.py", ["@routes"]],
  ["x/apps/y/a.py", ["@apps", "dev@example.com"]],
  ["a/logs/b/c.py", ["@logs"]],
  ["my files/a.py", ["@spaces"]],
  ["Docs/a.md", ["@all"]],
])("GitHub gives %s to %j", (path, owners) => {
  expect(ownersFrom(codeowners(".github/CODEOWNERS", GITHUB))(path)).toEqual(owners);
});

const GITLAB = `
* @all
!*.lock
[Docs][2] @writers
docs/
internal/README.md @editors # and @readers
!/docs/drafts/
/docs/drafts/ready.md @late
^[Data] @dba
/db
/db/**/*.sql
/app/(shop)/ @shop
[DOCS]
/docs/api/ @api
`;

test.each([
  ["a.rb", ["@all"]],
  ["deep/yarn.lock", []],
  ["web/docs/deep/a.md", ["@all", "@writers"]],
  ["x/internal/README.md", ["@all", "@editors", "@readers"]],
  ["docs/drafts/ready.md", ["@all"]],
  ["docs/api/a.md", ["@all", "@api"]],
  ["db/a.rb", ["@all"]],
  ["db/a.sql", ["@all", "@dba"]],
  ["app/(shop)/docs/a.md", ["@all", "@writers", "@shop"]],
])("GitLab gives %s to %j", (path, owners) => {
  expect(ownersFrom(codeowners("CODEOWNERS", GITLAB))(path)).toEqual(owners);
});

test("the file's place, its headings or a pipeline tell whose rules apply", () => {
  expect(hostOf(codeowners("CODEOWNERS", "[id]/page.ts @a"))).toBe("github");
  expect(hostOf(codeowners("CODEOWNERS", "* @a", true))).toBe("gitlab");
  expect(hostOf(codeowners(".gitlab/CODEOWNERS", "* @a"))).toBe("gitlab");
  expect(hostOf(codeowners(".github/CODEOWNERS", "[Docs]", true))).toBe("github");
});

const OWNED = {
  CODEOWNERS: "\ufeff/db/ @data\n/gone/ @old\n",
  "db/a.py": "a = 1\n",
  "db/b.py": "b = 1\n",
  "web/c.py": "c = 1\n",
};

test("the query counts each owner's modules, those with none, and the rules that match nothing", async () => {
  const { text } = asker(OWNED);
  expect(await text("owners")).toEqual([
    "CODEOWNERS, by GitHub's rules",
    "owners (1):",
    "  @data 2 modules, 2 lines (db/ 2)",
    "no owner: 1 module, 1 line (web/ 1)",
    "rules that match no file (1):",
    "  :2 /gone/",
  ]);
  expect((await text("owners", { path: "db/a.py" })).slice(-2)).toEqual(["decided by (1):", "  :1 /db/ @data"]);
});

test("a folder of a repository is owned by the rules at the root", async () => {
  const { dir } = asker(OWNED);
  commitAll(dir);
  const { json } = await ask("owners", {}, { dir: join(dir, "db"), cache: false, jobs: 1 });
  expect(json).toMatchObject({ owners: [{ owner: "@data", modules: 2 }], idleRules: [] });
});

test("a CODEOWNERS that the config excludes is not read", async () => {
  const { json } = asker({ ...OWNED, "archatlas.yml": "exclude: CODEOWNERS" });
  expect(await json("owners")).toMatchObject({ file: null, owners: null });
});
