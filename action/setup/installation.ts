import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The one dependency that only a site needs. A pull request does without it. */
const SITE_PACKAGES = ["pagefind"];

/** It writes the Actions cache. A warm pull request does without it, and the rest of the toolkit is part of the core. */
const CACHE_PACKAGE = "@actions/cache";

/** Development dependencies that only `npm run build:site` needs. */
const SITE_BUILD_PACKAGES = ["@astrojs/react", "astro", "react", "react-dom", "shiki", "three"];

/** And those that the site shares with the rest, since it reads the bundle and matches names. */
const IN_BOTH_BUILDS = ["fastest-levenshtein", "markdown-it", "picomatch", "yaml"];

/** Development dependencies that neither build needs. All others are bundled, or do the bundling. */
const CHECKING_PACKAGES =
  /^(@(actions|biomejs|microsoft|types)\/.*|@astrojs\/check|ajv|axe-core|fast-check|playwright-core|puppeteer-core|typescript|vitest)$/;

/** What a run reads, besides the package's `files`. */
const RUN_SOURCES = ["package.json", "action"];

/** What only the builds read. */
const BUILD_SOURCES = [
  "package-lock.json",
  "tsconfig.json",
  "astro.config.mjs",
  "content/guide",
  "content/idioms",
  "src",
  "tools",
];

/** A part of the lockfile that is installed, and cached, by itself. */
export interface PackageLayer {
  name: "toolkit" | "site" | "core";
  folder: string;
  /** Names and ranges, as in package.json. */
  packages: Record<string, string>;
  /** For a layer that is compiled: the script of package.json that does it, and packages that are removed afterwards. */
  build?: { script: string; packages: Record<string, string> };
  /** What installing makes. */
  products: string[];
}

export interface Installation {
  /** The action's own checkout, which is only read. */
  checkout: string;
  /** The files that are needed from it, by every run and by the builds. */
  sources: { run: string[]; build: string[] };
  /** Differs whenever the installed files would. */
  version: string;
  home: string;
  toolkit: PackageLayer;
  site: PackageLayer;
  core: PackageLayer;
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
  const listed = (roots: string[]): string[] => roots.flatMap((path) => filesUnder(checkout, path)).sort();
  const sources = { run: listed([...RUN_SOURCES, ...shipped]), build: listed(BUILD_SOURCES) };
  const version = versionOf(checkout, [...sources.run, ...sources.build]);
  const home = join(temporaryFolder, "archatlas", version);
  const [site, core] = [join(home, "site"), join(home, "site/archatlas")];
  const { dependencies, devDependencies } = manifest;
  const toBuild = pick(devDependencies, (name) => !CHECKING_PACKAGES.test(name));
  return {
    checkout,
    sources,
    version,
    home,
    toolkit: {
      name: "toolkit",
      folder: home,
      packages: pick(devDependencies, (name) => name === CACHE_PACKAGE),
      products: [join(home, "node_modules")],
    },
    site: {
      name: "site",
      folder: site,
      packages: pick(dependencies, (name) => SITE_PACKAGES.includes(name)),
      build: {
        script: "build:site",
        packages: pick(toBuild, (name) => [...SITE_BUILD_PACKAGES, ...IN_BOTH_BUILDS].includes(name)),
      },
      products: [join(site, "node_modules"), join(core, "dist/site")],
    },
    core: {
      name: "core",
      folder: core,
      packages: {
        ...pick(dependencies, (name) => !SITE_PACKAGES.includes(name)),
        ...pick(devDependencies, (name) => name.startsWith("@actions/") && name !== CACHE_PACKAGE),
      },
      build: { script: "build:code", packages: pick(toBuild, (name) => !SITE_BUILD_PACKAGES.includes(name)) },
      products: ["node_modules", "dist/index.js", "dist/cli", "dist/lib"].map((path) => join(core, path)),
    },
  };
}

/** With `uses: ./` the checkout is the caller's work tree, so nothing may be built there. */
export function copySources({ checkout, sources, core }: Installation, purpose: "run" | "build"): void {
  for (const path of sources[purpose]) {
    mkdirSync(dirname(join(core.folder, path)), { recursive: true });
    writeFileSync(join(core.folder, path), readFileSync(join(checkout, path)));
  }
}

export const cacheKeyOf = ({ name }: PackageLayer, { version }: Installation): string => `archatlas-${name}-${version}`;

const markerOf = (layer: PackageLayer): string => join(layer.folder, ".installed");

/** Whether an earlier step of this job left the layer complete. */
export const isInstalled = (layer: PackageLayer): boolean => existsSync(markerOf(layer));

export const markInstalled = (layer: PackageLayer): void => writeFileSync(markerOf(layer), "");
