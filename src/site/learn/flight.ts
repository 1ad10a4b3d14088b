import { onProgress, readProgress, standingOf } from "./progress.ts";

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

const LABELS = { new: "", explored: "explored", changed: "changed", understood: "understood" };

function lightStops(): void {
  const progress = readProgress();
  for (const stop of all("[data-stop]")) {
    const standing = standingOf(progress, stop.dataset.stop ?? "", stop.dataset.hash ?? "");
    stop.dataset.standing = standing;
    stop.querySelector(".stop-standing")?.replaceChildren(LABELS[standing]);
  }
}

onProgress(lightStops);
lightStops();
