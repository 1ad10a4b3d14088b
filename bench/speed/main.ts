import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import envPaths from "env-paths";
import { folderNamed } from "../accuracy/corpus.ts";
import { onAction } from "./action.ts";
import { type Cost, costOf, megabytesIn, sideBySide } from "./measure.ts";
import { onMemos } from "./memos.ts";
import { pageWeightOf } from "./page-weight.ts";
import { parseTimer } from "./parse-only.ts";
import { archatlas, cold, editableClone, out, RUNS, root, scratch, warmDiff } from "./runs.ts";
import { makeSystem } from "./system.ts";
import { ratioRow, row, TABLE_HEAD } from "./table.ts";

// Usage: npm run bench -- [peers] [django] [memos] [ten] [system] [action]. With no name, all of them.

const CRUISER_PACKAGES = ["dependency-cruiser@17", "typescript@5"];

async function againstPeers(): Promise<void> {
  const home = join(envPaths("archatlas-corpus", { suffix: "" }).cache, "peers");
  const cruiser = join(home, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  if (!existsSync(cruiser))
    execFileSync("npm", ["install", "--silent", "--no-save", "--prefix", home, ...CRUISER_PACKAGES]);
  for (const name of ["effect", "three"]) {
    const args = [cruiser, "src", "--no-config", "--ts-pre-compilation-deps", "--output-type", "json"];
    const peer = async (): Promise<number> => (await costOf({ args, cwd: folderNamed(name) })).wall;
    const ours = await sideBySide(RUNS, peer, () => cold("export", folderNamed(name)));
    ratioRow(`Cold \`export\` of ${name}`, ours, "wall", "dependency-cruiser", 1);
  }
}

async function onDjango(): Promise<void> {
  const p = await parseTimer(folderNamed("django"));
  for (const [command, target] of Object.entries({ export: 5, analyze: 7 })) {
    const cost = await sideBySide(RUNS, p, () => cold(command, folderNamed("django")));
    ratioRow(`Cold \`${command}\` of Django`, cost, "cpu", "P", target);
  }

  const [clone, cache] = [join(scratch, "django"), join(scratch, "warm")];
  cpSync(folderNamed("django"), clone, { recursive: true });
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

  ratioRow(
    "Whole `build` of Flask",
    await sideBySide(RUNS, p, () => cold("build", folderNamed("flask"))),
    "wall",
    "P",
    2,
  );
  const built = await sideBySide(RUNS, p, () => cold("build", folderNamed("django")));
  ratioRow("Whole `build` of Django", built, "wall", "P", 10);
  row("Its site", undefined, megabytesIn(join(out, "site")), "MB", 35);
  const { script, firstSearch } = await pageWeightOf(join(out, "site"));
  row("A module page's script, gzipped", undefined, script, "KB", 30);
  row("The first search", undefined, firstSearch, "KB", 500);
}

async function onTenCopies(): Promise<void> {
  const copies = join(scratch, "ten");
  for (let copy = 0; copy < 10; copy++) {
    cpSync(folderNamed("django"), join(copies, `copy${copy}`), { recursive: true });
    writeFileSync(join(copies, `copy${copy}/pyproject.toml`), `[project]\nname = "copy${copy}"\n`);
  }
  for (const command of ["analyze", "build"]) {
    const [one, ten] = [await cold(command, folderNamed("django")), await cold(command, copies)];
    row(`\`${command}\` of ten copies`, ten, ten.wall / one.wall, "× one copy", 12);
    row("Its memory", undefined, ten.megabytes / 1000, "GB", command === "analyze" ? 1.5 : 3);
  }
  row("Their site", undefined, megabytesIn(join(out, "site")), "MB", 400);
  const p = await parseTimer(folderNamed("django"));
  const compared = await warmDiff(copies, "copy0/django/utils/text.py", join(scratch, "warm-ten"), p);
  ratioRow("`diff` of a one-file commit in ten copies, warm", compared, "wall", "P", 2.5);
}

/** Runs with and without peers alternate, so that a busy machine slows both alike. */
async function onSystem(): Promise<void> {
  const surfaces = await makeSystem(join(scratch, "system"), 200);
  const [clone, cache] = [join(scratch, "django-among-peers"), join(scratch, "warm-among-peers")];
  cpSync(folderNamed("django"), clone, { recursive: true });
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
  console.log(TABLE_HEAD);
  if (wants("peers")) await againstPeers();
  if (wants("django")) await onDjango();
  if (wants("memos")) await onMemos();
  if (wants("ten")) await onTenCopies();
  if (wants("system")) await onSystem();
  if (wants("action")) await onAction(root, folderNamed("flask"), join(scratch, "action"));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
