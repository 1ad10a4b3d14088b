import { address, addressed } from "../../browser/address.ts";
import { showGone } from "../../browser/gone.ts";

const select = document.querySelector<HTMLSelectElement>("#language-focus");
const notice = document.getElementById("nothing-in-focus");

/** Nothing while all languages show. */
export const focusedLanguage = (): string | undefined => select?.value || undefined;

export const labelOf = (language: string | undefined): string =>
  [...(select?.options ?? [])].find(({ value }) => value === language)?.text ?? language ?? "";

/** `data-language` lists the languages of the code that an element stands for. */
export function isInFocus({ dataset }: HTMLElement): boolean {
  const language = focusedLanguage();
  return language === undefined || (dataset.language ?? "").split(" ").includes(language);
}

/** What fades keeps its place, so nothing moves. */
export function fade(element: HTMLElement, faded: boolean): void {
  element.classList.toggle("faded", faded);
  element.inert = faded;
}

/** Runs `filter` now and at every change of focus. It says why, if it leaves nothing to draw. Gives a way to run it again. */
export function onFocus(filter: () => string | undefined): () => void {
  function apply(): void {
    const language = focusedLanguage();
    const why = filter();
    if (notice) notice.hidden = language === undefined || why === undefined;
    notice?.querySelector("span")?.replaceChildren(why ?? "");
    for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-keeps-language]")) {
      const kept = new URLSearchParams(link.hash.slice(1));
      if (language === undefined) kept.delete("language");
      else kept.set("language", language);
      link.hash = String(kept);
    }
  }
  function choose(language: string): void {
    const isKnown = [...(select?.options ?? [])].some(({ value }) => value === language);
    if (select) select.value = isKnown ? language : "";
    if (!isKnown && language !== "" && language !== notice?.dataset.firstLanguage)
      showGone(`This atlas has no code in “${language}”, so all languages are shown.`);
    if (focusedLanguage() !== addressed("language")) address("language", focusedLanguage());
    apply();
  }
  select?.addEventListener("change", () => choose(select.value));
  notice?.querySelector("button")?.addEventListener("click", () => {
    choose("");
    select?.focus();
  });
  addEventListener("hashchange", () => {
    // Each view registers its focus first, so this clears the last address's note before the new one is followed.
    showGone();
    choose(addressed("language") ?? focusedLanguage() ?? "");
  });
  choose(addressed("language") ?? "");
  return apply;
}
