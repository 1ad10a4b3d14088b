import { address, addressed } from "./address.ts";
import { recall, remember, repositoryKey } from "./storage.ts";

/** The reader's choice, if it is still one of the candidates. */
export function chosenHome(candidates: string[]): string | undefined {
  const choice = recall(repositoryKey("home"));
  return candidates.find((candidate) => candidate === choice);
}

/** A look at another program does not undo the reader's choice on a tie. */
export function rememberHome(path: string): void {
  if (tiedHomes().length === 0 || tiedHomes().includes(path)) remember(repositoryKey("home"), path);
}

export function chooseHome(path: string): void {
  rememberHome(path);
  if (addressed("home") !== undefined) address("home", path);
  showChosenHome();
}

/** The candidates that tie for Home, if any do. */
export const tiedHomes = (): string[] => JSON.parse(document.documentElement.dataset.homes ?? "[]");

/** On a tie, the Home that the address names, or else the reader's choice. */
export const currentHome = (): string | undefined =>
  tiedHomes().find((candidate) => candidate === addressed("home")) ?? chosenHome(tiedHomes());

/**
 * On a tie, each mark says "Home?" until the reader chooses; `data-home` lists the candidates that it stands for.
 * What was worked out for one candidate names it in `data-for-home`, and shows only while that one is chosen.
 */
export function showChosenHome(): void {
  const choice = currentHome();
  if (!choice) return;
  for (const variant of document.querySelectorAll<HTMLElement>("[data-for-home]"))
    variant.hidden = variant.dataset.forHome !== choice;
  for (const radio of document.querySelectorAll<HTMLInputElement>(".chooser input"))
    radio.checked = radio.value === choice;
  for (const mark of document.querySelectorAll<HTMLElement | SVGElement>("[data-home]")) {
    const candidates: string[] = JSON.parse(mark.dataset.home ?? "[]");
    mark.style.display = candidates.includes(choice) ? "" : "none";
    (mark.querySelector("text") ?? mark).textContent = "Home";
  }
}
