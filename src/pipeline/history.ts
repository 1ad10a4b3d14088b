import type { ChangeLog } from "../model/history.ts";
import { changeLogAt } from "../snapshot/churn.ts";
import type { Analysis } from "./graph.ts";

export const CHURN_DAYS = 365;

/** The commits of the year that ends at the analysed one, or why they are not known. */
export function changeLogOf({ root, listing, settings }: Pick<Analysis, "root" | "listing" | "settings">): ChangeLog {
  if (listing.commit) return changeLogAt(root, listing.commit, CHURN_DAYS, settings.health.authors);
  const refused = listing.workingTree?.gitRefusal !== undefined;
  return {
    days: CHURN_DAYS,
    missing: refused ? "Git would not read the repository." : "The folder has no git history.",
  };
}
