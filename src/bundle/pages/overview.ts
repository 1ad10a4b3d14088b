import type { Entry } from "../../analysis/schema.ts";
import { listOf, plural } from "../../analysis/wording.ts";
import { markdownText } from "../../report/escape.ts";
import type { AtlasIndex } from "../../views/schema.ts";
import { LAYOUT } from "../layout.ts";
import { describeCycles, describeGaps, describeTally } from "../summary.ts";
import {
  bullets,
  type ComponentNames,
  labelled,
  linksFrom,
  mermaidDiagram,
  type PageBlock,
  page,
  section,
  table,
} from "./markdown.ts";

const MAX_ENTRIES = 6;
const MAX_PACKAGES = 30;

const links = linksFrom(LAYOUT.overviewPage);

export function overviewPage(atlas: AtlasIndex, names: ComponentNames): string[] {
  const { manifest, overview, entries } = atlas;
  const { modules, lines, symbols } = overview.totals;
  const languages = listOf(overview.languages.map(({ label }) => markdownText(label)));
  const outside = atlas.packages.filter(({ standard, users }) => !standard && users.some((user) => !user.test));
  return page([
    `# ${markdownText(manifest.repository.title)}`,
    markdownText(overview.description ?? ""),
    overview.readme?.paragraphs.map((paragraph) => `> ${markdownText(paragraph)}`).join("\n>\n"),
    `${plural(modules, "module")}, ${plural(lines, "line")} and ${plural(symbols, "symbol")}${languages && `, in ${languages}`}.`,
    ...programsSection(atlas, names),
    ...section(
      "Where to start",
      bullets(entries, (entry) => describeEntry(entry, overview.home), MAX_ENTRIES),
    ),
    ...section(
      "Components",
      ...((atlas.programs?.all.length ?? 0) > 1 ? [] : mermaidDiagram(overview.diagram)),
      table(
        ["Component", "Modules", "Lines", "Read first"],
        atlas.components.filter((component) => component.parent === undefined),
        ({ id, files, lines, keyModules }) => [
          links.component(id, names),
          files,
          lines,
          keyModules[0] ? links.module(keyModules[0]) : "",
        ],
      ),
    ),
    ...section(
      "Most central modules",
      table(["Module", "What it is"], overview.mostCentral, ({ file, summary }) => [
        links.module(file),
        markdownText(summary ?? ""),
      ]),
    ),
    ...section(
      "Outside packages",
      labelled("Most used first", outside, ({ name }) => markdownText(name), MAX_PACKAGES),
    ),
    ...section("Health", health(atlas)),
  ]);
}

function programsSection({ programs }: AtlasIndex, names: ComponentNames): PageBlock[] {
  if (!programs?.system) return [];
  return section(
    "Programs",
    ...mermaidDiagram(programs.system.diagram, "user, or the way that messages go"),
    table(["Program", "Kind", "Folder", "What it is", "Components"], programs.all, (program) => [
      markdownText(program.name),
      markdownText(program.kindLabel),
      markdownText(`${program.folder || "."}/`),
      markdownText(program.description ?? program.summary ?? ""),
      program.components.map((id) => links.component(id, names)).join(", "),
    ]),
  );
}

function describeEntry({ file, reasons, reach }: Entry, home: string[]): string {
  const why = reasons[0] ? `${markdownText(reasons[0].text)}; ` : "";
  return `${links.module(file)}${home.includes(file) ? " (**Home**)" : ""}: ${why}reaches ${plural(reach, "module")}`;
}

function health({ cycles, reports: { resolution, coverage, validation } }: AtlasIndex): PageBlock {
  const failed = validation.checks.filter((check) => check.failures.length > 0).length;
  const rows = [
    ["Cycles", LAYOUT.cyclesPage, describeCycles(cycles)],
    ["Imports", LAYOUT.resolutionPage, describeTally(resolution.imports)],
    ["Calls", LAYOUT.resolutionPage, describeTally(resolution.calls)],
    ["Not analysed", LAYOUT.coveragePage, describeGaps(coverage) ?? "none"],
    ["Unreached", LAYOUT.coveragePage, plural(coverage.unreached.length, "module")],
    [
      "Validation",
      LAYOUT.validationPage,
      `${plural(failed, "failed check")}, ${plural(validation.warnings.length, "warning")}`,
    ],
  ] as const;
  return bullets([...rows], ([label, target, text]) => `${links.to(label, target)}: ${text}`);
}
