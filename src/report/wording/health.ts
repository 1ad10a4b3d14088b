import { FEWEST_TOGETHER, SWEEP } from "../../analysis/history/commits.ts";
import { HOT_FROM } from "../../analysis/history/hot-modules.ts";
import type { Author } from "../../analysis/history/schema.ts";
import type { Ownership } from "../../analysis/owners/schema.ts";
import { plural } from "../../analysis/wording.ts";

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
