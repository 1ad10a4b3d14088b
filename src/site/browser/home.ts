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

/** On a tie, each mark says "Home?" until the reader chooses. `data-home` lists the candidates that it stands for. */
export function showChosenHome(): void {
  const choice = chosenHome(JSON.parse(document.documentElement.dataset.homes ?? "[]"));
  if (!choice) return;
  for (const mark of document.querySelectorAll<HTMLElement | SVGElement>("[data-home]")) {
    const candidates: string[] = JSON.parse(mark.dataset.home ?? "[]");
    mark.style.display = candidates.includes(choice) ? "" : "none";
    (mark.querySelector("text") ?? mark).textContent = "Home";
  }
}
