import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** What only `src/site` and `src/publish` import. A pull request does without them. */
const SITE_PACKAGES = ["@astrojs/react", "astro", "pagefind", "react", "react-dom", "shiki", "sirv", "three"];

/** What only the model's providers import. A run with no key and no address for a model does without them. */
const MODEL_PACKAGES = ["@anthropic-ai/sdk", "openai"];

export const LATE_PACKAGES = [...SITE_PACKAGES, ...MODEL_PACKAGES];

/** What `npm run build` needs beyond the package's dependencies. */
const BUILD_PACKAGES = ["@types/node", "typescript"];

/** A part of the lockfile that is installed, and cached, by itself. */
export interface Layer {
  name: "toolkit" | "site" | "model" | "core";
  folder: string;
  /** Names and ranges, as in package.json. */
  packages: Record<string, string>;
  /** For a layer that is compiled: packages that are removed afterwards. */
  buildPackages?: Record<string, string>;
  /** The folders that installing makes. */
  products: string[];
}

export interface Installation {
  /** The action's own checkout, which is only read. */
  checkout: string;
  /** The files that are needed from it. */
  sources: string[];
  /** Differs whenever the installed files would. */
  version: string;
  home: string;
  toolkit: Layer;
  site: Layer;
  model: Layer;
  core: Layer;
}

interface Manifest {
  files: string[];
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

function filesUnder(root: string, path: string): string[] {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesUnder(root, `${path}/${name}`));
}

/** The parser is a native module, built for one C library. */
const isMusl = (): boolean => existsSync("/lib") && readdirSync("/lib").some((name) => name.startsWith("ld-musl-"));

function versionOf(checkout: string, sources: string[]): string {
  const hash = createHash("sha256").update(`${process.versions.modules} ${isMusl()}`);
  for (const path of sources) hash.update(`\0${path}\0`).update(readFileSync(join(checkout, path)));
  return `${process.platform}-${process.arch}-${hash.digest("hex").slice(0, 16)}`;
}

const pick = (ranges: Record<string, string>, wanted: (name: string) => boolean): Record<string, string> =>
  Object.fromEntries(Object.entries(ranges).filter(([name]) => wanted(name)));

/** The layers lie one inside the other, so that Node finds the outer ones' packages from the innermost. */
export function planInstallation(checkout: string, temporaryFolder: string): Installation {
  const manifest: Manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  const shipped = manifest.files.filter((path) => path !== "dist");
  const roots = ["package.json", "package-lock.json", "tsconfig.json", "src", "action", ...shipped];
  const sources = [...new Set(roots.flatMap((path) => filesUnder(checkout, path)))].sort();
  const version = versionOf(checkout, sources);
  const home = join(temporaryFolder, "archatlas", version);
  const [site, model, core] = [join(home, "site"), join(home, "site/model"), join(home, "site/model/archatlas")];
  const layer = (name: Layer["name"], folder: string, packages: Layer["packages"]): Layer => ({
    name,
    folder,
    packages,
    products: [join(folder, "node_modules")],
  });
  const { dependencies, devDependencies } = manifest;
  const toolkitPackages = pick(devDependencies, (name) => name.startsWith("@actions/"));
  const sitePackages = pick(dependencies, (name) => SITE_PACKAGES.includes(name));
  const modelPackages = pick(dependencies, (name) => MODEL_PACKAGES.includes(name));
  return {
    checkout,
    sources,
    version,
    home,
    toolkit: layer("toolkit", home, toolkitPackages),
    site: layer("site", site, sitePackages),
    model: layer("model", model, modelPackages),
    core: {
      name: "core",
      folder: core,
      packages: pick(dependencies, (name) => !LATE_PACKAGES.includes(name)),
      buildPackages: pick(devDependencies, (name) => BUILD_PACKAGES.includes(name)),
      products: [join(core, "node_modules"), join(core, "dist")],
    },
  };
}

/** With `uses: ./` the checkout is the caller's work tree, so nothing may be built there. */
export function copySources({ checkout, sources, core }: Installation): void {
  for (const path of sources) {
    mkdirSync(dirname(join(core.folder, path)), { recursive: true });
    writeFileSync(join(core.folder, path), readFileSync(join(checkout, path)));
  }
}

const markerOf = (layer: Layer): string => join(layer.folder, ".installed");

/** Whether an earlier step of this job left the layer complete. */
export const isInstalled = (layer: Layer): boolean => existsSync(markerOf(layer));

export const markInstalled = (layer: Layer): void => writeFileSync(markerOf(layer), "");
