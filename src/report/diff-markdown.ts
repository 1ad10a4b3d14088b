import { formatCount, plural } from "../analysis/wording.ts";
import type { Change, DiffReport, Impacted } from "../model/diff.ts";
import { countOfGaps } from "../model/warnings.ts";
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
import { code, inCell, prose, ReportLinks } from "./diff-links.ts";
import { peerImpactRow, peerRow, readPeers, unreadPeersNotice, unseenMembersNotice } from "./diff-peers.ts";
import { componentPicture } from "./diff-picture.ts";
import { signatureLines, writtenChanges } from "./wording/diff.ts";

/** How many rows of a kind stand in the open; the rest fold. */
const OPEN_ROWS = 6;
/** The most rows of any list, tried in turn until the report fits. */
const ROW_LIMITS = [100, 40, 15, 5, 1];
/** The most screens or endpoints on their one line. */
const MOST_ENTRIES = 20;

class Writer {
  private readonly links: ReportLinks;
  private readonly newFiles: Set<string>;

  constructor(
    private readonly report: DiffReport,
    private readonly rows: number,
  ) {
    this.links = new ReportLinks(report);
    this.newFiles = new Set(
      report.changes
        .filter(({ kind, change }) => kind === "module" && change !== "modified" && change !== "removed")
        .map(({ id }) => id),
    );
  }

  private more(total: number): MarkdownBlock {
    return total > this.rows && `And ${formatCount(total - this.rows)} more; the JSON report has them all.`;
  }

  private list<T>(items: T[], textOf: (item: T) => string): MarkdownBlock {
    return join([
      items
        .slice(0, this.rows)
        .map((item) => `- ${textOf(item)}`)
        .join("\n"),
      this.more(items.length),
    ]);
  }

  private table<T>(headings: string[], items: T[], cellsOf: (item: T) => (string | number)[]): MarkdownBlock {
    const rows = [headings, headings.map(() => "---"), ...items.slice(0, this.rows).map(cellsOf)];
    return (
      items.length > 0 &&
      join([
        rows.map((cells) => `| ${cells.map((cell) => inCell(String(cell))).join(" | ")} |`).join("\n"),
        this.more(items.length),
      ])
    );
  }

  /** The first few in the open, and the rest folded. */
  private openThenFolded<T>(items: T[], noun: string, write: (items: T[]) => MarkdownBlock): MarkdownBlock {
    const open = items.length <= OPEN_ROWS + 2 ? items.length : OPEN_ROWS;
    return join([
      write(items.slice(0, open)),
      fold(plural(items.length - open, `more ${noun}`), write(items.slice(open))),
    ]);
  }

  private blindSpots(): MarkdownBlock {
    const list = this.list(this.report.blindSpots, ({ file, reason }) => `${code(file)}: ${prose(reason)}`);
    const heading = "[!WARNING]\nThis report cannot see all of the change. Not read in full:";
    const open = this.report.blindSpots.length <= OPEN_ROWS;
    const names = this.report.blindSpots.slice(0, Math.min(OPEN_ROWS, this.rows)).map(({ file }) => code(file));
    const quoted = `${heading}\n${open ? list : `${names.join(", ")} and more.`}`.replace(/^/gm, "> ");
    return (
      list && join([quoted, !open && fold(`${plural(this.report.blindSpots.length, "file")} not read in full`, list)])
    );
  }

  private gaps(): MarkdownBlock {
    const { warnings = [] } = this.report;
    return fold(`${countOfGaps(warnings)}, where a finding could hide`, this.list(warnings, gapRow));
  }

  private peers(): MarkdownBlock {
    const peers = readPeers(this.report);
    return fold(`Held against ${plural(peers.length, "peer")}`, this.list(peers, peerRow));
  }

  private change({ id, change, from, kind, file, line, signature, note }: Change): string[] {
    const isFile = id === file;
    // The atlas is of the base, and has pages for its modules alone.
    const hasPage = kind !== "manifest" && kind !== "asset" && !this.newFiles.has(file);

    const details = [
      from && `from ${code(from)}`,
      note && prose(note),
      ...(signature ? signatureLines(signature) : []).map(([label, text]) => `${label} ${code(text)}`),
    ];
    const name = this.links.source(isFile ? file : this.links.shortName(id), file, line, id);
    return [
      change,
      `${name} ${kind}`,
      isFile ? "" : hasPage ? this.links.module(file) : code(file),
      details.filter(Boolean).join("<br>"),
    ];
  }

  private changes(changes: Change[]): MarkdownBlock {
    const rows = changes.map((each) => this.change(each));
    const columns = [0, 1, 2, 3].filter((column) => rows.slice(0, this.rows).some((cells) => cells[column]));
    const pick = (cells: string[]): string[] => columns.map((column) => cells[column] ?? "");
    return this.table(pick(["Change", "What", "In", "Detail"]), rows, pick);
  }

  private impacted({ id, file, line, chain }: Impacted): string {
    const steps = chain.map((step) => code(this.links.shortName(step)));
    return `${this.links.source(this.links.shortName(id), file, line)}${id === file ? "" : ` in ${code(file)}`} → ${steps.join(" → ")}`;
  }

  private impact(): MarkdownBlock {
    const { impact, components, owners, depth, beyondDepth } = this.report;
    const [certain = [], possible = []] = [true, false].map((sure) =>
      impact.filter((each) => !each.test && each.certain === sure),
    );
    const headings = ["Changed", "Reached", "Possibly reached"];
    const group = (title: string, items: Impacted[]): MarkdownBlock =>
      items.length > 0 && join([`**${title}**`, this.list(items, (each) => this.impacted(each))]);
    if (certain.length + possible.length + owners.length === 0) return undefined;
    return fold(
      `Impact within ${plural(depth, "step")}: ${formatCount(certain.length)} certain, ${formatCount(possible.length)} possible`,
      this.table(["Component", ...headings], components, (each) => [
        code(each.name),
        each.changed,
        each.certain,
        each.possible,
      ]),
      this.table(["Owner", ...headings], owners, (each) => [
        code(each.owner),
        each.changed,
        each.certain,
        each.possible,
      ]),
      group("Certain", certain),
      group("Possible", possible),
      beyondDepth ? `One step further lie ${formatCount(beyondDepth)} more; \`--depth\` follows them.` : undefined,
    );
  }

  private tests(): MarkdownBlock {
    const { testReasons, untested, changes } = this.report;
    const [traced = [], loose = []] = [false, true].map((fallback) =>
      testReasons.filter(({ how }) => (how === "imports") === fallback),
    );
    const list = (reasons: typeof testReasons): MarkdownBlock =>
      this.list(reasons, ({ file, reason }) => `${code(file)}: ${prose(reason)}`);
    const ids = new Set(untested);
    const unreached = changes.filter(({ id }) => ids.has(id));
    return join([
      testReasons.length > 0 &&
        fold(
          `Tests to run: ${[traced.length > 0 && `${formatCount(traced.length)} traced`, loose.length > 0 && `${formatCount(loose.length)} by file alone`].filter(Boolean).join(", ")}`,
          "These are candidates, not proof of coverage.",
          list(traced),
          loose.length > 0 && "Where tracing by symbol stops, these follow from files and their imports:",
          list(loose),
        ),
      fold(
        `No test was traced to ${plural(unreached.length, "changed symbol")}`,
        this.list(
          unreached,
          ({ id, file, line }) => `${this.links.source(this.links.shortName(id), file, line)} in ${code(file)}`,
        ),
      ),
    ]);
  }

  write(): string {
    const { report } = this;
    const {
      findings,
      changes,
      blindSpots,
      otherChangedFiles,
      contracts = [],
      hotspots = [],
      otherFiles = [],
      generatedFiles = [],
      missingCompanions = [],
      peerImpact = [],
    } = report;
    const others = fold(`${plural(otherFiles.length, "file")} outside the graph`, this.list(otherFiles, code));
    const unread = join([unreadPeersNotice(report, this.rows), unseenMembersNotice(report, this.rows)]);
    if (findings.length + changes.length + blindSpots.length + contracts.length === 0)
      return join([headline(report), unread, this.gaps(), this.peers(), others]);
    const [ofCode = [], ofTests = []] = [false, true].map((test) =>
      writtenChanges(report).filter((each) => each.test === test),
    );
    const footer = [
      commitsOf(report),
      otherChangedFiles > 0 && `${plural(otherChangedFiles, "other changed file")} outside the graph`,
      this.links.atlas(),
    ];
    return join([
      headline(report),
      unread,
      this.blindSpots(),
      this.gaps(),
      this.openThenFolded(contracts, "contract change", (items) =>
        this.list(items, (each) => contractRow(this.links, each)),
      ),
      this.openThenFolded(findings, "finding", (items) => this.list(items, (each) => findingRow(this.links, each))),
      this.openThenFolded(ofCode, "change", (items) => this.changes(items)),
      fold(
        "Where to look closest",
        this.list(hotspots, (each) => hotspotRow(this.links, report, each)),
      ),
      reachedLine(report, Math.min(this.rows, MOST_ENTRIES)),
      this.list(missingCompanions, companionRow),
      componentPicture(report),
      this.impact(),
      fold(`${plural(peerImpact.length, "use")} in other repositories`, this.list(peerImpact, peerImpactRow)),
      this.peers(),
      this.tests(),
      fold(`${plural(ofTests.length, "change")} to tests`, this.changes(ofTests)),
      fold(plural(generatedFiles.length, "generated file"), this.list(generatedFiles, code)),
      others,
      `<sub>${footer.filter(Boolean).join(" · ")}</sub>`,
    ]);
  }
}

/** The whole report. To fit `maxBytes` it drops whole rows, so its Markdown never breaks. */
export function diffMarkdown(report: DiffReport, maxBytes = Infinity): string {
  for (const rows of ROW_LIMITS) {
    const markdown = new Writer(report, rows).write();
    if (Buffer.byteLength(markdown) <= maxBytes) return markdown;
  }
  return headline(report);
}
