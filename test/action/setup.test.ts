import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LATE_PACKAGES, planInstallation } from "../../action/setup/installation.ts";
import { findNpm } from "../../action/setup/npm.ts";
import { inert, shorten } from "../../action/text.ts";
import { graphAt, scratch, write } from "../support/repository.ts";
import { hostProject, NEW_RATE } from "./project.ts";
import { metadata, projectRoot, runnerWith, runStep } from "./runner.ts";

test.each([
  ["beside the runner's Node", { "runner/lib/node_modules/npm/bin/npm-cli.js": "", "tools/bin/npm": "" }],
  ["on PATH, as on Windows", { "tools/bin/node_modules/npm/bin/npm-cli.js": "", "tools/bin/npm": "" }],
  ["behind a link on PATH", { "share/npm-cli.js": "", "tools/bin/npm -> ../../share/npm-cli.js": "" }],
])("npm is found %s", (_, files) => {
  const dir = write(files);
  expect(findNpm(join(dir, "runner/bin/node"), join(dir, "tools/bin"))).toBe(join(dir, Object.keys(files)[0] ?? ""));
});

test("without npm, the message says what to add", () => {
  expect(() => findNpm(join(scratch(), "bin/node"), "")).toThrow("actions/setup-node");
});

test("a start-up that fails still writes the summary", async () => {
  const runner = await runnerWith(["action", "package.json", "package-lock.json"], scratch());
  const job = (await hostProject()).pullRequest(NEW_RATE);
  const { status, summary, commands } = await runStep(runner, job, { env: { npm_config_offline: "true" } });
  expect({ status, commands }).toMatchObject({ status: 1, commands: [{ command: "error" }] });
  expect(summary).toContain("npm ci failed");
});

test("outside the site and the model providers, nothing imports a package that a pull request does without", async () => {
  const { edges } = await graphAt(join(projectRoot, "src"));
  const imports = edges.filter((edge) => edge.kind === "import" && edge.timing !== "type");
  const heavy = /^(site|publish|narrate\/providers)\/(?!provider\.ts)/;
  const ofCore = imports.filter(({ from }) => !heavy.test(from));
  expect(ofCore.map(({ to }) => to)).toContain("zod");
  expect(ofCore.filter(({ to }) => LATE_PACKAGES.includes(to))).toEqual([]);
  expect(ofCore.filter(({ to, timing }) => heavy.test(to) && timing === "load")).toEqual([]);
});

test("the toolkit is no dependency of the command, and the version follows the sources", () => {
  const manifest = readFileSync(join(projectRoot, "package.json"), "utf8");
  const plan = (source: string) => planInstallation(write({ "package.json": manifest, "src/a.ts": source }), "/tmp");
  expect(Object.keys(plan("").toolkit.packages)).toContain("@actions/core");
  expect(Object.keys(JSON.parse(manifest).dependencies).filter((name) => name.startsWith("@actions/"))).toEqual([]);
  expect(plan("one").version).toBe(plan("one").version);
  expect(plan("one").version).not.toBe(plan("two").version);
});

test("logged text holds no command in either syntax, and is never cut inside a character", () => {
  expect(inert("::error::a\n  ::stop-commands::b\r::c ##[error]d")).not.toMatch(/^\s*::|\r|##\[/m);
  expect(shorten("ab😀cd", 4)).toBe("ab…");
});

test("the docs describe every input and output", () => {
  const docs = readFileSync(join(projectRoot, "docs/action.md"), "utf8");
  const names = [...Object.keys(metadata.inputs), ...Object.keys(metadata.outputs)];
  expect(names.filter((name) => !new RegExp(`^\\| [^|]*\`${name}\``, "m").test(docs))).toEqual([]);
});
