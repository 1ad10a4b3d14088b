import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, test, vi } from "vitest";
import { analyze, diff } from "../../src/index.ts";
import { commitAll, git, graphAt, history, scratch, write } from "../support/repository.ts";

afterEach(() => vi.unstubAllEnvs());

const PROJECT = {
  "app/main.py": "from lib.tax import rate\nrate()\n",
  "lib/tax.py": "def rate(): return 1\n",
  "lib/link.py -> tax.py": "",
  "lib/logo.png": "a large picture",
};

const pathsAt = async (dir) => (await graphAt(dir)).files.map((file) => file.path);

async function changesAt(dir, options = {}) {
  const { otherChangedFiles, blindSpots, changes, findings } = await diff({
    dir,
    base: "HEAD",
    cache: false,
    jobs: 1,
    ...options,
  });
  return [...changes, ...findings, ...blindSpots, ...Array(otherChangedFiles).fill("another file")];
}

function committed(files = PROJECT) {
  const dir = write(files);
  commitAll(dir);
  return dir;
}

function cloneOf(origin, ...flags) {
  git(origin, "config", "uploadpack.allowFilter", "true");
  const clone = scratch();
  git(clone, "clone", "-q", ...flags, pathToFileURL(origin).href, ".");
  return clone;
}

const lacking = (dir) => git(dir, "rev-list", "--objects", "--missing=print", "HEAD").match(/(?<=^\?)\w+/gm) ?? [];
const goOffline = (dir) => git(dir, "remote", "set-url", "origin", join(dir, "gone"));

function loseBlob(dir, name) {
  const id = git(dir, "rev-parse", name);
  rmSync(join(dir, ".git/objects", id.slice(0, 2), id.slice(2)), { force: true });
}

describe("a sparse checkout", () => {
  test.each([[[]], [["--sparse-index"]], [["--no-cone"]]])("has the graph of a full one %j", async (flags) => {
    const dir = committed();
    const full = await graphAt(dir);
    git(dir, "sparse-checkout", "set", ...flags, "app");
    expect(await graphAt(dir)).toEqual(full);
    expect(await changesAt(dir)).toEqual([]);
  });

  test("still shows what is deleted inside the cone", async () => {
    const dir = committed();
    git(dir, "sparse-checkout", "set", "app");
    rmSync(join(dir, "app/main.py"));
    expect(await changesAt(dir)).toContainEqual(expect.objectContaining({ id: "app/main.py", change: "removed" }));
  });

  test("that is offline lists what it could not fetch", async () => {
    const dir = cloneOf(committed(), "--filter=blob:none", "--sparse");
    git(dir, "sparse-checkout", "set", "app");
    goOffline(dir);
    const { files } = await graphAt(dir);
    expect(files.map(({ path, reason, status }) => `${path} ${reason ?? status}`)).toEqual([
      "app/main.py parsed",
      "lib/link.py unreadable",
      "lib/tax.py unreadable",
    ]);
    expect(files[2].problems[0].message).toContain("outside the sparse checkout");
  });
});

describe("a partial clone", () => {
  test.each(["blob:none", "tree:0"])("with %s fetches the source, and no picture", async (filter) => {
    const origin = committed();
    const dir = cloneOf(origin, `--filter=${filter}`, "--no-checkout");
    expect(await graphAt(dir, { commit: "HEAD" })).toEqual(await graphAt(origin));
    expect(lacking(dir)).toEqual([git(origin, "rev-parse", "HEAD:lib/logo.png")]);
  });

  test("fetches many files at once", async () => {
    const origin = committed(Object.fromEntries([..."abcdef"].map((name) => [`${name}.py`, `${name} = 1`])));
    const dir = cloneOf(origin, "--filter=blob:none", "--no-checkout");
    const trace = join(scratch(), "trace");
    vi.stubEnv("GIT_TRACE", trace);
    await graphAt(dir, { commit: "HEAD" });
    expect(readFileSync(trace, "utf8").match(/built-in: git fetch /g)).toHaveLength(1);
  });

  test("that cannot fetch fails, in git's words", async () => {
    const { dir: origin, base } = history({ "a.py": "x = 1" }, { "a.py": "x = 2" });
    const dir = cloneOf(origin, "--filter=blob:none");
    goOffline(dir);
    await expect(changesAt(dir, { base })).rejects.toThrow(/could not fetch them: .*does not appear to be a git/);
  });

  test.each(["archatlas.yml", "archatlas.reviews.jsonl", "CODEOWNERS", "package.json"])(
    "does not go on without the base's %s",
    async (name) => {
      const { dir: origin, base } = history({ "a.js": "", [name]: "\n" }, { [name]: "DELETE" });
      const dir = cloneOf(origin, "--filter=blob:none");
      goOffline(dir);
      await expect(changesAt(dir, { base, rulesFrom: "base" })).rejects.toThrow("could not fetch");
    },
  );
});

test("a damaged clone costs nothing for a picture, and fails for source", async () => {
  const dir = committed();
  const whole = await graphAt(dir);
  loseBlob(dir, "HEAD:lib/logo.png");
  expect(await graphAt(dir, { commit: "HEAD" })).toEqual(whole);
  loseBlob(dir, "HEAD:lib/tax.py");
  await expect(graphAt(dir, { commit: "HEAD" })).rejects.toThrow("lib/tax.py: git does not have its contents");
  loseBlob(dir, "HEAD:lib");
  await expect(graphAt(dir, { commit: "HEAD" })).rejects.toThrow("git ls-tree failed");
});

describe("git's variables", () => {
  test("in a hook of a linked worktree change nothing", async () => {
    const linked = join(scratch(), "linked");
    git(committed(), "worktree", "add", "-q", "--detach", linked);
    const gitDir = git(linked, "rev-parse", "--absolute-git-dir");
    vi.stubEnv("GIT_DIR", gitDir);
    vi.stubEnv("GIT_INDEX_FILE", join(gitDir, "index"));
    expect(await changesAt(join(linked, "lib"))).toEqual([]);
  });

  test("do not lend a repository to another folder", async () => {
    const [hooked, plain] = [committed(), write({ "a.py": "" })];
    vi.stubEnv("GIT_DIR", join(hooked, ".git"));
    await expect(changesAt(plain)).rejects.toThrow("is not in a git repository");
  });

  test("count for a working tree that has no .git", async () => {
    const dir = write(PROJECT);
    vi.stubEnv("GIT_DIR", join(scratch(), "elsewhere"));
    vi.stubEnv("GIT_WORK_TREE", dir);
    commitAll(dir);
    expect(await changesAt(join(dir, "lib"))).toEqual([]);
  });
});

test("git's refusal of another user's repository is shown", async () => {
  const dir = committed();
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  // A hosted runner's own settings trust every folder.
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(scratch(), "none"));
  await expect(changesAt(dir)).rejects.toThrow(/dubious ownership[\s\S]*safe\.directory/);
  const { warnings } = await graphAt(dir);
  expect(warnings).toEqual([{ file: ".git", message: expect.stringContaining("dubious ownership") }]);
  expect(warnings[0].message).not.toContain(dir);
});

test("without git, a checkout says so and a plain folder needs nothing", async () => {
  const [checkout, plain] = [committed(), write(PROJECT)];
  vi.stubEnv("PATH", scratch());
  expect((await graphAt(checkout)).warnings).toMatchObject([{ message: expect.stringContaining("not installed") }]);
  expect((await graphAt(plain)).warnings).toEqual([]);
});

// Other systems refuse such a name.
test.runIf(process.platform === "linux")("names in Latin-1 are the same in a tree and in a commit", async () => {
  const dir = write({ "a.py": "def f(): ..." });
  const raw = (name) => Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(name, "latin1")]);
  mkdirSync(raw("módulos"));
  for (const name of ["café.py", "módulos/b.py", "twin-é.py", "twin-è.py"]) writeFileSync(raw(name), "import a");
  const commit = commitAll(dir);
  const graph = await graphAt(dir);
  expect(graph.files.map(({ reason, status }) => reason ?? status)).toEqual([
    "parsed",
    "parsed",
    "parsed",
    "unreadable",
  ]);
  expect(await graphAt(dir, { commit })).toEqual(graph);
  expect(await changesAt(dir)).toEqual([]);
});

test("what git hides by the clone's or the user's own rules is not read, unless it is tracked", async () => {
  const dir = committed({ "app/a.py": "", "app/tracked.py": "", ".gitignore": "!wanted.py" });
  const users = write({ ignore: "mine/\n" });
  git(dir, "config", "core.excludesFile", join(users, "ignore"));
  write({ ".git/info/exclude": "/app/notes.py\ntracked.py\nwanted.py\n" }, dir);
  write({ "app/notes.py": "", "app/mine/keys.py": "", "app/wanted.py": "" }, dir);
  expect(git(dir, "status", "--porcelain")).toBe("?? app/wanted.py");
  expect(await pathsAt(join(dir, "app"))).toEqual(["a.py", "tracked.py", "wanted.py"]);
});

describe("since", () => {
  function behindMain() {
    const { dir, base } = history({ "a.py": "" }, { "added-on-main.py": "" });
    git(dir, "branch", "-M", "main");
    git(dir, "switch", "-q", "-c", "topic", base);
    commitAll(write({ "mine.py": "" }, dir));
    return dir;
  }
  const analyzeSince = (dir, since) => analyze({ dir, since, out: scratch(), cache: false, jobs: 1 });

  test("compares from the merge base", async () => {
    const { changes } = await analyzeSince(behindMain(), "main");
    expect(changes.changes).toMatchObject([{ id: "mine.py", change: "added" }]);
  });

  test("says when a shallow clone has none", async () => {
    const { atlas, changes } = await analyzeSince(
      cloneOf(behindMain(), "--depth=1", "--no-single-branch"),
      "origin/main",
    );
    expect(changes.changes).toHaveLength(2);
    expect(atlas.reports.validation.warnings[0].message).toContain('no common ancestor with "origin/main"');
  });
});
