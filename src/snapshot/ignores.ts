import { lstatSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersAbove, relativeTo } from "../model/paths.ts";
import { askGit, gitLine } from "./git.ts";

/** The rules of one file, with the folder that they start from, relative to the repository's root. */
export interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

const MATCHING = { ignorecase: false, allowRelativePaths: true };

export const readIgnoreFile = (file: string | Buffer, folder: string): IgnoreFile => ({
  folder,
  rules: ignore(MATCHING).add(new TextDecoder().decode(readFileSync(file))),
});

/** The rules that reach a folder of a repository from outside it, in the order in which git asks them. */
export function outerIgnores(root: string, prefix: string): IgnoreFile[] {
  const above = foldersAbove(prefix).flatMap((folder, index) => {
    const file = join(root, "../".repeat(index + 1), ".gitignore");
    // Git follows no link here either, and one could lead outside.
    return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? [readIgnoreFile(file, folder)] : [];
  });
  const ofClone = resolve(root, gitLine(root, ["rev-parse", "--git-path", "info/exclude"]));
  const ofUser = resolve(
    root,
    "../".repeat(foldersAbove(prefix).length),
    askGit(root, ["config", "--path", "--get", "core.excludesFile"]) ??
      join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git/ignore"),
  );
  const personal = [ofClone, ofUser].filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  return [...above, ...personal.map((file) => readIgnoreFile(file, ""))];
}

/** The nearest file that has a rule for the path decides. */
export function isIgnored(files: IgnoreFile[], path: string): boolean {
  for (const { folder, rules } of files) {
    const { ignored, unignored } = rules.test(relativeTo(path, folder));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** `ignore` holds a folder's rule against all that is in it, even when a nearer file has taken the folder back. */
export function entering(files: IgnoreFile[], path: string): IgnoreFile[] {
  return files.map(({ folder, rules }) => {
    const inner = `${relativeTo(path, folder)}/`;
    if (!rules.ignores(inner)) return { folder, rules };
    return {
      folder,
      rules: ignore(MATCHING)
        .add(rules)
        .add(`!/${inner.replace(/[\\*?[]/g, "\\$&")}`),
    };
  });
}
