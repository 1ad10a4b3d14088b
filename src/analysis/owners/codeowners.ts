import ignore from "ignore";
import picomatch from "picomatch";
import { groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { Codeowners } from "../../model/history.ts";
import { folderOf } from "../../model/paths.ts";

export type Host = "github" | "gitlab";

export interface OwnerRule {
  pattern: string;
  line: number;
  owners: string[];
  /** GitLab judges each section by itself. Empty before the first heading. */
  section: string;
  /** GitLab's `!pattern`: the rule's section has no say in what it matches. */
  excludes: boolean;
  matches(path: string): boolean;
}

/** `^[Name][2] @default`. What follows the brackets tells a heading from a pattern such as `[id]/page.ts`. */
const HEADING = /^\^?\[([^\]]+)\](?:\[\d*\])?(?:\s+(.*))?$/;
const OWNER = /^(@@?[\w./-]+|[^@\s]+@[^@\s]+)$/;

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

/** The two read the same file differently. Its place tells which it is for, or else what only GitLab has. */
export function hostOf({ path, text, hasGitlabPipeline }: Codeowners): Host {
  if (path.startsWith(".github/")) return "github";
  const isGitlab = path.startsWith(".gitlab/") || hasGitlabPipeline || linesOf(text).some((line) => HEADING.test(line));
  return isGitlab ? "gitlab" : "github";
}

/** As in a .gitignore, but brackets are plain text, and `docs/*` stops at the files directly in the folder. */
function githubMatcher(pattern: string): (path: string) => boolean {
  const rule = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern.replace(/(?<!\\)[[\]]/g, "\\$&"));
  const isShallow = pattern.endsWith("/*");
  return (path) => rule.ignores(path) && !(isShallow && path.includes("/") && rule.ignores(`${folderOf(path)}/`));
}

/** A pattern with no slash in front matches at any depth, and only one with a slash at its end covers a folder. */
function gitlabMatcher(pattern: string): (path: string) => boolean {
  const anchored = pattern.startsWith("/") ? pattern.slice(1) : `**/${pattern}`;
  const glob = pattern.endsWith("/") ? `${anchored}**/*` : anchored.replace(/\*\*$/, "*");
  const plain = glob.replace(/\\([ #])/g, "$1").replace(/(?<!\\)[()|]/g, "\\$&");
  return picomatch(plain, { dot: true, windows: false, nobrace: true, noextglob: true, nonegate: true });
}

/** Most rules are ruled out by the plain text in them, which is far cheaper than their pattern. */
function matcherOf(pattern: string, host: Host): (path: string) => boolean {
  const matches = once(() => (host === "github" ? githubMatcher : gitlabMatcher)(pattern));
  const pieces = pattern.split(/\[.*\]|[*?\\/]/).filter(Boolean);
  return (path) => pieces.every((piece) => path.includes(piece)) && matches()(path);
}

export function rulesOf(codeowners: Codeowners): OwnerRule[] {
  const host = hostOf(codeowners);
  const ownersAmong = (words: string[]): string[] => words.filter((word) => OWNER.test(word));
  let [section, defaults] = ["", [] as string[]];
  return linesOf(codeowners.text).flatMap((text, at) => {
    if (text === "" || text.startsWith("#")) return [];
    const heading = HEADING.exec(text);
    if (heading && host === "gitlab")
      [section, defaults] = [(heading[1] ?? "").toLowerCase(), ownersAmong(heading[2]?.split(/\s+/) ?? [])];
    // GitLab has no comments after a rule, and takes the names in one for owners.
    const [written = "", ...words] = (host === "github" ? text.replace(/\s#.*/, "") : text).split(/(?<!\\)\s+/);
    const excludes = written.startsWith("!");
    const pattern = excludes ? written.slice(1) : written;
    if (heading || !pattern || (excludes && host === "github")) return [];
    const named = ownersAmong(words);
    const owners = named.length > 0 ? named : defaults;
    return { pattern: written, line: at + 1, owners, section, excludes, matches: matcherOf(pattern, host) };
  });
}

/** The rules that decide who owns a path from the repository's root: in each section, the last that matches. */
export function decidingRules(rules: OwnerRule[]): (path: string) => OwnerRule[] {
  const sections = [...groupBy(rules, ({ section }) => section).values()];
  return memoize((path: string) =>
    sections.flatMap((section) =>
      section.some((rule) => rule.excludes && rule.matches(path))
        ? []
        : (section.findLast((rule) => rule.matches(path)) ?? []),
    ),
  );
}

export const ownersBy = (rules: OwnerRule[]): string[] => unique(rules.flatMap(({ owners }) => owners));

/** Who owns a path from the repository's root. Nobody, where there is no CODEOWNERS. */
export function ownersFrom(codeowners: Codeowners | undefined): (path: string) => string[] {
  const rulesFor = decidingRules(codeowners ? rulesOf(codeowners) : []);
  return (path) => ownersBy(rulesFor(path));
}
