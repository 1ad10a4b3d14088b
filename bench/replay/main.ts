import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadGraph } from "archatlas";

// Usage: npm run bench:replay -- CLONE [COMMITS]
// Analyses a clone's last commits, oldest first, each from the store that the one before left and again with no cache.
// The two graphs must be the same, byte for byte.

const [dir, count = "100"] = process.argv.slice(2);
if (!dir) throw new Error("Name a git clone whose commits are to be replayed.");
const log = ["rev-list", "--first-parent", "--reverse", `--max-count=${Number(count) + 1}`, "HEAD"];
const [first = "HEAD", ...commits] = execFileSync("git", ["-C", dir, ...log], { encoding: "utf8" })
  .trim()
  .split("\n");

async function analysed(commit: string, cache: string | false): Promise<{ json: string; seconds: number }> {
  const before = process.cpuUsage();
  const graph = await loadGraph({ dir, commit, cache, jobs: 1 });
  const { user, system } = process.cpuUsage(before);
  // Entities are stamped with their commit, which would make every graph differ from the one before.
  return { json: JSON.stringify(graph).replaceAll(commit, ""), seconds: (user + system) / 1e6 };
}

const cache = mkdtempSync(join(tmpdir(), "archatlas-replay-"));
try {
  let { json: previous } = await analysed(first, cache);
  const totals = { changed: 0, differing: 0, warm: 0, cold: 0 };
  for (const commit of commits) {
    const [warm, cold] = [await analysed(commit, cache), await analysed(commit, false)];
    if (warm.json !== cold.json) {
      console.log(`The warm graph of ${commit} differs from the cold one.`);
      totals.differing++;
    }
    totals.changed += Number(cold.json !== previous);
    totals.warm += warm.seconds;
    totals.cold += cold.seconds;
    previous = cold.json;
  }
  console.log(
    `${commits.length} commits, of which ${totals.changed} changed the graph; ${totals.differing} differ warm.`,
  );
  console.log(`CPU time, without git's: ${totals.warm.toFixed(1)} s warm, ${totals.cold.toFixed(1)} s cold.`);
  if (totals.differing > 0) process.exitCode = 1;
} finally {
  rmSync(cache, { recursive: true, force: true });
}
