import type { Card, Group } from "../../model/map.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { moduleHref } from "../routes.ts";
import { escapeAttribute, escapeText } from "../text/html.ts";
import { number } from "../text/numbers.ts";
import { languageOf, languagesIn, nodeOf, shortNameOf, tintOf } from "./data.ts";

/** A small repository starts unfolded, where no card is long. */
const FEW_MODULES = 70;
const FEW_ROWS = 8;
const NAMES_IN_PREVIEW = 6;

const isMultilingual = atlas.overview.languages.length > 1;
const isSmall = atlas.overview.totals.modules - atlas.overview.totals.testModules <= FEW_MODULES;

const languageAttribute = (languages: string[]): string =>
  isMultilingual ? ` data-language="${escapeAttribute(languages.join(" "))}"` : "";

/** A map has a link for every module of the repository, so it is written as text and kept terse. */
export function cardHtml({ home, layer, group, arrows }: Card): string {
  const candidate = atlas.overview.home.indexOf(home);

  function moduleHtml(path: string): string {
    const node = nodeOf.get(path) ?? -1;
    const doubt = atlas.map?.modules[node]?.places[candidate]?.certain === false ? ' class="maybe"' : "";
    const attributes = `href="${escapeAttribute(moduleHref(path))}" data-node="${node}"${doubt}`;
    return `<a ${attributes}${languageAttribute([languageOf(path)])}>${escapeText(shortNameOf(path))}</a>`;
  }

  function groupHtml(each: Group, unfolded: boolean): string {
    const { component, total, modules, children } = each;
    const names = [...children.map((child) => componentOf(child.component).name), ...modules.map(shortNameOf)];
    const preview =
      each === group
        ? `<span>${escapeText(names.slice(0, NAMES_IN_PREVIEW).join(", "))}${names.length > NAMES_IN_PREVIEW ? " …" : ""}</span>`
        : "";
    return [
      `<details data-component="${escapeAttribute(component)}"${unfolded ? " open" : ""}>`,
      `<summary${languageAttribute(languagesIn(each))}><b>${escapeText(componentOf(component).name)}</b>`,
      `<small>${number(total)}</small>${preview}</summary>`,
      ...children.map((child) => groupHtml(child, unfolded)),
      ...modules.map(moduleHtml),
      "</details>",
    ].join("");
  }

  const { files, test } = componentOf(group.component);
  const [only] = group.modules;
  const unfolded = layer === 0 || (!test && isSmall && group.total <= FEW_ROWS);
  const attributes = [
    `class="card" style="${tintOf(group.component)}" data-card="${escapeAttribute(group.component)}"`,
    layer === undefined ? "" : ` data-arrows="${escapeAttribute(JSON.stringify(arrows))}"`,
  ];
  return `<li ${attributes.join("")}>${files === 1 && only && !test ? moduleHtml(only) : groupHtml(group, unfolded)}</li>`;
}
