import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { type InitOptions, init } from "../../src/index.ts";
import { projectRoot } from "../support/package.ts";
import { git, read, scratch, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";

/** With `uses: ./`, actionlint also checks the workflow against action.yml's inputs and outputs. */
function workflowOf(options: InitOptions = {}, folder = ""): string {
  const root = write(
    Object.fromEntries(["", ...(options.split ?? [])].map((part) => [posix.join(folder, part, "a.ts"), ""])),
  );
  git(root, "init", "-q", "-b", "main");
  return read(init({ action: "./", ...options, dir: join(root, folder) }).files[0]?.path ?? "");
}

test("this repository has the workflow that init writes, which the manual links to", () => {
  expect(read(projectRoot, ".github/workflows/atlas.yml")).toBe(workflowOf());
});

test("the guide to a first atlas holds what init says of Pages and of private repositories", () => {
  const [switchPagesOn = ""] = init({ dir: scratch(), action: "./" }).nextSteps;
  const steps = read(projectRoot, "docs/guides/publish.md");
  expect(steps).toContain(switchPagesOn);
  expect(steps).toMatch(/private repository gets .* no site.*--private-site/s);
});

test("the manual says what Enterprise Server needs in place of each artifact and Pages action", () => {
  const workflows = workflowOf({ split: ["web"] }) + workflowOf({ mode: "artifact" });
  const used = new Set(workflows.match(/actions\/[\w-]*(artifact|pages)/g));
  const [section = ""] = /## Enterprise Server.*?\n## /s.exec(read(projectRoot, "docs/action.md")) ?? [];
  expect(new Set(section.match(/actions\/[\w-]+/g))).toEqual(used);
});

test("the workflow for parts is the one that the manual links to", async () => {
  const workflow = workflowOf({ action: "OWNER/archatlas@v0", split: ["apps/web", "services/api"] });
  await expect(workflow).toMatchFileSnapshot("split-workflow.yml");
});

test("the workflow for a system is the one that the manual links to", async () => {
  const workflow = workflowOf({ action: "OWNER/archatlas@v0", system: ["acme/web", "acme/orders"] });
  await expect(workflow).toMatchFileSnapshot("system-workflow.yml");
});

test("this repository's workflow runs the tests and the Action on Windows and macOS", () => {
  const jobs: { strategy?: { matrix: object }; steps: { run?: string; uses?: string }[] }[] = Object.values(
    parse(read(projectRoot, ".github/workflows/ci.yml")).jobs,
  );
  for (const step of ["npm test", "./"]) {
    const job = jobs.find(({ steps }) => steps.some(({ run, uses }) => (run ?? uses) === step));
    expect(job).toMatchObject({ "runs-on": expect.stringContaining("matrix.os") });
    expect(JSON.stringify(job?.strategy?.matrix)).toMatch(/windows-latest.*macos-latest/);
  }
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

// The step is a script for the workflow's Ubuntu runner, and Windows has no user ids to run it under.
test.skipIf(ON_WINDOWS)(
  "a subfolder joins a site that it may not write to, and never takes the place of one that was not built",
  () => {
    const { steps } = parse(workflowOf({ siteDir: "./_site/", subfolder: "code/atlas" })).jobs.atlas;
    const [, atlas, { run, env }, upload] = steps;
    const [temporary, ATLAS] = [scratch(), write({ "index.html": "atlas" })];
    const inTemporary = (path: string) => path.replace(/\$\{\{ runner\.temp \}\}/, temporary);
    const [built, unbuilt] = [write({ "_site/index.html": "home", "_site/logo -> ../logo": "", logo: "A" }), scratch()];
    for (const dir of [temporary, ATLAS, built, unbuilt]) chmodSync(dir, 0o777);
    // Root may write anywhere, so it runs the step as another user, as the runner does.
    const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
    const variables = { PATH: process.env.PATH, ...env, ATLAS, JOINED: inTemporary(env.JOINED ?? "") };
    const copyIn = (cwd: string) => spawnSync("bash", ["-ec", run], { cwd, env: variables, ...user }).status;

    chmodSync(join(built, "_site"), 0o555);
    const statuses = [copyIn(unbuilt), copyIn(built)];
    chmodSync(join(built, "_site"), 0o755);
    expect(statuses).toEqual([1, 0]);
    expect(atlas.with).toEqual({ subfolder: "code/atlas" });
    const uploaded = ["index.html", "logo", "code/atlas/index.html"].map((path) =>
      read(inTemporary(upload.with.path), path),
    );
    expect(uploaded).toEqual(["home", "A", "atlas"]);
  },
);

test("actionlint passes on this repository's workflows, and on each that init writes", ({ skip }) => {
  skip(process.platform !== "linux", "the workflows are the same on every system, and Linux lints them");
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
    workflowOf({ system: ["acme/web", "other/web", "acme/1.0"] }),
    workflowOf({ system: ["acme/web"], action: "acme/archatlas@v0", mode: "artifact" }),
    workflowOf({ system: ["acme/web"], siteDir: "_site", privateSite: true }),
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
