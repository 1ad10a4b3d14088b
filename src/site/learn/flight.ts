import { chooseHome } from "../browser/home.ts";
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

// The galaxy flies the tour of the chosen Home, which must then be the one that this link is on.
for (const link of all("[data-from-home]"))
  link.addEventListener("click", () => chooseHome(link.dataset.fromHome ?? ""));
onProgress(lightStops);
lightStops();
