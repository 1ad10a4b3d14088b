import { formatCount } from "../analysis/wording.ts";
import type { CheckResult, DiffReport } from "../model/diff.ts";
import { unreadPeers } from "../model/peers.ts";
import { describeWarning, type Gap } from "../model/warnings.ts";
import { printable } from "./escape.ts";

const MOST_LISTED = 5;

/** All that a report could not see, once each: the peers and files that were not read in full, then the graph's warnings. */
export function unseenBy(report: DiffReport | CheckResult): Gap[] {
  const { warnings = [] } = report;
  const unread =
    "blindSpots" in report
      ? report.blindSpots.map(({ file, reason }) => ({ file, message: reason }))
      : report.unread.map((file) => ({ file, message: "It was not read in full." }));
  const warned = new Set(warnings.map(({ file, message }) => `${file}\0${message}`));
  const peers = unreadPeers("peers" in report ? report.peers : []).map(({ name, problem }) => ({
    file: name,
    message: `This peer was not read. ${problem}`,
  }));
  return [...peers, ...unread.filter(({ file, message }) => !warned.has(`${file}\0${message}`)), ...warnings];
}

/** The first few as lines for a terminal or a log, and where the others are. */
export function listGaps(gaps: Gap[], whereAll: string): string[] {
  const lines = gaps.map((gap) => printable(describeWarning(gap)));
  if (lines.length <= MOST_LISTED + 1) return lines;
  return [...lines.slice(0, MOST_LISTED), `and ${formatCount(lines.length - MOST_LISTED)} more, in ${whereAll}`];
}
