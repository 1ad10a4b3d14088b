import { existsSync, realpathSync } from "node:fs";
import { mkdir, readdir, readFile, stat, symlink, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../model/errors.ts";

export const packageRoot = fileURLToPath(new URL("../../", import.meta.url));

const SITE_SOURCES = [
  "astro.config.mjs",
  "content/guide",
  "content/idioms",
  "public",
  "src/site",
  "src/model",
  "src/bundle",
];

/** No page needs them, and the Action installs them only for a run that may ask a model. */
const MODEL_PACKAGES = ["@anthropic-ai/sdk", "openai"];

/**
 * Makes `folder` an Astro project of its own. Astro and Vite write beside the sources and look upwards for
 * settings, but the installed package may be read-only, shared by two runs, or inside someone else's project.
 */
export async function prepareWorkspace(folder: string): Promise<void> {
  const manifestFile = path.join(packageRoot, "package.json");
  const { dependencies } = JSON.parse(await readFile(manifestFile, "utf8")) as { dependencies: Record<string, string> };

  for (const source of SITE_SOURCES) await copyTree(path.join(packageRoot, source), path.join(folder, source));
  await writeFile(path.join(folder, "package.json"), JSON.stringify({ private: true, type: "module", dependencies }));
  await writeFile(path.join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: { target: "es2023" } }));

  // One link for each package, not one for node_modules: they may be hoisted to different levels.
  for (const name of Object.keys(dependencies).filter((each) => !MODEL_PACKAGES.includes(each))) {
    const link = path.join(folder, "node_modules", name);
    await mkdir(path.dirname(link), { recursive: true });
    await symlink(installedFolderOf(name, manifestFile), link, "junction");
  }
}

/** `fs.cp` would carry over the modes of a read-only install, and the copy could then not be removed. */
async function copyTree(from: string, to: string): Promise<void> {
  if ((await stat(from)).isDirectory()) {
    await mkdir(to, { recursive: true });
    for (const name of await readdir(from)) await copyTree(path.join(from, name), path.join(to, name));
  } else {
    await writeFile(to, await readFile(from));
  }
}

function installedFolderOf(name: string, manifestFile: string): string {
  const searched = createRequire(manifestFile).resolve.paths(name) ?? [];
  const folder = searched.map((modules) => path.join(modules, name)).find((candidate) => existsSync(candidate));
  if (!folder) {
    throw new UserError({ cause: `the package "${name}" is not installed`, fix: "Install archatlas again." });
  }
  return realpathSync(folder);
}
