import { element } from "../../browser/element.ts";
import { borrow, latestOnly } from "../../journeys/borrow.ts";
import { address, addressed, isPlainClick } from "./address.ts";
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
  const cell = cells.find(({ dataset }) => dataset.cell === addressed("cell"));
  if (cell) open(cell);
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
