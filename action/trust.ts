import { mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const quoted = (path: string): string =>
  `"${path.replaceAll("\\", process.platform === "win32" ? "/" : "\\\\").replaceAll('"', '\\"')}"`;

/** The folder and those above it, as far as the workspace. The repository's root is one of them. */
const foldersUpTo = (folder: string, top: string): string[] =>
  folder === top || dirname(folder) === folder ? [folder] : [folder, ...foldersUpTo(dirname(folder), top)];

/**
 * In a container job the workspace belongs to another user, and git would refuse to read it. Before 2.38 git takes
 * `safe.directory` from no variable, so this step gets a global config of its own, which includes the user's.
 */
export function trustWorkspace(workspace: string, dir: string, temporaryFolder: string): void {
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME } = process.env;
  const users = GIT_CONFIG_GLOBAL
    ? [GIT_CONFIG_GLOBAL]
    : [join(XDG_CONFIG_HOME || join(homedir(), ".config"), "git/config"), join(homedir(), ".gitconfig")];
  const trusted = foldersUpTo(realpathSync(dir), realpathSync(workspace));
  const lines = [
    "[include]",
    ...users.map((file) => `path = ${quoted(file)}`),
    "[safe]",
    ...trusted.map((folder) => `directory = ${quoted(folder)}`),
  ];
  const file = join(mkdtempSync(join(temporaryFolder, "archatlas-git-")), "config");
  writeFileSync(file, `${lines.join("\n")}\n`);
  process.env.GIT_CONFIG_GLOBAL = file;
}
