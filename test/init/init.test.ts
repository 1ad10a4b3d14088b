import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { configSchema } from "../../src/config/schema.ts";
import { parseSettings } from "../../src/config/settings.ts";
import { init } from "../../src/index.ts";
import { actionAddress } from "../../src/init/address.ts";
import { runCli } from "../support/package.ts";
import { commitAll, git, read, scratch, write } from "../support/repository.ts";

const action = "acme/archatlas@v0";
const cli = (dir: string, ...args: string[]) => runCli(dir, ["init", ...args]);

test("it writes both files, and warns that deploying replaces a site", () => {
  const dir = scratch();
  const { status, stdout, stderr } = cli(dir, "--action", action);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Wrote .github[\\/]workflows[\\/]atlas.yml\nWrote archatlas.yml\nNext:\n.*Pages/);
  expect(stderr).toMatch(/replaces this repository's Pages site.*--mode subfolder.*--mode artifact/);
  expect(read(dir, ".github/workflows/atlas.yml")).toContain(`uses: ${action}\n`);
});

test("without the Action's address it writes the config, and says what the workflow lacks", () => {
  const dir = write({ "web/a.ts": "" });
  expect(cli(dir, "--split", "web")).toMatchObject({ status: 2, stderr: expect.stringContaining("Pass --action") });
  expect(cli(dir)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Wrote archatlas.yml\nNext:\n.*--action OWNER\/REPO@REF/),
    stderr: expect.stringMatching(/No workflow was written.*"uses:" needs the Action's address/),
  });
  expect(readdirSync(dir)).toEqual(["archatlas.yml", "web"]);
  expect(init({ dir, action }).files.map((file) => file.written)).toEqual([true, false]);
  expect(init({ dir })).toMatchObject({ files: [{ written: false }, { written: false }], warnings: [] });
});

test("it overwrites nothing, under either extension or through a link", () => {
  const dir = write({ ".github/workflows/atlas.yaml": "mine", "archatlas.yml -> elsewhere.yml": "" });
  const { files, warnings } = init({ dir, action });
  expect({ written: files.map((file) => file.written), warnings }).toEqual({ written: [false, false], warnings: [] });
  expect(readdirSync(join(dir, ".github/workflows"))).toEqual(["atlas.yaml"]);
  expect(existsSync(join(dir, "elsewhere.yml"))).toBe(false);
});

test.each([
  [["--action", "archatlas"], "--action OWNER/REPO@REF"],
  [["--action", "a/b@v0\nrun: x"], "is not the address of an action"],
  [["--action", action, "--mode", "subfolder"], "Pass --site-dir"],
  [["--action", action, "--mode", "artifact", "--site-dir", "docs"], "only with --mode subfolder"],
  [["--action", action, "--site-dir", "../docs"], "--site-dir cannot be"],
  [["--action", action, "--site-dir", "docs", "--subfolder", "."], "--subfolder cannot be"],
])("%j writes nothing, and says what to pass", (args, words) => {
  const dir = scratch();
  expect(cli(dir, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(readdirSync(dir)).toEqual([]);
});

test("in a folder of a repository, the workflow goes to the root and names the folder and the default branch", () => {
  const root = write({ "apps/web/a.ts": "" });
  git(root, "init", "-q", "-b", "set-up");
  git(root, "update-ref", "refs/remotes/origin/trunk", commitAll(root));
  git(root, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  init({ dir: join(root, "apps/web"), action });
  const workflow = parse(read(root, ".github/workflows/atlas-apps-web.yml"));
  expect(workflow.on.push.branches).toEqual(["trunk"]);
  expect(workflow.jobs.atlas.steps[1].with).toEqual({ folder: "apps/web" });
  expect(existsSync(join(root, "apps/web/archatlas.yml"))).toBe(true);
});

describe("--split", () => {
  const FILES = { "apps/web/a.ts": "", "apps/1.0/a.py": "", "apps/docs/a.md": "" };

  test("names each folder once, from the repository's root, and warns of a config that no part reads", () => {
    const root = write({ ...FILES, "apps/archatlas.yml": "source: none\n" });
    git(root, "init", "-q");
    const { status, stderr } = cli(join(root, "apps"), "--action", action, "--split", "./web/", "1.0");
    expect({ status, stderr }).toEqual({
      status: 0,
      stderr: expect.stringMatching(/No part reads archatlas.yml.*"source"/),
    });
    const { part } = parse(read(root, ".github/workflows/atlas-apps.yml")).jobs;
    expect(part.strategy).toEqual({ "fail-fast": false, matrix: { folder: ["apps/web", "apps/1.0"] } });
    expect(init({ dir: join(root, "apps"), split: ["web"] }).warnings).toEqual([expect.stringContaining("delete it")]);
  });

  test.each([
    [["."], "not a folder below the root"],
    [["../elsewhere"], "not a folder below the root"],
    [["apps/wep"], '"apps/wep" is not a folder'],
    [["apps/web/a.ts"], "is not a folder"],
    [["apps/web", "apps/web/"], "there twice"],
    [["apps", "apps/web"], '"apps/web" and "apps" overlap'],
    [["apps/odd "], "cannot be passed through a workflow"],
    [["apps/web", "apps/docs"], 'no source that archatlas reads in "apps/docs"'],
    [Array(257).fill("apps/web"), "at most 256"],
  ])("%#: folders that cannot be parts are refused, and nothing is written", (split, words) => {
    const dir = write(split.includes("apps/odd ") ? { "apps/odd /a.ts": "" } : FILES);
    expect(() => init({ dir, action, split })).toThrow(words);
    expect(readdirSync(dir)).toEqual(["apps"]);
  });
});

describe("the action's address", () => {
  test.each([
    "acme/atlas",
    "github:acme/atlas",
    "git@github.com:acme/atlas.git",
    { url: "git+https://github.com/acme/atlas.git" },
  ])("comes from the repository %j", (repository) => {
    expect(actionAddress(undefined, { version: "2.1.0", repository })).toBe("acme/atlas@v2");
  });

  test.each([undefined, "gitlab:acme/atlas", "https://gitlab.com/acme/atlas"])(
    "is not guessed from %j",
    (repository) => {
      expect(actionAddress(undefined, { version: "0.1.0", repository })).toBeUndefined();
    },
  );
});

test("the config changes nothing as it is, and shows every setting once its examples are uncommented", () => {
  const dir = scratch();
  init({ dir, action });
  const text = read(dir, "archatlas.yml");
  const uncommented = text.replace(/^# /gm, "");
  expect(parseSettings(text, "archatlas.yml")).toEqual(parseSettings(undefined, "archatlas.yml"));
  expect(parseSettings(uncommented, "archatlas.yml").title).toBe("My project");
  expect(Object.keys(parse(uncommented)).sort()).toEqual(Object.keys(configSchema.shape).sort());
});
