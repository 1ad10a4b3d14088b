import type { Journey, JourneyStep } from "../../analysis/journeys/schema.ts";
import {
  frontierNote,
  gapPhrase,
  originPhrase,
  SECTION_WORDS,
  stepPhrase,
  verdictPhrase,
} from "../../report/wording/journeys.ts";
import { homeAt, isTied } from "../data/homes.ts";
import { galaxyHref } from "../routes.ts";
import { type Content, type Html, html, linkHtml, NOTHING } from "../text/html.ts";
import { lineLinkHtml } from "../text/links-html.ts";
import { isHandler, journeysTo, startHref } from "./data.ts";
import { doubtHtml, snippetHtml, wordedHtml } from "./html.ts";

// `here` is the module whose page the HTML is for, if it is for one.

const stepItems = (steps: JourneyStep[], here?: string): Html[] =>
  steps.map(
    (step) => html`
      <li data-step="${step.id}"${!step.certain && html` class="maybe"`}>
        <p>${wordedHtml((wording) => stepPhrase(step, wording), here)} ${doubtHtml(step)}</p>
        ${lineLinkHtml(step, here)}
        ${snippetHtml(step)}
      </li>`,
  );

/** Steps that follow each other. */
export const stepsHtml = (steps: JourneyStep[], here?: string): Html =>
  steps.length > 0 ? html`<ol class="trail">${stepItems(steps, here)}</ol>` : NOTHING;

export const captionHtml = (section: keyof typeof SECTION_WORDS, className = "caption"): Html =>
  html`<p class="${className}">${wordedHtml((wording) => SECTION_WORDS[section][wording])}</p>`;

function gapHtml(journey: Journey, here?: string): Content {
  const { gap } = journey;
  if (!gap) return undefined;
  const note = frontierNote(gap);
  const frontier = html`
    <div class="frontier">
      ${captionHtml("frontier")}
      <ul class="trail">${stepItems(gap.frontier, here)}</ul>
      ${note && html`<p class="quiet">${note}</p>`}
    </div>`;
  return [
    html`<p class="break">${wordedHtml((wording) => gapPhrase(journey, wording), here)}</p>`,
    gap.frontier.length > 0 && frontier,
    gap.approach.length > 0 &&
      html`<div class="approach">${captionHtml("approach")}${stepsHtml(gap.approach, here)}</div>`,
  ];
}

function footerHtml({ key, start, target, steps }: Journey): Html {
  const home = homeAt(start.id);
  const homeName = home?.name ? `the Home of ${home.name}` : "Home";
  const startName = home ? homeName : isHandler(start) ? "this handler" : "this entry point";
  // The galaxy shows only the journey from the module's own Home.
  const isInGalaxy = steps.length > 0 && journeysTo(target.file).fromHome.some((each) => each.key === key);
  const inGalaxy = galaxyHref("journey", target.file, isTied(start.id) ? start.id : undefined);
  return html`
    <footer>
      ${linkHtml(startHref(start), `All that follows from ${startName}`)}
      ${isInGalaxy && linkHtml(inGalaxy, "See it in the galaxy")}
    </footer>`;
}

/** A page that shows one needs styles/journeys.css. */
export function journeyHtml(journey: Journey, here?: string): Html {
  const { key, complete, steps, gap } = journey;
  const proven = gap?.reason !== "unconnected" && [
    html`<p class="trailhead">${wordedHtml((wording) => originPhrase(journey, wording), here)}</p>`,
    stepsHtml(steps, here),
  ];
  return html`
    <div class="journey" data-key="${key}">
      <header>
        <span class="tag ${complete ? "good" : "warn"}">${complete ? "complete" : "breaks"}</span>
        <p>${wordedHtml((wording) => verdictPhrase(journey, wording), here)}</p>
      </header>
      ${proven}
      ${gapHtml(journey, here)}
      ${footerHtml(journey)}
    </div>`;
}
