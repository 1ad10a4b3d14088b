import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { run, SHOP } from "../site/fixture.ts";
import { projectRoot } from "../support/package.ts";
import { write } from "../support/repository.ts";

const scratch = mkdtempSync(path.join(os.tmpdir(), "archatlas-install-"));
const otherFileSystem = mkdtempSync(path.join(existsSync("/dev/shm") ? "/dev/shm" : os.tmpdir(), "archatlas-out-"));

const TRAP = 'throw new Error("the analysed project\'s settings were run");\n';
/** Settings that Astro, Vite or Pagefind would obey, or choke on, if they saw them. */
const FOREIGN_SETTINGS = {
  "astro.config.mjs": TRAP,
  "vite.config.mjs": TRAP,
  "postcss.config.cjs": TRAP,
  "tsconfig.json": '{ "extends": "./not-there.json" }',
  "pagefind.toml": "not = [toml",
  ".env": "ARCHATLAS_BASE_PATH=/from-env/\nNODE_ENV=development\n",
};

afterAll(async () => {
  await run("chmod", ["-R", "u+w", scratch]);
  for (const folder of [scratch, otherFileSystem]) rmSync(folder, { recursive: true, force: true });
}, 120_000);

const SOURCES: Record<string, () => Promise<string>> = {
  async tarball() {
    const { stdout } = await run("npm", ["pack", "--silent", "--pack-destination", scratch], { cwd: projectRoot });
    return path.join(scratch, stdout.trim().split("\n").at(-1) ?? "");
  },
  // This one holds what is committed.
  git: async () => `git+${pathToFileURL(projectRoot).href.replace(/\/$/, "")}`,
};

/** Root ignores file modes, so the proof that nothing was written is that no entry has changed. */
function changeTimes(folder: string): Record<string, number> {
  const names = ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" })];
  return Object.fromEntries(names.map((name) => [name, lstatSync(path.join(folder, name)).ctimeMs]));
}

describe.each(Object.entries(SOURCES))("installed from %s into the project that it analyses", (name, sourceOf) => {
  const project = path.join(scratch, name, "a project");
  const temporary = path.join(scratch, name, "tmp");
  const modules = path.join(project, "node_modules");

  beforeAll(async () => {
    write({ ...SHOP, "package.json": '{ "name": "shop" }' }, project);
    await run("npm", ["install", "--omit=dev", "--no-audit", "--no-fund", await sourceOf()], { cwd: project });
    write(FOREIGN_SETTINGS, project);
    mkdirSync(temporary);
    await run("chmod", ["-R", "a-w", project]);
  });

  function build(out: string, basePath: string) {
    const env = { ...process.env, TMPDIR: temporary, ARCHATLAS_CACHE_DIR: path.join(scratch, name, "cache") };
    const command = [path.join(modules, ".bin/archatlas"), "build", "--out", out, "--base-path", basePath];
    return run(process.execPath, command, { cwd: project, env });
  }

  test("it brings no development dependencies", () => {
    expect(readdirSync(modules)).toContain("pagefind");
    expect(
      ["astro", "vite", "rolldown", "openai", "vitest", "typescript", "@biomejs"].filter((tool) =>
        existsSync(path.join(modules, tool)),
      ),
    ).toEqual([]);
  });

  test("it takes under 150 MB, and holds the licences of what it bundles", async () => {
    const megabytes = Number.parseInt((await run("du", ["-sm", modules])).stdout, 10);
    console.log(`Installed from ${name}: ${megabytes} MB`);
    expect(megabytes).toBeLessThan(150);
    const licences = (folder: string) =>
      readFileSync(path.join(modules, "archatlas/dist", folder, "LICENCES.txt"), "utf8");
    expect(licences("lib")).toMatch(/^==== openai .*\n\n\s*Apache License/m);
    expect(licences("site")).toMatch(/^==== three .*\n\nThe MIT License/m);
  });

  test("its types need no package that it does not bring", async () => {
    const program = write(
      {
        "use.mts": 'import { loadGraph } from "archatlas";\nconst count: number = (await loadGraph()).files.length;\n',
      },
      path.join(scratch, name, "user"),
    );
    symlinkSync(modules, path.join(program, "node_modules"));
    const types = ["--types", "node", "--typeRoots", path.join(projectRoot, "node_modules/@types")];
    const tsc = path.join(projectRoot, "node_modules/typescript/bin/tsc");
    await run(process.execPath, [tsc, "use.mts", "--noEmit", "--module", "nodenext", ...types], { cwd: program });
  });

  test("two builds at once, one on another file system, write only their output", async () => {
    const before = changeTimes(project);
    const outs = { "/near/": path.join(scratch, name, "out"), "/far/": path.join(otherFileSystem, name) };
    const runs = await Promise.all(Object.entries(outs).map(([basePath, out]) => build(out, basePath)));

    for (const [basePath, out] of Object.entries(outs)) {
      const page = readFileSync(path.join(out, "site/modules/web/cart.ts/index.html"), "utf8");
      const stylesheet = new RegExp(`href="${basePath}(assets/[^"]+\\.css)"`).exec(page)?.[1];
      expect(page).toContain("What a customer is about to buy.");
      for (const file of [stylesheet, "pagefind/pagefind.js", "guide/index.html", "grammars/python.json.gz"]) {
        expect(existsSync(path.join(out, "site", String(file))), file).toBe(true);
      }
    }
    expect(runs.map(({ stdout, stderr }) => stdout + stderr).join("")).not.toMatch(
      /\[(astro|vite|build|content)\]|telemetry/i,
    );
    expect(changeTimes(project)).toEqual(before);
    expect(readdirSync(temporary).filter((entry) => entry.startsWith("archatlas"))).toEqual([]);
  });
});
