import type { CardGroup, MapCard } from "../../views/map/schema.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { moduleHref } from "../routes.ts";
import { type Content, type Html, html } from "../text/html.ts";
import { number } from "../text/numbers.ts";
import { candidateOf, cardsFrom, languageOf, languagesIn, nameOnMap, nodeOf, shortNameOf, tintOf } from "./data.ts";

/** A small program starts unfolded, where no card is long. */
const FEW_MODULES = 70;
const FEW_ROWS = 8;
const NAMES_IN_PREVIEW = 6;

const isMultilingual = atlas.overview.languages.length > 1;

const languageAttribute = (languages: string[]): Content =>
  isMultilingual && html` data-language="${languages.join(" ")}"`;

/** A map has a link for every module of its program, so it is kept terse. `size` counts those outside the tests. */
export function cardHtml({ home, layer, group, arrows }: MapCard, size: number): Html {
  const candidate = candidateOf(home);

  const isAmongHandlers =
    layer === 0 && cardsFrom.get(home)?.some((card) => card.layer === 0 && (card.group !== group || group.total > 1));

  function moduleHtml(path: string): Html {
    const node = nodeOf.get(path) ?? -1;
    const doubt = atlas.map?.modules[node]?.places[candidate]?.certain === false && html` class="maybe"`;
    const language = languageAttribute([languageOf(path)]);
    return html`<a href="${moduleHref(path)}" data-node="${node}"${doubt}${language}>${shortNameOf(path)}${path === home && isAmongHandlers && " (Home)"}</a>`;
  }

  function groupHtml(each: CardGroup, unfolded: boolean): Html {
    const { component, total, modules, children } = each;
    const names = [...children.map((child) => componentOf(child.component).name), ...modules.map(shortNameOf)];
    const preview = names.slice(0, NAMES_IN_PREVIEW).join(", ") + (names.length > NAMES_IN_PREVIEW ? " …" : "");
    return html`
      <details data-component="${component}"${unfolded && html` open`}>
        <summary${languageAttribute(languagesIn(each))}>
          <b>${nameOnMap(component, home)}</b>
          <small>${number(total)}</small>
          ${each === group && html`<span>${preview}</span>`}
        </summary>
        ${children.map((child) => groupHtml(child, unfolded))}
        ${modules.map(moduleHtml)}
      </details>`;
  }

  const { files, test } = componentOf(group.component);
  const [only] = group.modules;
  const isShort = group.total <= FEW_ROWS;
  const unfolded = isShort && (layer === 0 || (!test && size <= FEW_MODULES));
  const itsArrows = layer !== undefined && html` data-arrows="${JSON.stringify(arrows)}"`;
  return html`
    <li class="card" style="${tintOf(group.component)}" data-card="${group.component}"${itsArrows}>
      ${files === 1 && only && !test ? moduleHtml(only) : groupHtml(group, unfolded)}
    </li>`;
}
