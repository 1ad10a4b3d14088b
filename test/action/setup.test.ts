import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planInstallation } from "../../action/setup/installation.ts";
import { findNpm } from "../../action/setup/npm.ts";
import { inert, shorten } from "../../action/text.ts";
import { projectRoot } from "../support/package.ts";
import { graphAt, scratch, write } from "../support/repository.ts";
import { hostProject, NEW_RATE } from "./project.ts";
import { metadata, offlineRunner, runnerWith, runStep } from "./runner.ts";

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

test("an error that nothing catches is reported, and issues no command of its own", async () => {
  const runner = await offlineRunner(scratch());
  const fault = write({ "fault.cjs": 'process.once("beforeExit", () => Promise.reject(new Error("##[group]x")));' });
  const node = [...runner.node, "--require", join(fault, "fault.cjs")];
  const job = (await hostProject()).pullRequest(NEW_RATE);
  const { status, summary, commands, log } = await runStep({ ...runner, node }, job);
  expect({ status, commands }).toMatchObject({ status: 1, commands: [{ command: "error", title: "archatlas" }] });
  expect(log).toContain("## [group]x");
  expect(summary).toContain("met a bug of its own");
});

test("each build is given the packages that it imports, and a pull request does without the site's", async () => {
  const { edges } = await graphAt(join(projectRoot, "src"));
  const imports = edges.filter((edge) => edge.kind === "import" && edge.timing !== "type");
  /** The packages that these files import, themselves or through others. */
  function packagesUnder(isRoot: (file: string) => boolean): string[] {
    const files = new Set(imports.map(({ from }) => from).filter(isRoot));
    for (const file of files) for (const { from, to } of imports) if (from === file) files.add(to);
    const outside = imports.filter(({ scope, to }) => scope === "external" && !/^(node|astro):/.test(to));
    return [...new Set(outside.filter(({ from }) => files.has(from)).map(({ to }) => to))];
  }
  const { core, site } = planInstallation(projectRoot, "/tmp");
  const forCore = { ...core.packages, ...core.build?.packages };
  const forSite = { ...core.packages, ...site.packages, ...site.build?.packages };

  // Only the step that indexes a site loads its search, and only the site a language's grammars.
  const ofCore = packagesUnder(
    (file) => !/^(site\/|publish\/(search|steps\/index-search)|languages\/\w+\/display)/.test(file),
  );
  expect(ofCore).toContain("zod");
  expect(ofCore.filter((name) => !(name in forCore))).toEqual([]);
  expect(["astro", "pagefind", "react", "shiki", "three"].filter((name) => name in forCore)).toEqual([]);
  const ofSite = packagesUnder((file) => file.startsWith("site/"));
  expect(ofSite).toContain("three");
  expect(ofSite.filter((name) => !(name in forSite))).toEqual([]);
  const loaded = imports.filter(
    ({ to, timing }) => /^narrate\/providers\/(?!provider\.ts)/.test(to) && timing === "load",
  );
  expect(loaded).toEqual([]);
});

test("the toolkit is no dependency of the command, and the version follows the sources", () => {
  const manifest = readFileSync(join(projectRoot, "package.json"), "utf8");
  const plan = (source: string) => planInstallation(write({ "package.json": manifest, "src/a.ts": source }), "/tmp");
  expect(Object.keys(plan("").toolkit.packages)).toEqual(["@actions/cache"]);
  expect(Object.keys(plan("").core.packages)).toContain("@actions/core");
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
