import { address, addressed } from "../../browser/address.ts";
import { element } from "../../browser/element.ts";
import { goneNote, showGone } from "../../browser/gone.ts";
import { currentHome, tiedHomes } from "../../browser/home.ts";
import { borrow, latestOnly } from "../../journeys/borrow.ts";
import { fade, focusedLanguage, isInFocus, labelOf, onFocus } from "./focus.ts";

function setUp(frame: HTMLElement, select: HTMLSelectElement): void {
  const whenLatest = latestOnly();
  let shown = select.options[0]?.value;

  const filter = onFocus(() => {
    const calls = [...frame.querySelectorAll<HTMLElement>("[data-language]")];
    for (const call of calls) {
      const caller = call.closest("details")?.previousElementSibling;
      fade(call, !isInFocus(call) && !(caller instanceof HTMLElement && isInFocus(caller)));
    }
    if (calls.some(isInFocus)) return undefined;
    const start = labelOf(frame.querySelector<HTMLElement>("#call-tree")?.dataset.startLanguage);
    const name = select.selectedOptions[0]?.closest("optgroup")?.label === "Home" ? "Home" : "This start";
    return `${name} is in ${start}, and calls no ${labelOf(focusedLanguage())}.`;
  });

  function show(id: string | undefined): void {
    const href = [...select.options].find(({ value }) => value === id)?.dataset.href;
    if (id !== undefined && href === undefined) showGone(goneNote("entry point", id));
    if (id === undefined || href === undefined || id === shown) return;
    select.value = shown = id;
    document.getElementById("workflow-page")?.setAttribute("href", href);
    void whenLatest(borrow(href, "call-tree"), (tree) => {
      frame.replaceChildren(tree ?? element("p", {}, "The call tree could not be loaded."));
      filter();
    });
  }

  select.addEventListener("change", () => {
    address("from", select.value);
    showGone();
    show(select.value);
  });
  addEventListener("hashchange", () => show(addressed("from")));
  show(addressed("from") ?? currentHome() ?? select.value);
  // On a tie, another reader's page would open at their own Home.
  if (tiedHomes().length > 0 && addressed("from") === undefined) address("from", shown);
}

const frame = document.getElementById("workflow");
const select = document.querySelector<HTMLSelectElement>("#workflow-start");
if (frame && select) setUp(frame, select);
