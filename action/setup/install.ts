import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { log } from "../text.ts";
import { type Installation, isInstalled, type Layer, markInstalled } from "./installation.ts";
import { npm } from "./npm.ts";

const INSTALL_FLAGS = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund", "--no-engine-strict"];

/** Given a manifest that names only some packages, `npm ci` installs just those, at the lockfile's versions. */
export async function install(layer: Layer, { checkout, home }: Installation): Promise<void> {
  if (isInstalled(layer)) return;
  log(`Installing the ${layer.name} packages`);
  const { folder, packages, buildPackages, products } = layer;
  const run = (...args: string[]): Promise<string> => npm(args, folder, join(home, "npm-cache"));
  const copy = (name: string): void => writeFileSync(join(folder, name), readFileSync(join(checkout, name)));

  // A restore that broke off may have left some of them.
  for (const product of products) rmSync(product, { recursive: true, force: true });
  const { overrides } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  const dependencies = { ...packages, ...buildPackages };
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies, overrides }));
  copy("package-lock.json");
  await run("ci", ...INSTALL_FLAGS);

  if (buildPackages) {
    copy("package.json");
    await run("run", "build");
    for (const name of Object.keys(buildPackages)) rmSync(join(folder, "node_modules", name), { recursive: true });
  }
  markInstalled(layer);
}
