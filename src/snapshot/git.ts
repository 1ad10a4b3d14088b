import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { UserError } from "../model/errors.ts";
import { gitEnvironment, isInCheckout } from "./git-environment.ts";

/** Git did not do what it was asked. `reason` is in git's own words. */
export class GitError extends UserError {
  readonly reason: string;

  constructor(command: string | undefined, reason: string) {
    super({ cause: `git ${command} failed: ${reason}` });
    this.reason = reason;
  }
}

/** The exit code by which git's questions say "no", as apart from a failure. */
const ANSWER_IS_NO = 1;

const NOT_INSTALLED = "git is not installed, or not on PATH";

function run(folder: string, args: string[], input: string | undefined, mayAnswerNo: boolean): Buffer | undefined {
  // A repository's own config can name a program for fsmonitor to run. Fetching by object id needs no negotiation.
  const settings = ["-c", "core.fsmonitor=false", "-c", "fetch.negotiationAlgorithm=noop"];
  const { status, signal, stdout, stderr, error } = spawnSync("git", ["-C", folder, ...settings, ...args], {
    input,
    maxBuffer: 2 ** 31 - 1,
    env: gitEnvironment(folder),
  });
  if (status === 0) return stdout;
  if (status === ANSWER_IS_NO && mayAnswerNo) return undefined;
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") throw new GitError(args[0], NOT_INSTALLED);
  const said = stderr?.toString().replace(/^(fatal|error): /gm, "");
  throw new GitError(args[0], said?.trim() || error?.message || `it ended with ${signal ?? `exit code ${status}`}`);
}

/** Runs git in a folder. Throws a `GitError` if it fails, so that a failure never passes for an empty answer. */
export const git = (folder: string, args: string[], input?: string): Buffer =>
  run(folder, args, input, false) as Buffer;

export const gitLine = (folder: string, args: string[]): string => git(folder, args).toString().replace(/\n$/, "");

/** The entries of a command's `-z` output. */
export const gitEntries = (folder: string, args: string[]): string[] =>
  git(folder, args).toString().split("\0").filter(Boolean);

/** For a command that may answer "no", such as `config --get` or `merge-base`: nothing then. A failure still throws. */
export const askGit = (folder: string, args: string[]): string | undefined =>
  run(folder, args, undefined, true)?.toString().replace(/\n$/, "");

/** The commit that a revision names. */
export const commitOf = (folder: string, revision: string): string | undefined =>
  askGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);

/** Where a folder lies in its repository, with no `/` at the end. Nothing if it is in none; a refusal throws. */
export function prefixOf(folder: string): string | undefined {
  try {
    return gitLine(folder, ["rev-parse", "--show-prefix"]).replace(/\/$/, "");
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (error.reason.startsWith("not a git repository (or any")) return undefined;
    if (error.reason === NOT_INSTALLED && !isInCheckout(resolve(folder))) return undefined;
    throw error;
  }
}

/** Nothing where git has no name for the user, or is not there to ask. */
export function userNameAt(folder: string): string | undefined {
  try {
    return askGit(folder, ["config", "user.name"]) || undefined;
  } catch (error) {
    if (error instanceof GitError && error.reason === NOT_INSTALLED) return undefined;
    throw error;
  }
}
