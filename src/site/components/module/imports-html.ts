import type { Impact } from "../../../model/atlas.ts";
import type { Edge } from "../../../model/graph.ts";
import { isOutsidePackage } from "../../data/atlas.ts";
import { packable } from "../../lean/pack.ts";
import { moduleHref, packageHref } from "../../routes.ts";
import { badgeHtml } from "../../services/html.ts";
import { foldHtml, LONGEST_LIST, unlistedHtml } from "../../text/fold-html.ts";
import { escapeAttribute, escapeText, linkHtml } from "../../text/html.ts";
import { lineLinkHtml, markedHtml, moduleLinkHtml } from "../../text/links-html.ts";
import { count } from "../../text/numbers.ts";
import { explainRule, IMPORT_TIMINGS } from "../../text/wording.ts";

const HOPS = ["Directly", "Two hops away", "Three hops away"];

/** `imports` has one edge for each thing at the other end. */
export function importsHtml(imports: Edge[], direction: "out" | "in", here: string): string {
  const rows = imports.slice(0, LONGEST_LIST).map((edge) => {
    const { kind, from, scope, to, file, timing, certainty, rule } = edge;
    return [
      scope === "project"
        ? moduleLinkHtml(direction === "out" ? to : file, here)
        : markedHtml("path", scope === "external" && isOutsidePackage(to) ? packageHref(to) : "", escapeText(to)),
      scope === "external" ? '<span class="tag">outside</span>' : "",
      timing && timing !== "load" ? `<span class="tag">${IMPORT_TIMINGS[timing]}</span>` : "",
      certainty === "unresolved"
        ? `<span class="tag maybe" title="${escapeAttribute(explainRule(rule))}">${certainty}</span>`
        : "",
      badgeHtml({ kind, from, to, certainty, rule }),
      lineLinkHtml(edge, here, true),
    ].join("");
  });
  return foldHtml(rows, { total: imports.length, packed: true });
}

export function impactHtml(impact: Impact, here: string): string {
  if (impact.length === 0) return '<p class="quiet">No other module, by any import or call that was resolved.</p>';
  const hops = impact.map(({ depth, total, modules }) => {
    const items = modules.map(
      ({ file, certain }) => `<li>${linkHtml(moduleHref(file, here), file)}${certain ? "" : "<em>uncertain</em>"}`,
    );
    const list = `<ul>${items.join("")}</ul>${unlistedHtml(total - modules.length)}`;
    const summary = `<summary>${HOPS[depth - 1]} <small>${count(total, "module")}</small></summary>`;
    return `<details class="hop">${summary}${packable(list)}</details>`;
  });
  return hops.join("");
}
