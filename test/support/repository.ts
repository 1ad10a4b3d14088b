import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { onTestFinished, vi } from "vitest";
import { diff, loadGraph } from "../../src/index.ts";
import { skipUnlessWritable } from "./systems.ts";

/** A folder that is removed when the test ends. */
export function scratch() {
  // Only the native call expands the short names in the path of Windows' temporary folder, as git does.
  const dir = realpathSync.native(mkdtempSync(join(tmpdir(), "archatlas-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

export const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** The text of every file under a folder, by its relative path. */
export const textsUnder = (folder: string, encoding: BufferEncoding = "utf8"): Map<string, string> =>
  new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => statSync(join(folder, name)).isFile())
      .sort()
      .map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name), encoding)]),
  );

/** Splits a repository written as one indented string, each file opened by `=== path`. */
export function filesOf(text) {
  const margin = /^ *(?==== )/m.exec(text)[0];
  const parts = text
    .replace(new RegExp(`^${margin}`, "gm"), "")
    .split(/^=== (.+)\n/m)
    .slice(1);
  const files = {};
  for (let index = 0; index < parts.length; index += 2) files[parts[index]] = parts[index + 1].replace(/ +$/, "");
  return files;
}

const entriesOf = (files) => Object.entries(typeof files === "string" ? filesOf(files) : files);

/** Writes files into a folder. A name such as `link -> target` makes a symbolic link. */
export function write(files, dir = scratch()) {
  const entries = entriesOf(files);
  skipUnlessWritable(entries.map(([name]) => name.split(" -> ")[0]));
  for (const [name, contents] of entries) {
    const [path, target] = name.split(" -> ");
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (target) symlinkSync(target, join(dir, path));
    else writeFileSync(join(dir, path), contents);
  }
  return dir;
}

export const git = (dir, ...args) =>
  execFileSync(
    "git",
    ["-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args],
    { encoding: "utf8", stdio: "pipe" },
  ).trim();

export function commitAll(dir) {
  // With no template there are no sample hooks, which would be most of the files to write and remove.
  const start = existsSync(join(dir, ".git")) ? "" : 'cd "./$GIT_PREFIX" && git init -q --template= &&';
  // One alias runs all the steps, since starting a program from a process as large as this one is slow.
  const steps = `!${start} git add -A && git commit -q --allow-empty -m change && git rev-parse HEAD`;
  return git(dir, "-c", "maintenance.auto=false", "-c", `alias.commit-all=${steps}`, "commit-all");
}

/** Commits files on a day counted from the start of 2020. */
export function commitOnDay(dir, day, files) {
  vi.stubEnv("GIT_COMMITTER_DATE", new Date(Date.UTC(2020, 0, 1 + day)).toISOString());
  try {
    return commitAll(write(files, dir));
  } finally {
    vi.unstubAllEnvs();
  }
}

export const graphAt = (dir, options = {}) => loadGraph({ dir, cache: false, jobs: 1, ...options });

export const graphOf = (files) => graphAt(write(files));

export const ARROWS = { certain: "->", possible: "~>", unresolved: "?>" };

/** Every edge of one kind: `->` is certain, `~>` possible and `?>` unresolved; an outside package is in brackets. */
export async function edgesOf(kind, files) {
  const { edges } = await graphOf(files);
  return edges
    .filter((edge) => edge.kind === kind)
    .map(({ from, to, certainty, scope, timing }) => {
      const when = timing && timing !== "load" ? ` ${timing}` : "";
      return `${from} ${ARROWS[certainty]} ${scope === "external" ? `[${to}]` : to}${when}`;
    });
}

export const importsOf = (files) => edgesOf("import", files);
export const callsOf = (files) => edgesOf("call", files);
export const symbolsOf = async (files) => (await graphOf(files)).symbols.map(({ id, kind }) => `${kind} ${id}`);

const isDeletion = (text) => text.trim() === "DELETE";

/** A repository with two commits, and the second checked out. In that one, a file whose text is `DELETE` is removed. */
export function history(before, after) {
  const dir = write(before);
  const base = commitAll(dir);
  for (const [path, text] of entriesOf(after)) {
    if (isDeletion(text)) rmSync(join(dir, path));
    else write({ [path]: text }, dir);
  }
  return { dir, base, head: commitAll(dir), cache: false, jobs: 1 };
}

/** One commit in the format of `git fast-import`, which then prints its id. */
function importedCommit(files): string {
  const entries = entriesOf(files);
  skipUnlessWritable(entries.map(([path]) => path));
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const changes = entries.map(([path, text]) =>
    isDeletion(text) ? `D ${JSON.stringify(path)}\n` : `M 644 inline ${JSON.stringify(path)}\n${data(text)}`,
  );
  const header = `commit refs/heads/main\nmark :1\ncommitter test <test@example.com> now\n${data("change")}`;
  return `${header}${changes.join("")}\nget-mark :1\n`;
}

/** The report on two commits like those of `history`. They have no working tree, which spares most of git's work. */
export function diffOf(before, after, options = {}) {
  const dir = scratch();
  const steps = "!git init -q --template= -b main && git fast-import --quiet --date-format=now";
  const settings = ["-c", "fastimport.unpackLimit=0", "-c", "core.fsync=none", "-c", `alias.import=${steps}`];
  const input = importedCommit(before) + importedCommit(after);
  const [base, head] = execFileSync("git", ["-C", dir, ...settings, "import"], { input, encoding: "utf8" }).split("\n");
  return diff({ dir, base, head, cache: false, jobs: 1, ...options });
}
