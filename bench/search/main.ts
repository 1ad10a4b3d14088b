import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build, loadGraph } from "archatlas";
import { folderNamed } from "../accuracy/corpus.ts";
import { printHead, printRow } from "../markdown.ts";
import { firstThreeFor } from "./dialog.ts";
import { casesFor, KINDS } from "./queries.ts";

// Usage: npm run bench:search -- [--seed N] [--each N] [--site SITE] [PROJECT...]
// Prints the search scores of docs/accuracy.md, for the projects of the corpus or the folders that are named, and each miss.
// `--site` names a site that is already built from the one project, with the base path `/`.

const USUAL = ["flask", "django"];
const TARGET = 0.95;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    each: { type: "string", default: "30" },
    site: { type: "string" },
  },
});

async function outcomesIn(dir: string, out: string) {
  const siteDir = values.site ?? (await build({ dir, out })).siteDir;
  const textOf = (file: string): string => readFileSync(join(dir, file), "utf8");
  const cases = casesFor(await loadGraph({ dir }), textOf, Number(values.each), Number(values.seed));
  const answers = await firstThreeFor(
    siteDir,
    cases.map(({ typed }) => typed),
  );
  return cases.map(({ kind, typed, meant, isAnswer }, at) => {
    const results = answers[at] ?? [];
    const found = results.some(isAnswer);
    const got = results.map(({ title }) => title).join(", ") || "nothing";
    if (!found) console.error(`${kind} "${typed}" is for ${meant}, and found ${got}`);
    return { kind, found };
  });
}

printHead(["Project"], [...KINDS, "all"]);
for (const name of positionals.length > 0 ? positionals : USUAL) {
  const out = mkdtempSync(join(tmpdir(), "archatlas-search-"));
  const outcomes = await outcomesIn(folderNamed(name), out).finally(() =>
    rmSync(out, { recursive: true, force: true }),
  );
  const foundIn = (some: typeof outcomes): number => some.filter(({ found }) => found).length;
  const byKind = KINDS.map((kind) => outcomes.filter((each) => each.kind === kind));
  const share = foundIn(outcomes) / outcomes.length;
  printRow([
    basename(resolve(name)),
    ...byKind.map((some) => (some.length > 0 ? `${foundIn(some)}/${some.length}` : "")),
    `${(share * 100).toFixed(1)}%`,
  ]);
  if (share < TARGET) process.exitCode = 1;
}
