import { execFileSync } from "node:child_process";

/** Runs git in a folder. Nothing when git is missing, the folder is in no repository, or the command fails. */
export function git(folder: string, args: string[], input?: string): Buffer | undefined {
  try {
    // A repository's own config can name a program for fsmonitor to run.
    return execFileSync("git", ["-C", folder, "-c", "core.fsmonitor=false", ...args], {
      input,
      maxBuffer: 2 ** 31 - 1,
      stdio: ["pipe", "pipe", "ignore"],
      env: { ...process.env, GIT_OPTIONAL_LOCKS: "0" },
    });
  } catch {
    return undefined;
  }
}

export const gitLine = (folder: string, args: string[]): string | undefined =>
  git(folder, args)?.toString().replace(/\n$/, "");

/** The entries of a command's `-z` output. */
export const gitEntries = (folder: string, args: string[]): string[] | undefined =>
  git(folder, args)?.toString().split("\0").filter(Boolean);

/** The commit that a revision names. */
export const commitOf = (folder: string, revision: string): string | undefined =>
  gitLine(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);

/** The contents of many blobs, from one process. */
export function readBlobs(folder: string, ids: string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  const output = ids.length > 0 ? git(folder, ["cat-file", "--batch"], `${ids.join("\n")}\n`) : undefined;
  for (let at = 0; output && at < output.length; ) {
    const headerEnd = output.indexOf(10, at);
    const [id = "", , size] = output.toString("latin1", at, headerEnd).split(" ");
    at = headerEnd + 1;
    if (size === undefined) continue;
    blobs.set(id, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}
