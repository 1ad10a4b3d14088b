import { GROUNDING_SOURCES, QUALITIES, QUALITY_LABELS } from "../../model/grounding.ts";
import { SOURCES } from "../services/words.ts";
import { type Html, html } from "../text/html.ts";

const qualities = QUALITIES.toReversed().map((quality, at) => {
  const label = at === 0 ? "Any" : `${QUALITY_LABELS[quality]}${quality === "exact" ? "" : " or better"}`;
  return html`<option value="${quality}">${label}`;
});
const sources = GROUNDING_SOURCES.map((source) => html`<option value="${source}">${SOURCES[source].label}`);

/** The filter of a page's badges, after any fields of the page's own. browser/filter.ts runs it. */
export const filterHtml = (ownFields?: Html): Html => html`
  <form class="grounding-filter" hidden>
    ${ownFields}
    <label>Quality<select name="quality">${qualities}</select></label>
    <label>Source<select name="source"><option value="">Any${sources}</select></label>
    <output></output>
  </form>`;
