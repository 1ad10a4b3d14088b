import { once } from "../../model/collections.ts";
import { colourOnceInView } from "../colour/paint.ts";
import { html } from "../text/html.ts";
import { common } from "./common.ts";
import { element } from "./element.ts";
import { setUpFilter, whyOf } from "./filter.ts";
import { showChosenHome } from "./home.ts";
import { remember, THEME_KEY } from "./storage.ts";

function setUpBadges(): void {
  for (const form of document.querySelectorAll<HTMLFormElement>(".grounding-filter")) setUpFilter(form);
  document.addEventListener("click", (event) => {
    const badge = (event.target as Element).closest<HTMLAnchorElement>("a.badge");
    if (!badge || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    import("./why.ts").then(({ explain }) => explain(badge, whyOf(badge))).catch(() => location.assign(badge.href));
  });
}

function setUpThemeSwitch(): void {
  document.getElementById("theme-switch")?.addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    remember(THEME_KEY, dataset.theme);
  });
}

const SEARCH_DIALOG = html`
  <dialog id="search" aria-label="Search">
    <div class="search-field">
      <input type="text" aria-label="Search" placeholder="A symbol, a path, or any words"
        autocomplete="off" autocapitalize="off" spellcheck="false">
      <button type="button" data-close>Close</button>
    </div>
  </dialog>`;

/** The field is there at once. React and Pagefind are fetched only now. */
function addSearchDialog(): HTMLDialogElement {
  document.body.insertAdjacentHTML("beforeend", SEARCH_DIALOG.markup);
  const dialog = document.body.lastElementChild as HTMLDialogElement;
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, [data-close]")) dialog.close();
  });
  void import("../search/mount.tsx").then(({ mountSearch }) => mountSearch(dialog));
  return dialog;
}

function setUpSearch(): void {
  const searchDialog = once(addSearchDialog);
  const open = () => {
    const dialog = searchDialog();
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("input")?.select();
  };
  document.getElementById("search-button")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
  const shortcut = document.querySelector("#search-button kbd");
  if (shortcut && /Mac|iPhone|iPad/.test(navigator.userAgent)) shortcut.textContent = "⌘ K";
}

/** The menu has so many of the first, and the one that the page lies in. */
const LISTED_COMPONENTS = 6;

async function listComponents(): Promise<void> {
  const menu = document.getElementById("menu");
  const { components = [] } = (await common()) ?? {};
  const links = components.flatMap(({ label, href, holds = [] }, position) => {
    const isSection = [href, ...holds].includes(menu?.dataset.section ?? "");
    const ariaCurrent = href === decodeURI(location.pathname) ? "page" : isSection ? "true" : null;
    return position < LISTED_COMPONENTS || ariaCurrent
      ? element("a", { href, className: "part", ariaCurrent }, label)
      : [];
  });
  menu?.querySelector('[href$="#components"]')?.after(...links);
}

/** Not every browser unfolds what a link points into. */
function revealTarget(): void {
  const target = document.querySelector(":target");
  const fold = target?.closest("details");
  if (!fold || fold.open) return;
  fold.open = true;
  target?.scrollIntoView();
}

setUpThemeSwitch();
setUpSearch();
void listComponents();
setUpBadges();
showChosenHome();
colourOnceInView(document.querySelectorAll("pre[data-grammar]"));
addEventListener("load", revealTarget);
addEventListener("hashchange", revealTarget);
