import type { Wording } from "../../report/wording/journeys.ts";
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
export function showWording(): void {
  const wording = chosenWording() ?? "easy";
  document.documentElement.dataset.wording = wording;
  for (const button of document.querySelectorAll<HTMLButtonElement>(".wording-switch button"))
    button.setAttribute("aria-pressed", String(button.value === wording));
}
