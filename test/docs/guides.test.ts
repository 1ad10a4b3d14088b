import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { hostProject, prepareAction } from "../action/project.ts";
import { CLI, projectRoot } from "../support/package.ts";
import { git, read, scratch, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";

const run = prepareAction();

const blocksOf = (guide: string, language = "sh"): string[] =>
  [...read(projectRoot, "docs/guides", guide).matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, each, text = ""]) =>
    each === language ? text : [],
  );

/** Types a guide's commands into a shell, with this build as the installed archatlas. */
function typeIn(cwd: string, commands = "") {
  const env = {
    PATH: process.env.PATH,
    HOME: write({ ".gitconfig": "[user]\nname = Reader\nemail = reader@example.com\n[push]\ndefault = current\n" }),
    NODE: process.execPath,
    MAIN: CLI,
  };
  const script = `archatlas() { "$NODE" "$MAIN" "$@"; }\n${commands}`;
  return spawnSync("bash", ["-ec", script], { cwd, env, encoding: "utf8" });
}

function addOrigin(dir: string): void {
  const origin = scratch();
  git(origin, "init", "-q", "--bare");
  git(dir, "remote", "add", "origin", origin);
}

/** The inputs that the written workflow gives the Action, as the runner hands them over. */
function inputsIn(dir: string): Record<string, string> {
  const [, step] = parse(read(dir, ".github/workflows/atlas.yml"), { schema: "failsafe" }).jobs.atlas.steps;
  return step.with ?? {};
}

const filesIn = (dir: string): Record<string, string> =>
  Object.fromEntries(
    git(dir, "ls-files")
      .split("\n")
      .map((path) => [path, read(dir, path)]),
  );

test.skipIf(ON_WINDOWS)("the guide to pull requests does what it says, from an empty folder", async () => {
  const dir = scratch();
  const [seeBreak, addRule, setUp] = blocksOf("pull-requests.md");
  const failsWith = (finding: string) => ({ status: 1, stdout: expect.stringContaining(`**error** ${finding}`) });
  expect(typeIn(dir, seeBreak)).toMatchObject(failsWith("`dangling-reference` at `web/page.ts:1`"));
  expect(typeIn(dir, addRule)).toMatchObject(failsWith("`one-way` at `db/warm.ts:1`"));
  addOrigin(dir);
  expect(typeIn(dir, setUp)).toMatchObject({ status: 0 });

  const { github, pullRequest } = await hostProject(filesIn(dir));
  const job = pullRequest({ "db/warm.ts": read(dir, "db/warm.ts") });
  const [gently] = parse(blocksOf("pull-requests.md", "yaml").join(""));
  expect(await run(job, { with: inputsIn(dir) })).toMatchObject({ status: 1 });
  expect(await run(job, { with: { ...inputsIn(dir), ...gently.with } })).toMatchObject({ status: 0 });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("`one-way`") }]);
});

test.skipIf(ON_WINDOWS)("the guide to publishing gives a push that builds the site", async () => {
  const dir = write({ "main.py": "print('hello')\n" });
  git(dir, "init", "-q", "-b", "main");
  git(dir, "add", ".");
  addOrigin(dir);
  const [, , init, push] = blocksOf("publish.md");
  expect(typeIn(dir, `${init}${push}`)).toMatchObject({ status: 0 });

  const { first, job } = await hostProject(filesIn(dir));
  const { status, outputs } = await run(job("push", first, { before: "0".repeat(40) }), { with: inputsIn(dir) });
  expect(status).toBe(0);
  expect(existsSync(join(outputs.site ?? "", "modules/main.py/index.html"))).toBe(true);
});
