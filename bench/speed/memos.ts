import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { folderNamed } from "../accuracy/corpus.ts";
import { sideBySide } from "./measure.ts";
import { parseTimer } from "./parse-only.ts";
import { archatlas, cold, RUNS, scratch } from "./runs.ts";
import { ratioRow } from "./table.ts";

const COMMIT = "76a762924306e782871204f131f4033be5e8e41a";

/** Commits differ much in size, so the row is the median of this many in a row. */
const COMMITS = 15;

/** A clone with its history, in the user's cache. */
function cloneOfMemos(): string {
  const folder = join(envPaths("archatlas-corpus", { suffix: "" }).cache, "memos");
  if (existsSync(folder)) return folder;
  execFileSync("git", ["clone", "--quiet", "--no-checkout", "https://github.com/usememos/memos", folder]);
  execFileSync("git", ["-C", folder, "checkout", "--quiet", COMMIT]);
  return folder;
}

/** A real application: a Go server and a React front end. */
export async function onMemos(): Promise<void> {
  const [clone, cache] = [cloneOfMemos(), join(scratch, "warm-memos")];
  const p = await parseTimer(folderNamed("django"));
  let back = COMMITS;
  await archatlas(cache, "export", clone, "--commit", `${COMMIT}~${back}`);
  // Each run leaves in the cache the parent of the next one's commit.
  const compared = await sideBySide(COMMITS, p, () =>
    archatlas(cache, "diff", `${COMMIT}~${back}`, `${COMMIT}~${--back}`, "--repo", clone, "--fail-on", "never"),
  );
  ratioRow("`diff` of a real commit of memos, warm", compared, "wall", "P", 1.5);
  ratioRow("Whole `build` of memos", await sideBySide(RUNS, p, () => cold("build", clone)), "wall", "P", 12);
}
