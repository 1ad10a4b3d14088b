import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";

/** One entry of `corpus.json`. */
export interface Project {
  name: string;
  language: string;
  source: Partial<Record<keyof typeof FETCH, string>>;
  /** The project's folder in the unpacked package, and what is kept of it. */
  root: string;
  keep: string[];
  /** A hash of the files that the key was made from. */
  tree?: string;
  copy?: Record<string, string>;
}

export const PROJECTS: Project[] = JSON.parse(
  readFileSync(new URL("../../accuracy/corpus.json", import.meta.url), "utf8"),
);

/** Each unpacks the package named in $1 into ./package. */
const FETCH = {
  npm: 'npm pack --silent "$1" >/dev/null && tar xzf ./*.tgz -C package',
  deb: 'apt-get download "$1" && dpkg-deb --extract ./*.deb package',
  conda: `CONDA_PKGS_DIRS="$PWD/downloads" micromamba create --yes --quiet --prefix "$PWD/unused" --channel conda-forge --no-deps --download-only "$1"
    rmdir package && micromamba package extract "$(find downloads -name '*.conda' | head -n 1)" package`,
  git: 'git clone --quiet --no-checkout "https://github.com/$(cut -d@ -f1 <<<"$1")" package && git -C package checkout --quiet "$(cut -d@ -f2 <<<"$1")"',
  // Source lists of its own, so that the machine's needn't name source packages.
  debsrc: `mkdir -p lists/partial none
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' | head -n 1) bookworm main" > source.list
    apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/source.list" -o Dir::Etc::SourceParts="$PWD/none" -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
    "\${apt[@]}" update && "\${apt[@]}" source --download-only --tar-only "$1" && tar xf ./*.orig.tar.?z -C package`,
};

function treeHash(folder: string): string {
  const hash = createHash("sha256");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    lstatSync(join(folder, file)).isFile(),
  );
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(join(folder, file)));
  return hash.digest("hex").slice(0, 16);
}

/** A project's folder in the user's cache, downloaded if it isn't there. */
export function folderOf({ name, source, root, keep, tree, copy = {} }: Project): string {
  const home = envPaths("archatlas-corpus", { suffix: "" }).cache;
  const folder = join(home, name);
  if (existsSync(folder)) return folder;

  mkdirSync(home, { recursive: true });
  const work = mkdtempSync(join(home, ".download-"));
  try {
    const [[registry, spec]] = Object.entries(source) as [[keyof typeof FETCH, string]];
    mkdirSync(join(work, "package"));
    execFileSync("bash", ["-ec", FETCH[registry], "fetch", spec], {
      cwd: work,
      stdio: ["ignore", "ignore", "inherit"],
    });
    const kept = join(work, "kept");
    for (const path of keep)
      cpSync(join(work, "package", root, path), join(kept, path), { recursive: true, verbatimSymlinks: true });
    if (tree && treeHash(kept) !== tree)
      throw new Error(`${spec} no longer holds the files that the key of ${name} was made from`);
    for (const [from, to] of Object.entries(copy)) copyFileSync(join(kept, from), join(kept, to));
    renameSync(kept, folder);
    return folder;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** The folder of the corpus's project of this name, or else the folder at this path. */
export function folderNamed(name: string): string {
  const project = PROJECTS.find((each) => each.name === name);
  if (!project && !existsSync(name)) throw new Error(`${name} is neither a project of the corpus nor a folder`);
  return project ? folderOf(project) : name;
}
