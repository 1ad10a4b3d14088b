import type { Wording } from "../../report/wording/journeys.ts";
import { html } from "../text/html.ts";
import { recall, remember } from "./storage.ts";

const WORDING_KEY = "archatlas:v1:wording";

/** Sent on `document` when the reader switches. */
export const WORDING_EVENT = "archatlas:wording";

/** Nothing until the reader has chosen; pages are then in Easy. */
export const chosenWording = (): Wording | undefined =>
  (["easy", "expert"] as const).find((wording) => wording === recall(WORDING_KEY));

export function chooseWording(wording: Wording): void {
  remember(WORDING_KEY, wording);
  showWording();
  document.dispatchEvent(new Event(WORDING_EVENT));
}

/** Sets `data-wording` on the page, and brings every switch into line. */
function showWording(): void {
  const wording = chosenWording() ?? "easy";
  document.documentElement.dataset.wording = wording;
  for (const button of document.querySelectorAll<HTMLButtonElement>(".wording-switch button"))
    button.setAttribute("aria-pressed", String(button.value === wording));
}

export const WORDING_SWITCH = html`
  <fieldset class="wording-switch" aria-label="Wording">
    <button type="button" value="easy" aria-pressed="true">Easy</button>
    <button type="button" value="expert" aria-pressed="false">Expert</button>
  </fieldset>`;

export function setUpWording(): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>(".wording-switch button"))
    button.addEventListener("click", () => chooseWording(button.value === "expert" ? "expert" : "easy"));
  showWording();
}
