import { createHash } from "node:crypto";
import type { Finding } from "../model/diff.ts";

/** What a check reports. The config then gives it a level, which makes it a `Finding`. `doubtful` lowers an error to a warning. */
export interface FindingDraft extends Omit<Finding, "level" | "fingerprint"> {
  /** What makes it this finding and no other, wherever its line is. */
  identity: string;
  doubtful?: boolean;
  /** It breaks nothing, and so is a note whatever its rule's level. */
  harmless?: boolean;
}

export function asFinding(
  { identity, doubtful, harmless, rule, ...rest }: FindingDraft,
  level: Finding["level"],
): Finding {
  const fingerprint = createHash("sha256").update(`${rule}\0${identity}`).digest("hex").slice(0, 24);
  return {
    rule,
    level: rest.possible || harmless ? "note" : doubtful && level === "error" ? "warning" : level,
    ...rest,
    fingerprint,
  };
}
