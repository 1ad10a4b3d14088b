import { downloadJson } from "./download.ts";
import { element } from "./element.ts";

/** Written once for the whole site, by pages/grounding.json.ts: a sentence for each tier, source, fallback and rule. */
export type Explanations = Record<string, string>;

let explanations: Explanations | undefined;

function link(text: string, href: string | null | undefined): HTMLElement {
  return href ? element("a", { href }, text) : element("code", {}, text);
}

function sourceLine(badge: HTMLElement): HTMLElement | undefined {
  if (badge.dataset.at) return link(badge.dataset.at, badge.dataset.href);
  const row = badge.closest("li, tr");
  const beside = row?.querySelector(".at") ?? row?.querySelector("small");
  const anchor = beside?.querySelector("a") ?? beside;
  return anchor ? link(anchor.textContent.replace(/^:/, "line "), anchor.getAttribute("href")) : undefined;
}

/** Opens a note beside a badge that says why it has its tier. */
export async function explain(badge: HTMLAnchorElement, [quality = "", source = "", ...rest]: string[]): Promise<void> {
  explanations ??= await downloadJson<Explanations>("grounding.json");
  const say = (key: string): string | undefined => explanations?.[key];
  const rules = rest.filter((each) => each.includes("@"));
  const reasons = [source, ...rest].flatMap((key) => say(key) ?? []);
  const line = sourceLine(badge);
  const { merged } = badge.dataset;
  const note = element(
    "div",
    {},
    element("p", {}, element("b", {}, `${badge.textContent}. `), say(quality) ?? ""),
    element("ul", {}, ...reasons.map((reason) => element("li", {}, reason))),
    element("p", {}, "Found by ", element("code", {}, rules.join(", ")), ...(line ? [" at ", line] : [])),
    ...(merged ? [element("p", {}, "Joined with ", element("code", {}, merged))] : []),
    element("p", {}, link("How facts are graded", badge.href)),
  );
  Object.assign(note, {
    className: "why",
    popover: "auto",
    role: "dialog",
    ariaLabel: "Why it has this level",
    tabIndex: -1,
  });
  document.body.append(note);
  note.showPopover();
  const { left, top, bottom } = badge.getBoundingClientRect();
  const fitsBelow = bottom + note.offsetHeight + 16 < innerHeight;
  note.style.left = `${scrollX + Math.max(8, Math.min(left, innerWidth - note.offsetWidth - 24))}px`;
  note.style.top = `${scrollY + (fitsBelow ? bottom + 6 : Math.max(8, top - note.offsetHeight - 6))}px`;
  note.focus({ preventScroll: true });
  note.addEventListener("click", ({ target }) => (target as Element).closest("a") && note.remove());
  note.addEventListener("toggle", () => {
    if (note.matches(":popover-open")) return;
    note.remove();
    if (document.activeElement === document.body) badge.focus({ preventScroll: true });
  });
}
