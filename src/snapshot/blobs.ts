import { once } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { askGit, GitError, git, gitLine } from "./git.ts";

/** The contents of many objects, from one process. One that git lacks is left out. */
export function readObjects(folder: string, ids: string[]): Map<string, Buffer> {
  const objects = new Map<string, Buffer>();
  if (ids.length === 0) return objects;
  const output = git(folder, ["cat-file", "--batch", "--buffer"], `${ids.join("\n")}\n`);
  for (let at = 0; at < output.length; ) {
    const headerEnd = output.indexOf(10, at);
    const [id = "", , size] = output.toString("latin1", at, headerEnd).split(" ");
    at = headerEnd + 1;
    if (size === undefined) continue;
    objects.set(id, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return objects;
}

/** The remote that a partial clone gets its missing objects from. Nothing in a full clone. */
function promisorOf(root: string): string | undefined {
  const settings = askGit(root, ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"]);
  const [, byRemote, byExtension] = /^remote\.(.*)\.promisor true$|^extensions\.\w+ (.*)$/m.exec(settings ?? "") ?? [];
  return byRemote ?? byExtension;
}

/** What a commit's files hold cannot be had. An answer without them would be wrong, so nothing may pass over this. */
export class MissingBlobs extends UserError {}

/**
 * The files of a commit, by path. Each is measured or read only when it is asked for, many to a process, so a blob that
 * the clone lacks costs nothing until then.
 */
export class Blobs {
  readonly #root: string;
  readonly #ids: ReadonlyMap<string, string>;
  readonly #sizes = new Map<string, number>();
  readonly #contents = new Map<string, Buffer>();
  readonly #promised: () => { remote: string; ids: Set<string> } | undefined;
  #fetchFailure: MissingBlobs | undefined;

  constructor(root: string, commit: string, ids: ReadonlyMap<string, string>) {
    this.#root = root;
    this.#ids = ids;
    this.#promised = once(() => {
      const remote = promisorOf(root);
      if (remote === undefined) return undefined;
      const listed = gitLine(root, ["rev-list", "--objects", "--no-walk", "--missing=print", commit, "--"]);
      return { remote, ids: new Set(listed.match(/(?<=^\?)\w+/gm)) };
    });
  }

  sizesOf(paths: string[]): number[] {
    const unknown = this.#idsAtHand(paths, this.#sizes);
    if (unknown.length > 0) {
      const check = ["cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer"];
      const lines = git(this.#root, check, `${unknown.join("\n")}\n`).toString("latin1");
      for (const [, id = "", size] of lines.matchAll(/^(\w+) (\d+)$/gm)) this.#sizes.set(id, Number(size));
    }
    return paths.map((path) => this.#valueOf(path, this.#sizes));
  }

  prefetch(paths: string[]): void {
    for (const [id, blob] of readObjects(this.#root, this.#idsAtHand(paths, this.#contents))) {
      this.#contents.set(id, blob);
      this.#sizes.set(id, blob.length);
    }
  }

  read(path: string): Buffer {
    this.prefetch([path]);
    return this.#valueOf(path, this.#contents);
  }

  #valueOf<Value>(path: string, known: Map<string, Value>): Value {
    const value = known.get(this.#ids.get(path) ?? "");
    if (value !== undefined) return value;
    throw new MissingBlobs({
      at: { file: path },
      cause: "git does not have its contents",
      fix: 'The clone is damaged: "git fsck" says where. Fetch or clone again.',
    });
  }

  /** The ids of those paths that are not yet known, fetched if the clone lacks them. */
  #idsAtHand(paths: string[], known: Map<string, unknown>): string[] {
    const ids = [...new Set(paths.flatMap((path) => this.#ids.get(path) ?? []))].filter((id) => !known.has(id));
    if (ids.length > 0) this.#fetch(ids);
    return ids;
  }

  /** Left to itself, git would make a request for each blob. */
  #fetch(ids: string[]): void {
    const promised = this.#promised();
    const lacking = ids.filter((id) => promised?.ids.has(id));
    if (!promised || lacking.length === 0) return;
    if (this.#fetchFailure) throw this.#fetchFailure;
    const quietly = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
    const command = ["fetch", ...quietly, "--filter=blob:none", "--stdin", "--end-of-options", promised.remote];
    try {
      git(this.#root, command, `${lacking.join("\n")}\n`);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.#fetchFailure = new MissingBlobs({
        cause: `this partial clone lacks files that must be read, and git could not fetch them: ${error.reason}`,
        fix: `Let git fetch from "${promised.remote}", or clone without a filter.`,
      });
      throw this.#fetchFailure;
    }
    for (const id of lacking) promised.ids.delete(id);
  }
}
