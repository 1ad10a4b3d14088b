import { recall, remember, repositoryKey } from "./storage.ts";

/** The reader's choice, if it is still one of the candidates. */
export function chosenHome(candidates: string[]): string | undefined {
  const choice = recall(repositoryKey("home"));
  return candidates.find((candidate) => candidate === choice);
}

export function chooseHome(path: string): void {
  remember(repositoryKey("home"), path);
  showChosenHome();
}

/** The reader's choice on a tie. */
export const currentHome = (): string | undefined =>
  chosenHome(JSON.parse(document.documentElement.dataset.homes ?? "[]"));

/**
 * On a tie, each mark says "Home?" until the reader chooses; `data-home` lists the candidates that it stands for.
 * What was worked out for one candidate names it in `data-for-home`, and shows only while that one is chosen.
 */
export function showChosenHome(): void {
  const choice = currentHome();
  if (!choice) return;
  for (const variant of document.querySelectorAll<HTMLElement>("[data-for-home]"))
    variant.hidden = variant.dataset.forHome !== choice;
  for (const mark of document.querySelectorAll<HTMLElement | SVGElement>("[data-home]")) {
    const candidates: string[] = JSON.parse(mark.dataset.home ?? "[]");
    mark.style.display = candidates.includes(choice) ? "" : "none";
    (mark.querySelector("text") ?? mark).textContent = "Home";
  }
}
