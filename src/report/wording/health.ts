import { FEWEST_TOGETHER, SWEEP } from "../../analysis/history/commits.ts";
import { HOT_FROM } from "../../analysis/history/hot-modules.ts";
import type { Author } from "../../analysis/history/schema.ts";
import type { Ownership } from "../../analysis/owners/schema.ts";
import type { Confidence, Doubt, Exemption, UnusedCode, UnusedSymbol, UsedBy } from "../../analysis/unused/schema.ts";
import { formatCount, plural } from "../../analysis/wording.ts";
import { qualifiedNameOf } from "../../model/ids.ts";

// The health page and its queries say the same things in the same words.

export const HOT_MEANS = `A hot spot is in the top fifth of the modules by commits, with at least ${HOT_FROM.commits}, and also in the top fifth by lines (large) or by the modules that use it (central).`;

export const COUPLED_MEANS = `A pair shares at least ${FEWEST_TOGETHER} commits, and at least half of those that the two have on average. Commits of over ${SWEEP} files, tests and generated code don't count.`;

export const NO_CODEOWNERS = "No CODEOWNERS was read. It is looked for at the root, and in .github, docs and .gitlab.";

export const HOSTS: Record<Ownership["host"], string> = { github: "GitHub", gitlab: "GitLab" };

export const couldNotSee = (missing: string): string => `Could not see the history. ${missing}`;

/** `12 commits of the last 365 days`. */
export const windowOf = (commits: number, days: number): string =>
  `${plural(commits, "commit")} of the last ${days} days`;

export const authorsLine = (authors: Author[]): string =>
  authors.map(({ name, commits }) => `${name} (${commits})`).join(", ");

/** A single-file component has a name that its id lacks. */
export const unusedLabel = ({ id, file, name }: UnusedSymbol): string =>
  id.endsWith("#default") ? name : qualifiedNameOf(id, file);

export const USED_BY: Record<UsedBy, string> = {
  nothing: "Nothing uses these",
  tests: "Only tests use these",
  "own-file": "Exported, and used only in their own file",
};

export const CONFIDENCES: Record<Confidence, string> = {
  high: "No other code, string, template or setting holds the name.",
  medium: "No use was found, but there is one way in which it could be used unseen.",
  low: "Something suggests a use that no edge shows. Many of these are in use.",
};

/** One that has a place is followed by it. */
export const DOUBTS: Record<Doubt["kind"], string> = {
  named: "its name stands at",
  "computed-name": "its name may be put together at",
  "whole-module": "its module is taken whole at",
  "passed-on": "it is imported or re-exported at",
  convention: "a framework may ask for it by this name",
  accessor: "a serialiser or a template may call it as a property",
  "handed-out": "no method of its class is called here, so its objects may be made for outside code",
  registered: "the function that makes its value may keep that value",
  "made-by-call": "its value is made by a call, which may do more than return it",
  unloaded: "no other file of the product uses its file, so something may load that by its path",
  base: "it may be reached through a base class",
  "marked-class": "its class has a decorator or an annotation",
  "by-shape": "outside code may call a method of this name",
  partial: "its file, or text that is compiled with it, was read only in part",
};

export const EXEMPTIONS: Record<Exemption, string> = {
  public: "public",
  framework: "run or loaded by a framework",
  override: "overriding, overridden, or open to an outside base",
  marked: "with a decorator or an annotation",
  language: "called by the language",
  generated: "generated or vendored",
  auxiliary: "in examples, scripts and test helpers",
};

/** What the list leaves out, and what could not be searched. */
export function unusedCaveats({ exempt, unsearched }: Pick<UnusedCode, "exempt" | "unsearched">): string[] {
  const counts = exempt.map(({ why, count }) => `${formatCount(count)} ${EXEMPTIONS[why]}`);
  return [
    ...(counts.length > 0 ? [`Not judged, though nothing in the product names them: ${counts.join("; ")}.`] : []),
    ...(unsearched > 0 ? [`A use could hide in ${plural(unsearched, "excluded, oversized or unreadable file")}.`] : []),
  ];
}
