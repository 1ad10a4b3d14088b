import { wholePage } from "../lean/whole-page.ts";
import { setUpBadges } from "./badges.ts";
import { showChosenHome } from "./home.ts";
import { remember, THEME_KEY } from "./storage.ts";

function setUpThemeSwitch(): void {
  document.getElementById("theme-switch")?.addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    remember(THEME_KEY, dataset.theme);
  });
}

/** React and Pagefind are fetched when the reader first asks for search. */
function setUpSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog#search");
  if (!dialog) return;
  let isMounted = false;
  const open = () => {
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("input")?.select();
    if (!isMounted) void import("../search/mount.tsx").then(({ mountSearch }) => mountSearch(dialog));
    isMounted = true;
  };
  document.getElementById("search-button")?.addEventListener("click", open);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, [data-close]")) dialog.close();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
  const shortcut = document.querySelector("#search-button kbd");
  if (shortcut && /Mac|iPhone|iPad/.test(navigator.userAgent)) shortcut.textContent = "⌘ K";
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
void wholePage.then(() => {
  setUpBadges();
  showChosenHome();
});
addEventListener("load", revealTarget);
addEventListener("hashchange", revealTarget);
