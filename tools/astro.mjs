// Stands in for Astro's command line, which refuses Node 20. `build` does nothing if its inputs are as they were.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

const OUTPUT = "dist/site";
/** Inside the output, so that neither can go without the other. */
const STAMP = join(OUTPUT, "inputs.json");
/** Besides the modules that the last build compiled. A file that is added to one of these may be a new page. */
const INPUTS = ["astro.config.mjs", "package-lock.json", "tools", "src/site", "content/guide", "public"];

/** @type {(path: string) => string[]} */
function filesAt(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

/** The site finds these by their names, so a new language's are inputs before any build has compiled them. */
const languageFiles = () => filesAt("src/languages").filter((file) => /(display\.ts|idioms\.yml)$/.test(file));

/** @type {(modules: string[]) => string} */
function hashOf(modules) {
  const hash = createHash("sha256");
  for (const file of [...INPUTS, ...languageFiles(), ...modules].flatMap(filesAt))
    hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

function isCurrent() {
  if (!existsSync(STAMP)) return false;
  const { modules, hash } = JSON.parse(readFileSync(STAMP, "utf8"));
  return hashOf(modules) === hash;
}

async function build() {
  if (isCurrent()) return;
  rmSync(OUTPUT, { recursive: true, force: true });
  process.env.NODE_ENV = "production";
  await (await import("astro")).build({ logLevel: "error" });
  /** @type {string[]} */
  const compiled = JSON.parse(readFileSync(join(OUTPUT, "modules.json"), "utf8"));
  rmSync(join(OUTPUT, "modules.json"));
  const modules = compiled.map((id) => relative(".", id)).filter((file) => /^src[\\/](?!site[\\/])/.test(file));
  writeFileSync(STAMP, JSON.stringify({ modules: modules.sort(), hash: hashOf(modules) }));
}

process.env.ASTRO_TELEMETRY_DISABLED = "1";
const [, , command] = process.argv;
if (command === "build") await build();
else if (command === "dev") await (await import("astro")).dev({});
else await (await import("astro")).sync({ logLevel: "error" });
