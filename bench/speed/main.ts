import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { folderOf, type Project } from "../accuracy/corpus.ts";
import { type Comparison, type Cost, costOf, megabytesIn, sideBySide } from "./measure.ts";
import { pageWeightOf } from "./page-weight.ts";
import { parseTimer } from "./parse-only.ts";
import { makeSystem } from "./system.ts";

// Usage: npm run bench -- [peers] [django] [ten] [system]. With no name, all four.

const root = fileURLToPath(new URL("../../../", import.meta.url));
const projects: Project[] = JSON.parse(readFileSync(join(root, "bench/accuracy/corpus.json"), "utf8"));
const corpus = (name: string): string => folderOf(projects.find((each) => each.name === name) as Project);
const scratch = mkdtempSync(join(tmpdir(), "archatlas-bench-"));
const out = join(scratch, "out");
const RUNS = 3;
const PEERS = ["dependency-cruiser@17", "typescript@5"];

const archatlas = (cache: string, ...args: string[]): Promise<Cost> =>
  costOf({ args: [join(root, "dist/cli/main.js"), ...args], env: { ARCHATLAS_CACHE_DIR: cache } });

/** With nothing cached and nothing to replace, as on a first run. */
function cold(command: string, folder: string): Promise<Cost> {
  const cache = join(scratch, "cold");
  for (const each of [cache, out]) rmSync(each, { recursive: true, force: true });
  return archatlas(cache, command, folder, ...(command === "export" ? [] : ["--out", out]));
}

function row(work: string, cost: Cost | undefined, figure: number, unit: string, target: number): void {
  const spent = cost
    ? [`${cost.wall.toFixed(1)} s`, `${cost.cpu.toFixed(1)} s`, `${cost.megabytes.toFixed(0)} MB`]
    : ["", "", ""];
  console.log(
    `| ${[work, ...spent, `${figure.toFixed(1)} ${unit}`, target, figure <= target ? "yes" : "no"].join(" | ")} |`,
  );
  if (figure > target) process.exitCode = 1;
}

function ratioRow(work: string, result: Comparison, time: "wall" | "cpu", against: string, target: number): void {
  const unit = `× ${against} (${result.reference.toFixed(2)} s)${time === "cpu" ? ", in CPU" : ""}`;
  row(work, result, result[time] / result.reference, unit, target);
}

async function againstPeers(): Promise<void> {
  const home = join(envPaths("archatlas-corpus", { suffix: "" }).cache, "peers");
  const cruiser = join(home, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  if (!existsSync(cruiser)) execFileSync("npm", ["install", "--silent", "--no-save", "--prefix", home, ...PEERS]);
  for (const name of ["effect", "three"]) {
    const args = [cruiser, "src", "--no-config", "--ts-pre-compilation-deps", "--output-type", "json"];
    const peer = async (): Promise<number> => (await costOf({ args, cwd: corpus(name) })).wall;
    const ours = await sideBySide(RUNS, peer, () => cold("export", corpus(name)));
    ratioRow(`Cold \`export\` of ${name}`, ours, "wall", "dependency-cruiser", 1);
  }
}

/** Makes a repository of a folder, and caches it. Gives what commits an edit to one function of a file. */
async function editableClone(clone: string, path: string, cache: string): Promise<() => void> {
  const settings = ["gc.auto=0", "user.name=bench", "user.email=bench@example.com"].flatMap((each) => ["-c", each]);
  const git = (...args: string[]): unknown => execFileSync("git", ["-C", clone, ...settings, ...args]);
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "base");
  // A clone's objects are packed.
  git("gc", "-q");
  await archatlas(cache, "export", clone, "--commit", "HEAD");
  const file = join(clone, path);
  return () => {
    writeFileSync(file, readFileSync(file, "utf8").replace("return x[0].upper()", "x = x or x\n    $&"));
    git("commit", "-qam", "edit");
  };
}

async function warmDiff(clone: string, path: string, cache: string, p: () => number): Promise<Comparison> {
  const edit = await editableClone(clone, path, cache);
  // Each run has a commit of its own, whose parent the run before has cached.
  return sideBySide(RUNS, p, () => {
    edit();
    return archatlas(cache, "diff", "HEAD~", "HEAD", "--repo", clone);
  });
}

async function onDjango(): Promise<void> {
  const p = await parseTimer(corpus("django"));
  for (const [command, target] of Object.entries({ export: 5, analyze: 7 })) {
    const cost = await sideBySide(RUNS, p, () => cold(command, corpus("django")));
    ratioRow(`Cold \`${command}\` of Django`, cost, "cpu", "P", target);
  }

  const [clone, cache] = [join(scratch, "django"), join(scratch, "warm")];
  cpSync(corpus("django"), clone, { recursive: true });
  ratioRow(
    "`diff` of a one-file commit, warm",
    await warmDiff(clone, "django/utils/text.py", cache, p),
    "wall",
    "P",
    1,
  );

  // A file's times are only trusted once they are two seconds old.
  await sleep(2500);
  const query = (): Promise<Cost> => archatlas(cache, "callers", "django/utils/text.py#capfirst", "--repo", clone);
  await query();
  const asked = await sideBySide(RUNS, p, query);
  ratioRow("`callers`, nothing changed", asked, "wall", "P", 0.4);

  ratioRow("Whole `build` of Flask", await sideBySide(RUNS, p, () => cold("build", corpus("flask"))), "wall", "P", 2);
  const built = await sideBySide(RUNS, p, () => cold("build", corpus("django")));
  ratioRow("Whole `build` of Django", built, "wall", "P", 10);
  row("Its site", undefined, megabytesIn(join(out, "site")), "MB", 35);
  const { script, firstSearch } = await pageWeightOf(join(out, "site"));
  row("A module page's script, gzipped", undefined, script, "KB", 30);
  row("The first search", undefined, firstSearch, "KB", 500);
}

async function onTenCopies(): Promise<void> {
  const copies = join(scratch, "ten");
  for (let copy = 0; copy < 10; copy++) {
    cpSync(corpus("django"), join(copies, `copy${copy}`), { recursive: true });
    writeFileSync(join(copies, `copy${copy}/pyproject.toml`), `[project]\nname = "copy${copy}"\n`);
  }
  for (const command of ["analyze", "build"]) {
    const [one, ten] = [await cold(command, corpus("django")), await cold(command, copies)];
    row(`\`${command}\` of ten copies`, ten, ten.wall / one.wall, "× one copy", 12);
    row("Its memory", undefined, ten.megabytes / 1000, "GB", command === "analyze" ? 1.5 : 3);
  }
  row("Their site", undefined, megabytesIn(join(out, "site")), "MB", 400);
  const p = await parseTimer(corpus("django"));
  const compared = await warmDiff(copies, "copy0/django/utils/text.py", join(scratch, "warm-ten"), p);
  ratioRow("`diff` of a one-file commit in ten copies, warm", compared, "wall", "P", 2.5);
}

/** The two are taken in turn, so that a busy machine weighs on both alike. */
async function onSystem(): Promise<void> {
  const surfaces = await makeSystem(join(scratch, "system"), 200);
  const [clone, cache] = [join(scratch, "django-among-peers"), join(scratch, "warm-among-peers")];
  cpSync(corpus("django"), clone, { recursive: true });
  const edit = await editableClone(clone, "django/utils/text.py", cache);
  const warm = (...flags: string[]): Promise<Cost> => {
    edit();
    return archatlas(cache, "diff", "HEAD~", "HEAD", "--repo", clone, ...flags);
  };
  const pairs: [Cost, Cost][] = [];
  while (pairs.length < 5)
    pairs.push([await warm(), await warm(...surfaces.slice(0, 50).flatMap((file) => ["--peer", file]))]);
  for (const time of ["wall", "cpu"] as const) {
    const [alone, among] = pairs.toSorted(([a, b], [c, d]) => b[time] - a[time] - (d[time] - c[time]))[
      pairs.length >> 1
    ] as [Cost, Cost];
    row(
      "Warm `diff` of Django with 50 peers",
      among,
      among[time] - alone[time],
      `s more${time === "cpu" ? " of CPU" : ""}`,
      1,
    );
  }
  const built = await archatlas(cache, "system", join(scratch, "system/surfaces"), "--out", out);
  row("`system` of 200 repositories", built, built.wall, "s", 60);
}

const wants = (name: string): boolean => process.argv.length < 3 || process.argv.includes(name);
try {
  console.log(`Node ${process.version}, ${availableParallelism()} cores.\n`);
  console.log(
    "| Work | Wall | CPU | Memory | Figure | Target | Holds |\n| --- | ---: | ---: | ---: | ---: | ---: | --- |",
  );
  if (wants("peers")) await againstPeers();
  if (wants("django")) await onDjango();
  if (wants("ten")) await onTenCopies();
  if (wants("system")) await onSystem();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
