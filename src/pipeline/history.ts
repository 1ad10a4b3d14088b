import type { History } from "../analysis/history/schema.ts";
import { churnAt } from "../snapshot/churn.ts";
import type { Analysis } from "./graph.ts";

export const CHURN_DAYS = 365;

/** How often each module changed in the year that ends at the analysed commit, or why that is not known. */
export function historyOf({ root, listing, graph }: Pick<Analysis, "root" | "listing" | "graph">): History {
  const days = CHURN_DAYS;
  if (!listing.commit) return { days, missing: "The folder has no git history." };
  const counted = churnAt(root, listing.commit, days);
  if ("missing" in counted) return { days, missing: counted.missing };
  const churn = graph.files.flatMap(({ path, status }) => {
    const commits = counted.commits.get(path);
    return commits && status !== "skipped" ? [{ file: path, commits }] : [];
  });
  return { days, churn };
}
