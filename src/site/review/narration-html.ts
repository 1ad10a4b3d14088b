import { qualifiedNameOf } from "../../model/ids.ts";
import type { Passage } from "../../model/narration.ts";
import { symbolHref } from "../routes.ts";
import { badgeHtml } from "../services/html.ts";
import { escapeAttribute, escapeText, quotedHtml } from "../text/html.ts";
import { lineLinkHtml } from "../text/links-html.ts";
import { passageOn } from "./data.ts";

/** What a model wrote about something, if anything. `here` is the module whose page it is on. */
export function narrationHtml(about: Passage["about"], subject = "", here?: string): string {
  const passage = passageOn(about, subject);
  if (!passage) return "";
  const { grounding, summary, notes, relationships } = passage;
  const model = escapeText(grounding.evidence.llmCalls?.at(-1)?.model ?? "");
  const items = [
    ...notes.map((note) => `<li>${lineLinkHtml(note, here, true)} ${quotedHtml(note.text)}`),
    ...relationships.map(({ kind, other, otherFile, file, line, text }) => {
      const name = escapeText(other === otherFile ? other : qualifiedNameOf(other, otherFile));
      const link = `<a href="${escapeAttribute(symbolHref(other, otherFile, here))}"><code>${name}</code></a>`;
      const place = kind === "holds" ? "" : lineLinkHtml({ file, line }, here, file === here);
      return `<li>It ${escapeText(kind)} ${link}. ${quotedHtml(text)} ${place}`;
    }),
  ];
  return [
    `<div class="narration"><p class="byline">Written by a model (${model}). `,
    `Its names and links were checked against the graph; its wording was not. ${badgeHtml({ grounding })}</p>`,
    `<p>${quotedHtml(summary)}</p>`,
    items.length > 0 ? `<ul>${items.join("")}</ul>` : "",
    "</div>",
  ].join("");
}
