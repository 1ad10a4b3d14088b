import { formatCount, plural } from "../analysis/wording.ts";
import { unique } from "../model/collections.ts";
import type { DiffReport } from "../model/diff.ts";
import {
  commitsOf,
  companionRow,
  contractRow,
  findingRow,
  fold,
  gapRow,
  headline,
  hotspotRow,
  join,
  type MarkdownBlock,
  reachedLine,
} from "./diff-blocks.ts";
import { code, prose, ReportLinks, someNames } from "./diff-links.ts";
import { peerImpactLine, peersLine, unreadPeersNotice, unseenMembersNotice } from "./diff-peers.ts";
import { unseenBy } from "./gaps.ts";
import { mainContracts } from "./wording/diff.ts";

const COMMENT_BYTES = 12_000;
const OPEN_LINES = 30;
const MOST_HOTSPOTS = 3;
const MOST_TESTS = 5;

/** How many rows of a list stand open and how many fold, and how many names a line holds. */
interface Size {
  open: number;
  folded: number;
  names: number;
}

/** Tried in turn until the comment fits. */
const SIZES: Size[] = [
  { open: 8, folded: 20, names: 4 },
  { open: 6, folded: 10, names: 4 },
  { open: 5, folded: 5, names: 4 },
  { open: 4, folded: 5, names: 3 },
  { open: 3, folded: 2, names: 3 },
  { open: 2, folded: 0, names: 2 },
  { open: 1, folded: 0, names: 1 },
];

const bullets = (rows: string[]): string => rows.map((row) => `- ${row}`).join("\n");

/** A fold counts as one line, and a break as the start of another. No name can begin a line, so none passes for a fold. */
const openLines = (markdown: string): number =>
  markdown
    .replace(/^<details>[\s\S]*?^<\/details>$/gm, "fold")
    .split(/\n|<br>/)
    .filter(Boolean).length;

class Comment {
  private readonly links: ReportLinks;

  constructor(
    private readonly report: DiffReport,
    private readonly size: Size,
  ) {
    this.links = new ReportLinks(report);
  }

  private folded<T>(summary: string, items: T[], rowOf: (item: T) => string): MarkdownBlock {
    const { folded } = this.size;
    const rest = items.length > folded && `And ${formatCount(items.length - folded)} more, in the whole report.`;
    if (folded === 0) return rest && `${summary}, in the whole report.`;
    return fold(summary, bullets(items.slice(0, folded).map(rowOf)), rest);
  }

  private section<T>(title: string, noun: string, items: T[], rowOf: (item: T) => string): MarkdownBlock {
    const { open } = this.size;
    const more = this.folded(plural(items.length - open, `more ${noun}`), items.slice(open), rowOf);
    return items.length > 0 && join([`**${title}**`, bullets(items.slice(0, open).map(rowOf)), more]);
  }

  private names(names: string[]): string {
    return someNames(names, this.size.names);
  }

  private blindSpots(): MarkdownBlock {
    const files = this.report.blindSpots.map(({ file }) => file);
    return files.length > 0 && `> ⚠️ **This cannot see all of the change.** Not read in full: ${this.names(files)}.`;
  }

  private testAdvice(): string {
    const { tests, suiteSize = Infinity } = this.report;
    if (tests.length > MOST_TESTS && tests.length > suiteSize / 2) return "run everything, starting with these";
    return tests.length > MOST_TESTS ? `run ${formatCount(tests.length)} files, starting with these` : "run these";
  }

  private testCaveat(): string {
    return this.report.testsComplete === false ? " (tracing stopped, so the list was widened)" : "";
  }

  private tests(): MarkdownBlock {
    const rows = this.report.testReasons.slice(0, MOST_TESTS);
    const brief = this.size.open < 3;
    if (rows.length === 0) return this.noTests();
    if (brief) return this.testLine();
    return join([
      `**Tests:** ${this.testAdvice()}${this.testCaveat()}`,
      bullets(rows.map(({ file, reason }) => `${code(file)}: ${prose(reason)}`)),
    ]);
  }

  private noTests(): MarkdownBlock {
    return this.report.untested.length > 0 && "No test was traced to the change.";
  }

  private testLine(): MarkdownBlock {
    const files = this.report.testReasons.slice(0, MOST_TESTS).map(({ file }) => code(file));
    return files.length > 0
      ? `**Tests:** ${this.testAdvice()}${this.testCaveat()}: ${files.join(", ")}.`
      : this.noTests();
  }

  private files(): MarkdownBlock[] {
    const { generatedFiles = [], otherFiles = [] } = this.report;
    return [
      generatedFiles.length > 0 && `**Generated code:** ${this.names(generatedFiles)}.`,
      otherFiles.length > 0 && `**Outside the graph:** ${this.names(otherFiles)}.`,
    ];
  }

  write(): string {
    const { report, links, size } = this;
    const { contracts = [], findings, hotspots = [], missingCompanions: [companion] = [] } = report;
    const unseen = unseenBy(report);
    const closest = hotspots.slice(0, Math.min(MOST_HOTSPOTS, size.open));
    const news = [
      unreadPeersNotice(report, size.names),
      this.blindSpots(),
      this.section("Contracts", "contract change", mainContracts(contracts), (each) => contractRow(links, each)),
      this.section("Findings", "finding", findings, (each) => findingRow(links, each)),
      closest.length > 0 &&
        join(["**Look closest at**", bullets(closest.map((each) => hotspotRow(links, report, each)))]),
      reachedLine(report, size.names),
      peerImpactLine(report, size.names),
      unseenMembersNotice(report, size.names),
      companion && `**Usually changed too:** ${companionRow(companion)}`,
    ];
    const peers = peersLine(report, size.names);
    if (!news.some(Boolean)) {
      const gaps = unseen.length > 0 && `**Gaps** in ${this.names(unique(unseen.map(({ file }) => file)))}.`;
      return join([headline(report), [this.testLine(), ...this.files(), peers, gaps].filter(Boolean).join(" ")]);
    }
    const footer = [
      commitsOf(report),
      "the whole report: `archatlas diff --full`, or the job summary in CI",
      links.atlas(),
    ];
    return join([
      headline(report),
      ...news,
      this.tests(),
      ...this.files(),
      peers,
      this.folded(`What could not be seen: ${formatCount(unseen.length)}`, unseen, gapRow),
      `<sub>${footer.filter(Boolean).join(" · ")}</sub>`,
    ]);
  }
}

/** What a reviewer could not see in the diff, on one screen. It drops links and whole rows to fit, so its Markdown never breaks. */
export function diffComment(report: DiffReport, maxBytes = COMMENT_BYTES): string {
  const unlinked = { ...report, sourceUrl: undefined, atlasUrl: undefined };
  const attempts = [report, unlinked].flatMap((each) => SIZES.map((size) => new Comment(each, size)));
  for (const attempt of attempts) {
    const markdown = attempt.write();
    // One byte is left for the line's end.
    if (Buffer.byteLength(markdown) < Math.min(maxBytes, COMMENT_BYTES) && openLines(markdown) <= OPEN_LINES)
      return markdown;
  }
  return headline(report);
}
