import type { HiddenUse, Impact } from "../../analysis/schema.ts";
import { groupBy } from "../../model/collections.ts";
import type { Edge, SourceLink } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import { countOfHidden } from "../../report/wording/hidden-uses.ts";
import { type Module, type ModuleSource, unlistedNotes } from "../../views/modules/schema.ts";
import { arrivalHtml } from "../components/module/arrival-html.ts";
import { claimsHtml } from "../components/module/claims-html.ts";
import { idiomsHtml } from "../components/module/idioms-html.ts";
import { importersHtml } from "../components/module/imports-html.ts";
import { inPageOrder } from "../components/module/symbols-html.ts";
import { isModule } from "../data/atlas.ts";
import { type EdgeGroup, neighboursIn, type RelationRow } from "../data/relations.ts";
import { lineHref, lineTargets } from "../data/source-links.ts";
import { quizHtml } from "../learn/check-html.ts";
import { shortHash } from "../learn/progress.ts";
import { symbolHref } from "../routes.ts";
import { badgeHtml } from "../services/html.ts";
import { Html } from "../text/html.ts";
import { LONGEST_ROW } from "../text/near-html.ts";
import { nameLinksOf } from "../text/source-html.ts";
import type { Details, ImpactLevel, NeighbourRow, Row, Unbound } from "./format.ts";

const rowOf = <T>(label: string, items: T[], itemOf: (item: T) => Row[2][number]): Row => [
  label,
  items.length,
  items.slice(0, LONGEST_ROW).map(itemOf),
];

const outsideName = ({ scope, to, name }: Edge): string =>
  scope === "external" && name && name !== to ? `${name} (${to})` : to;

const unboundOf = (use: HiddenUse, here: string): Unbound => ({
  what: countOfHidden(use),
  places: use.places.map(({ file, line }) => [`${baseNameOf(file)}:${line}`, lineHref(file, line, here) ?? null]),
});

const hopsOf = (impact: Impact): ImpactLevel[] =>
  impact.map(({ depth, total, modules }) => [
    depth,
    total,
    modules.map(({ file }) => file),
    modules.flatMap(({ certain }, at) => (certain ? [] : at)),
  ]);

export function detailsOf(module: Module, source: ModuleSource | undefined): Details<Html> {
  const { path, hash } = module.file;
  const neighboursOf = neighboursIn(module);
  const hiddenUses = groupBy(module.hiddenUses ?? [], ({ id }) => id);
  const fields = new Set(module.symbols.flatMap(({ id, kind }) => (kind === "field" ? id : [])));
  const badges = new Map([["", 0]]);
  const short = (file: string): string => (file === path ? "" : file);

  function neighbourOf({ edge, sites }: EdgeGroup, direction: RelationRow["direction"]): NeighbourRow {
    const [id, file] = direction === "out" ? [edge.to, edge.toFile] : [edge.from, edge.fromFile ?? edge.file];
    const { markup } = badgeHtml(edge);
    const badge = badges.get(markup) ?? badges.size;
    badges.set(markup, badge);
    const site = [edge.file === file && isModule(file) ? null : short(edge.file), edge.line, sites - 1, badge] as const;
    return file && isModule(file)
      ? [qualifiedNameOf(id, file), short(file), ...site]
      : [outsideName(edge), null, ...site];
  }

  function rowsOf(id: string): Row[] {
    const { rows: all, unresolved } = neighboursOf(id);
    // What a field takes from outside packages can be read in its declaration.
    const isPlain = ({ relations }: RelationRow): boolean => relations.every(({ edge }) => edge.scope === "external");
    const rows = fields.has(id) ? all.filter((row) => !isPlain(row)) : all;
    const hidden = id === path ? [] : (hiddenUses.get(id) ?? []);
    const unlisted = unlistedNotes(module.unlistedOverrides, id);
    return [
      ...rows.map(({ label, direction, relations }) => rowOf(label, relations, (each) => neighbourOf(each, direction))),
      ...(unresolved.length > 0 ? [rowOf("Unresolved", unresolved, String)] : []),
      ...(hidden.length > 0 ? [rowOf("May be used in", hidden, (use) => unboundOf(use, path))] : []),
      ...(unlisted.length > 0 ? [rowOf("Not listed", unlisted, String)] : []),
    ];
  }

  const neighbours = [...inPageOrder(module.symbols).map(({ id }) => id), path].map(rowsOf);
  const hrefOf = ({ to, toFile }: SourceLink) => (isModule(toFile) ? symbolHref(to, toFile, path) : undefined);
  return {
    path,
    hash: shortHash(hash),
    lineTargets,
    badges: [...badges.keys()].map((markup) => new Html(markup)),
    neighbours,
    impact: { dependents: hopsOf(module.impact.dependents), dependencies: hopsOf(module.impact.dependencies) },
    nameLinks: source ? nameLinksOf(source, hrefOf) : [],
    parts: {
      importers: importersHtml(module),
      journey: arrivalHtml(module.file),
      claims: claimsHtml(path),
      idioms: idiomsHtml(module.file, source),
      quiz: quizHtml(path, path),
    },
  };
}
