import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";

let granted: NodeJS.ProcessEnv = {};

/**
 * Gives these variables to each git that archatlas starts, and to no other program. A variable set to `undefined` is
 * taken away. It is how a caller signs git in, where a partial clone must fetch files.
 */
export function configureGit(variables: NodeJS.ProcessEnv): void {
  granted = variables;
}

/** Whether the folder, or one above it, has a `.git`. */
export function isInCheckout(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInCheckout(dirname(folder)));
}

/** False where git would find no working tree, which spares starting it. */
export const mayBeWorkingTree = (folder: string): boolean =>
  Boolean(process.env.GIT_DIR || granted.GIT_DIR) || isInCheckout(realpathSync(folder));

/**
 * Git tells its hooks where the repository is, in variables that only hold in the hook's own folder. So a folder's own
 * `.git` wins, and the variables count only for a working tree that has none.
 */
export function gitEnvironment(folder: string): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE: _, GIT_COMMON_DIR: __, ...others } = process.env;
  // Git's messages are told apart by their English words.
  const variables = { ...others, ...granted, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  if (!GIT_DIR || isInCheckout(resolve(folder))) return variables;
  const tree = resolve(GIT_WORK_TREE ?? ".");
  const isInTree = join(resolve(folder), sep).startsWith(join(tree, sep));
  return isInTree ? { ...variables, GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: tree } : variables;
}
