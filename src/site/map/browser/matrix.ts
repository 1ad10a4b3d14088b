import { address, addressed, isPlainClick } from "../../browser/address.ts";
import { element } from "../../browser/element.ts";
import { showGone } from "../../browser/gone.ts";
import { borrow, latestOnly } from "../../journeys/borrow.ts";
import { fade, focusedLanguage, isInFocus, labelOf, onFocus } from "./focus.ts";

const panel = document.getElementById("cell");
const cells = [...document.querySelectorAll<HTMLAnchorElement>("a[data-cell]")];
const whenLatest = latestOnly();

const filter = onFocus(() => {
  const language = focusedLanguage();
  const all = [...document.querySelectorAll<HTMLElement>("[data-language]")];
  for (const each of all) fade(each, !isInFocus(each));
  for (const cell of cells) {
    const counts: Record<string, number> = JSON.parse(cell.dataset.counts ?? "{}");
    cell.textContent = String(counts[language ?? ""] ?? counts[""]);
  }
  return all.some(isInFocus) ? undefined : `None of the imports between these components is in ${labelOf(language)}.`;
});

function mark(chosen: HTMLAnchorElement | undefined): void {
  for (const cell of cells) cell.ariaCurrent = cell === chosen ? "true" : null;
  if (panel) panel.hidden = !chosen;
  showGone();
  address("cell", chosen?.dataset.cell);
}

function close(): void {
  cells.find((cell) => cell.ariaCurrent)?.focus();
  mark(undefined);
}

function open(cell: HTMLAnchorElement): void {
  void whenLatest(borrow(cell.pathname, decodeURIComponent(cell.hash.slice(1))), (imports) => {
    if (!imports) return location.assign(cell.href);
    imports.removeAttribute("id");
    panel?.replaceChildren(element("button", { type: "button", onclick: close }, "Close"), imports);
    mark(cell);
    panel?.focus({ preventScroll: true });
    panel?.firstElementChild?.scrollIntoView({ block: "nearest" });
    filter();
  });
}

function openAddressed(): void {
  const named = addressed("cell");
  const cell = cells.find(({ dataset }) => dataset.cell === named);
  if (cell) open(cell);
  else if (named !== undefined)
    showGone(`This matrix has no cell “${named}”. Its imports may be gone, or its components may have changed.`);
}

for (const cell of cells)
  cell.addEventListener("click", (event) => {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    open(cell);
  });
panel?.addEventListener("keydown", ({ key }) => key === "Escape" && close());
addEventListener("hashchange", openAddressed);
filter();
openAddressed();
