import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { log } from "../text.ts";
import { copySources, type Installation, markInstalled, type PackageLayer } from "./installation.ts";
import { npm } from "./npm.ts";

const INSTALL_FLAGS = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund", "--no-engine-strict"];

/** Given a manifest that names only some packages, `npm ci` installs just those, at the lockfile's versions. */
export async function install(layer: PackageLayer, installation: Installation): Promise<void> {
  const { checkout, home, core } = installation;
  log(`Installing the ${layer.name} packages`);
  const { folder, packages, build, products } = layer;
  const run = (cwd: string, ...args: string[]): Promise<string> => npm(args, cwd, join(home, "npm-cache"));
  const copy = (name: string, to: string): void => writeFileSync(join(to, name), readFileSync(join(checkout, name)));
  const { overrides } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  const installOnly = async (dependencies: PackageLayer["packages"]): Promise<void> => {
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies, overrides }));
    copy("package-lock.json", folder);
    await run(folder, "ci", ...INSTALL_FLAGS);
    // The package finds its own files by its name.
    copy("package.json", core.folder);
  };

  // A restore that broke off may have left some of them.
  for (const product of products) rmSync(product, { recursive: true, force: true });
  if (build) {
    copySources(installation, "build");
    await installOnly({ ...packages, ...build.packages });
    await run(core.folder, "run", build.script);
  }
  await installOnly(packages);
  markInstalled(layer);
}
