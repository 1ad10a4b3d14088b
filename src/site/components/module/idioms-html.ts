import type { FileRecord } from "../../../model/graph.ts";
import type { IdiomMark } from "../../../model/marks.ts";
import type { ModuleSource } from "../../../views/modules/schema.ts";
import { lineHref } from "../../data/source-links.ts";
import { idiomHref, lessonOf, noteOf } from "../../learn/data.ts";
import { snippetHtml } from "../../learn/snippet.ts";
import { type Html, html, joined, linkHtml, NOTHING, quotedHtml } from "../../text/html.ts";
import { number } from "../../text/numbers.ts";

/** The rest are links to their notes, which would otherwise be repeated on thousands of pages. */
const MOST_EXPLAINED = 3;
const MOST_LINES = 4;

/** The idioms of its language that a module uses, the rarest explained beside its own code. */
export function idiomsHtml({ path, language }: FileRecord, source: ModuleSource | undefined): Html {
  const marks = lessonOf(path)?.idioms ?? [];
  if (marks.length === 0) return NOTHING;
  const titleOf = (idiom: string): Html => linkHtml(idiomHref(language, idiom), noteOf(language, idiom).title);
  const explained = ({ idiom, count, places }: IdiomMark): Html => {
    const lines = places.map(({ line }) => linkHtml(lineHref(path, line, path), line));
    const total = count > places.length && ` · ${number(count)} uses in all`;
    return html`
      <li>
        <div>
          <h3>${titleOf(idiom)}</h3>
          <p>${quotedHtml(noteOf(language, idiom).note)}</p>
          <small>${places.length > 1 ? "Lines" : "Line"} ${joined(lines, ", ")}${total}</small>
        </div>
        ${source && places[0] && snippetHtml(source, language, places[0], MOST_LINES)}
      </li>`;
  };
  const others = marks
    .slice(MOST_EXPLAINED)
    .map(({ idiom, places: [first] }) => [
      titleOf(idiom),
      first && html` (${linkHtml(lineHref(path, first.line, path), `line ${first.line}`)})`,
    ]);
  return html`
    <ul class="idioms">${marks.slice(0, MOST_EXPLAINED).map(explained)}</ul>
    ${others.length > 0 && html`<p class="idioms-rest">Also here: ${joined(others, ", ")}</p>`}`;
}
