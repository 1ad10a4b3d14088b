import ignore from "ignore";
import { memoize } from "../model/collections.ts";

/** Reads a CODEOWNERS file. The last line whose pattern matches a path names its owners. */
export function ownersFrom(codeowners: string): (path: string) => string[] {
  const rules = codeowners.split("\n").flatMap((line) => {
    const [pattern, ...owners] = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/(?<!\\)\s+/);
    // GitLab's section headings start with a bracket.
    if (!pattern || /^\^?\[|^!/.test(pattern)) return [];
    const rule = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern.replace(/[[\]]/g, "\\$&"));
    // Unlike in a .gitignore, `docs/*` stops at the files directly in the folder.
    const shallow = pattern.endsWith("/*");
    return {
      owners,
      matches: (path: string) =>
        rule.ignores(path) &&
        !(shallow && path.includes("/") && rule.ignores(`${path.slice(0, path.lastIndexOf("/"))}/`)),
    };
  });
  return memoize((path: string) => rules.findLast((rule) => rule.matches(path))?.owners ?? []);
}
