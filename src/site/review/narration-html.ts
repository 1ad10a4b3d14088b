import { qualifiedNameOf } from "../../model/ids.ts";
import type { Passage } from "../../views/narration/schema.ts";
import { symbolHref } from "../routes.ts";
import { badgeHtml } from "../services/html.ts";
import { type Html, html, NOTHING, quotedHtml } from "../text/html.ts";
import { lineLinkHtml } from "../text/links-html.ts";
import { passageOn } from "./data.ts";

/** What a model wrote about something, if anything. `here` is the module whose page it is on. */
export function narrationHtml(about: Passage["about"], subject = "", here?: string): Html {
  const passage = passageOn(about, subject);
  if (!passage) return NOTHING;
  const { grounding, summary, notes, relationships } = passage;
  const model = grounding.evidence.llmCalls?.at(-1)?.model;
  const items = [
    ...notes.map((note) => html`<li>${lineLinkHtml(note, here, true)} ${quotedHtml(note.text)}`),
    ...relationships.map(({ kind, other, otherFile, file, line, text }) => {
      const name = other === otherFile ? other : qualifiedNameOf(other, otherFile);
      const link = html`<a href="${symbolHref(other, otherFile, here)}"><code>${name}</code></a>`;
      const place = kind !== "holds" && lineLinkHtml({ file, line }, here, file === here);
      return html`<li>It ${kind} ${link}. ${quotedHtml(text)} ${place}`;
    }),
  ];
  return html`
    <div class="narration">
      <p class="byline">
        Written by a model (${model}).
        Its names and links were checked against the graph; its wording was not. ${badgeHtml({ grounding })}
      </p>
      <p>${quotedHtml(summary)}</p>
      ${items.length > 0 && html`<ul>${items}</ul>`}
    </div>`;
}
