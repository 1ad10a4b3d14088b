import type { HiddenUse, Impact } from "../../analysis/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { Edge, EdgeKind, SymbolRecord } from "../../model/graph.ts";
import { anchorOf, qualifiedNameOf } from "../../model/ids.ts";
import { markdownBlock, markdownCode, markdownProse, markdownText, printable } from "../../report/escape.ts";
import { countOfHidden } from "../../report/wording/hidden-uses.ts";
import type { Module } from "../../views/modules/schema.ts";
import { foldMembers, unlistedNotes } from "../../views/modules/schema.ts";
import { LAYOUT } from "../layout.ts";
import {
  bullets,
  type ComponentNames,
  labelled,
  linksFrom,
  type PageBlock,
  type PageLinks,
  page,
  section,
} from "./markdown.ts";

const MAX_IMPORTERS = 50;
const MAX_RELATED = 12;

const RELATIONS: { label: string; kind: EdgeKind; end: "from" | "to" }[] = [
  { label: "Extends", kind: "inherit", end: "to" },
  { label: "Overrides", kind: "override", end: "to" },
  { label: "Calls", kind: "call", end: "to" },
  { label: "Called by", kind: "call", end: "from" },
  { label: "Leads into", kind: "flow", end: "to" },
  { label: "Entered from", kind: "flow", end: "from" },
  { label: "Extended by", kind: "inherit", end: "from" },
  { label: "Overridden by", kind: "override", end: "from" },
];

export function modulePage(module: Module, names: ComponentNames): string[] {
  const { file, summary, components, symbols, edges, incoming, category = "", tags = [] } = module;
  const { path, language, lines, test, generated } = file;
  const links = linksFrom(LAYOUT.modulePage(path));
  const { sections, membersOf } = foldMembers(symbols.toSorted(by((symbol) => symbol.line)));
  const importsAmong = (all: Edge[]): Edge[] => all.filter((edge) => edge.kind === "import");
  return page([
    frontMatterOf({ path, language, component: components.at(-1) ?? "", lines, test, generated, category, tags }),
    `# ${markdownText(path)}`,
    [links.to("Overview", LAYOUT.overviewPage), ...components.map((id) => links.component(id, names))].join(" › "),
    markdownText(summary),
    bullets(cautions(module, links), (caution) => caution),
    ...section(
      "Imports",
      bullets(oneEach(importsAmong(edges), "to"), (edge) => describeImport(edge, links)),
    ),
    ...section(
      "Imported by",
      bullets(
        oneEach(importsAmong(incoming), "from"),
        (edge) => links.module(edge.file, edge.line) + notes(edge),
        MAX_IMPORTERS,
      ),
    ),
    ...section(
      "Impact",
      describeImpact("Can be broken by a change here", module.impact.dependents),
      describeImpact("Can break this module", module.impact.dependencies),
    ),
    // The sections are joined into one block, since spreading thousands of them as arguments would overflow the stack.
    ...section(
      "Symbols",
      sections
        .flatMap(symbolSections(module, links, membersOf))
        .filter(Boolean)
        .join("\n\n"),
    ),
    ...section(
      "Defined elsewhere",
      bullets(
        module.prototypes ?? [],
        (each) => `${links.symbol(each.id, each.file)}: ${markdownCode(each.signature)}`,
      ),
    ),
  ]);
}

// Each value is written as JSON, which is valid YAML and always fits on one line.
const frontMatterOf = (fields: Record<string, string | number | boolean | string[]>): string =>
  ["---", ...Object.entries(fields).map(([key, value]) => `${key}: ${printable(JSON.stringify(value))}`), "---"].join(
    "\n",
  );

const hiddenNote = (use: HiddenUse): string =>
  `May be used in ${countOfHidden(use)}, first at ${markdownText(`${use.places[0]?.file}:${use.places[0]?.line}`)}.`;

function cautions({ file, cycles, reached, hiddenUses = [] }: Module, links: PageLinks): string[] {
  return [
    ...(file.problems ?? []).map(
      ({ line, message }) => `Partly read${line ? `, at line ${line}` : ""}: ${markdownText(message)}`,
    ),
    ...(cycles.length > 0 ? [`It is in ${links.to(plural(cycles.length, "import cycle"), LAYOUT.cyclesPage)}.`] : []),
    ...(reached ? [] : ["No entry point or test reaches it."]),
    ...hiddenUses.filter(({ id }) => id === file.path).map(hiddenNote),
  ];
}

/** The strongest edge for each distinct end, certain ones first. */
function oneEach(edges: Edge[], end: "from" | "to"): Edge[] {
  if (edges.length < 2) return edges;
  const strongestFirst = edges.toSorted(
    by(
      (edge) => (edge.certainty === "certain" ? 0 : 1),
      (edge) => (edge.timing === "deferred" ? 1 : edge.timing === "type" ? 2 : 0),
    ),
  );
  return [...groupBy(strongestFirst, (edge) => edge[end]).values()].flatMap((group) => group.slice(0, 1));
}

function notes({ certainty, timing }: Edge): string {
  const words = [certainty === "certain" ? "" : certainty, timing === "load" ? "" : timing].filter(Boolean);
  return words.length > 0 ? ` (${words.join(", ")})` : "";
}

const describeImport = (edge: Edge, links: PageLinks): string =>
  `${edge.toFile === undefined ? markdownCode(edge.to || ".") : links.module(edge.toFile)}, line ${edge.line}${notes(edge)}`;

function describeImpact(lead: string, impact: Impact): PageBlock {
  const steps = impact.map(({ depth, total }) => `${plural(total, "module")} at ${plural(depth, "hop")}`);
  return steps.length > 0 ? `**${lead}:** ${steps.join(", ")} (possible edges included)` : undefined;
}

function symbolSections(
  { file, edges, incoming, unlistedOverrides, hiddenUses = [] }: Module,
  links: PageLinks,
  membersOf: (id: string) => SymbolRecord[],
): (symbol: SymbolRecord) => PageBlock[] {
  const outgoing = groupBy(
    edges.filter((edge) => edge.toFile !== undefined || (edge.kind === "inherit" && edge.scope === "external")),
    (edge) => edge.from,
  );
  const arriving = groupBy([...edges.filter((edge) => edge.toFile === file.path), ...incoming], (edge) => edge.to);
  const linkTo = (edge: Edge, end: "from" | "to"): string => {
    const endFile = end === "from" ? (edge.fromFile ?? edge.file) : edge.toFile;
    return (
      (endFile === undefined ? markdownCode(edge.name ?? edge.to) : links.symbol(edge[end], endFile)) + notes(edge)
    );
  };

  const hiddenUsesOf = groupBy(hiddenUses, ({ id }) => id);
  const memberLine = ({ id, name, signature }: SymbolRecord): string =>
    `<a id="${anchorOf(id, file.path)}"></a>${markdownCode(signature || name)}`;

  return ({ id, kind, parent, startLine, endLine, signature, doc }) => {
    const relations = RELATIONS.flatMap(({ label, kind, end }) => {
      const related = (end === "to" ? outgoing : arriving).get(id)?.filter((edge) => edge.kind === kind);
      if (!related?.length) return [];
      return labelled(label, oneEach(related, end), (edge) => linkTo(edge, end), MAX_RELATED) ?? [];
    });
    const hidden = arriving.has(id) ? [] : (hiddenUsesOf.get(id) ?? []);
    return [
      `${parent ? "####" : "###"} <a id="${anchorOf(id, file.path)}"></a>${markdownText(qualifiedNameOf(id, file.path))}`,
      `*${kind}, ${startLine === endLine ? `line ${startLine}` : `lines ${startLine} to ${endLine}`}*`,
      markdownBlock(signature, file.language),
      ...docBlocks(doc),
      bullets(
        [...relations, ...unlistedNotes(unlistedOverrides, id), ...hidden.map(hiddenNote)],
        (relation) => relation,
      ),
      membersOf(id).length > 0 ? `Fields and constants: ${membersOf(id).map(memberLine).join(", ")}` : undefined,
    ];
  };
}

/** The first paragraph reads as prose. The rest keeps its layout, since it may hold examples and lists of parameters. */
function docBlocks(doc = ""): PageBlock[] {
  const text = doc.trim();
  const firstEnds = text.search(/\n[ \t]*(\r?\n|@\w|:\w)|^@/);
  if (firstEnds < 0) return [markdownProse(text)];
  return [markdownProse(text.slice(0, firstEnds)), markdownBlock(text.slice(firstEnds).replace(/^\s*\n/, ""), "text")];
}
