import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { type InitOptions, init } from "../../src/index.ts";
import { projectRoot } from "../action/runner.ts";
import { git, scratch, write } from "../support/repository.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** With `uses: ./`, actionlint also holds the workflow to action.yml's inputs and outputs. */
function workflowOf(options: InitOptions = {}, folder = ""): string {
  const root = write(
    Object.fromEntries(["", ...(options.split ?? [])].map((part) => [join(folder, part, "a.ts"), ""])),
  );
  git(root, "init", "-q", "-b", "main");
  return read(init({ action: "./", ...options, dir: join(root, folder) }).files[0]?.path ?? "");
}

test("this repository and the README have the workflow that init writes", () => {
  expect(read(projectRoot, ".github/workflows/atlas.yml")).toBe(workflowOf());
  expect(read(projectRoot, "README.md")).toContain(`\`\`\`yaml\n${workflowOf({ action: "OWNER/archatlas@v0" })}\`\`\``);
});

test("the manual has the workflow that init writes for parts", () => {
  const workflow = workflowOf({ action: "OWNER/archatlas@v0", split: ["apps/web", "services/api"] });
  expect(read(projectRoot, "docs/large-repositories.md")).toContain(`\`\`\`yaml\n${workflow}\`\`\``);
});

test("only the job that deploys may write to Pages, and an artifact needs no such job", () => {
  const permissionsOf = (options: InitOptions) => {
    const { permissions, jobs } = parse(workflowOf(options));
    return [permissions, ...Object.values<{ permissions: object }>(jobs).map((job) => job.permissions)];
  };
  const toComment = { contents: "read", "pull-requests": "write" };
  expect(permissionsOf({})).toEqual([{}, { ...toComment, pages: "read" }, { pages: "write", "id-token": "write" }]);
  expect(permissionsOf({ mode: "artifact" })).toEqual([{}, toComment]);
  const [, , toJoin, toDeploy] = permissionsOf({ split: ["web"], action: "acme/archatlas@v0" });
  expect([toJoin, toDeploy]).toEqual([undefined, { pages: "write", "id-token": "write" }]);
});

test("a subfolder joins the existing site, and never takes the place of one that was not built", () => {
  const { steps } = parse(workflowOf({ siteDir: "./docs/", subfolder: "code/atlas" })).jobs.atlas;
  const [, atlas, { run, env }, upload] = steps;
  const copyIn = (cwd: string) =>
    spawnSync("bash", ["-ec", run], { cwd, env: { ...process.env, ...env, ATLAS: write({ "index.html": "atlas" }) } });
  const built = write({ "docs/index.html": "home" });

  expect([atlas.with, upload.with]).toEqual([{ subfolder: "code/atlas" }, { path: "docs" }]);
  expect([copyIn(built).status, copyIn(scratch()).status]).toEqual([0, 1]);
  expect([read(built, "docs/index.html"), read(built, "docs/code/atlas/index.html")]).toEqual(["home", "atlas"]);
});

test("actionlint passes on this repository's workflows, and on each that init writes", ({ skip }) => {
  if (spawnSync("actionlint", ["--version"]).error) {
    if (process.env.CI) throw new Error("actionlint is not on PATH, and CI must lint the workflows");
    process.stderr.write("\nWARNING: actionlint is not on PATH, so NO WORKFLOW WAS LINTED.\n\n");
    skip("actionlint is not on PATH");
  }
  const own = readdirSync(join(projectRoot, ".github/workflows"));
  const workflows = [
    ...own.map((name) => read(projectRoot, ".github/workflows", name)),
    workflowOf({ action: "acme/archatlas@v0", privateSite: true, branch: "c++/1.0" }),
    workflowOf({ mode: "artifact" }),
    workflowOf({ siteDir: "_site", privateSite: true }),
    workflowOf({ split: ["apps/my app: #1", ".tools", "1.0", "on", "-x"] }),
    workflowOf({ split: ["web"], action: "acme/archatlas@v0", mode: "artifact" }),
    workflowOf({ split: ["web", "api"], siteDir: "_site", privateSite: true }, "apps"),
    workflowOf({ branch: "on" }, "apps/my app: #1"),
  ];
  const dir = write({
    "action.yml": read(projectRoot, "action.yml"),
    "action/bootstrap.ts": "",
    ...Object.fromEntries(workflows.map((text, index) => [`.github/workflows/${index}.yml`, text])),
  });
  git(dir, "init", "-q");
  const { status, stdout, stderr } = spawnSync("actionlint", [], { cwd: dir, encoding: "utf8" });
  expect({ status, findings: stdout + stderr }).toEqual({ status: 0, findings: "" });
});
