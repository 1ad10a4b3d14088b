import type { JourneyStep, Spot } from "../../analysis/journeys/schema.ts";
import { nameOf, type Phrase, type Wording } from "../../report/wording/journeys.ts";
import { codeHtml, onOneLine } from "../colour/code-html.ts";
import { languageOf } from "../map/data.ts";
import { symbolHref } from "../routes.ts";
import { badgeHtml } from "../services/html.ts";
import { type Content, type Html, html } from "../text/html.ts";

// `here` is the module whose page the HTML is for, if it is for one.

export const spotHtml = (spot: Spot, here?: string, label: Content = nameOf(spot)): Html =>
  html`<a class="path" href="${symbolHref(spot.id, spot.file, here)}">${label}</a>`;

/**
 * Both wordings, of which the reader's choice shows one. Where they name the same code in the same order, its link is
 * written once: this is on every module's page.
 */
export function wordedHtml(say: (wording: Wording) => Phrase | string, here?: string): Html {
  const [easy, expert] = [[say("easy")].flat(), [say("expert")].flat()];
  const spanOf = (wording: Wording, parts: Phrase): Content =>
    parts.some(Boolean) &&
    html`<i class="${wording}">${parts.map((part) => (typeof part === "string" ? part : spotHtml(part, here)))}</i>`;
  const upToShared: Content[] = [];
  for (const spot of easy.filter((part) => typeof part !== "string")) {
    const shared = expert.findIndex((part) => typeof part !== "string" && part.id === spot.id);
    if (shared < 0) continue;
    upToShared.push(
      spanOf("easy", easy.splice(0, easy.indexOf(spot) + 1).slice(0, -1)),
      spanOf("expert", expert.splice(0, shared + 1).slice(0, -1)),
      spotHtml(spot, here),
    );
  }
  return html`${upToShared}${spanOf("easy", easy)}${spanOf("expert", expert)}`;
}

/** That a function is handed on is no guess; only that it is then called. */
export const doubtHtml = (step: JourneyStep): Content =>
  !step.certain && step.kind !== "reference" && badgeHtml({ certainty: "possible", rule: step.rule });

export const snippetHtml = ({ snippet, file }: JourneyStep): Content =>
  snippet && codeHtml(onOneLine(snippet), file, languageOf(file));
