import type { Card } from "../../../views/map/schema.ts";
import { downloadJson } from "../../browser/download.ts";
import { chooseHome, currentHome } from "../../browser/home.ts";
import { address, addressed, isPlainClick } from "./address.ts";
import { type Arrow, drawArrows, shownAs } from "./arrows.ts";
import { fade, focusedLanguage, isInFocus, labelOf, onFocus } from "./focus.ts";
import { describe, type PlacedModule, type Selection, selectionOf } from "./selection.ts";

const MARKS = ["chosen", "on-way", "imported", "importer"];

/** Each candidate for Home has a page of its own, and the map's address leads to the reader's. */
function followChosenHome(candidate: number): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-candidate]")) {
    const file = link.dataset.candidate ?? "";
    link.addEventListener("click", () => chooseHome(file));
    if (candidate === 0 && file === currentHome() && !link.ariaCurrent) location.replace(link.pathname + location.hash);
  }
}

function setUp(root: HTMLElement, canvas: SVGGElement, panel: HTMLElement): void {
  const all = <T extends HTMLElement>(selector: string, within: Element = root) => [
    ...within.querySelectorAll<T>(selector),
  ];
  const candidate = Number(root.dataset.candidate);
  const layers = all(".layer");
  const chips = new Map(all(".card [data-node]").map((chip) => [Number(chip.dataset.node), chip]));
  const layerOf = (node: number): number => layers.indexOf(chips.get(node)?.closest(".layer") as HTMLElement);
  let modules: PlacedModule[] | undefined;
  let selection: Selection | undefined;

  const cardArrows = layers.flatMap((layer, index) =>
    all(".card", layer).flatMap((to) =>
      (JSON.parse(to.dataset.arrows ?? "[]") as Card["arrows"]).flatMap((arrow) => {
        const from = all(".card", layers[index - 1]).find(({ dataset }) => dataset.card === arrow.from);
        return from ? { ...arrow, from, to } : [];
      }),
    ),
  );
  const arrowsInFocus = () => {
    const language = focusedLanguage();
    return cardArrows.filter(({ languages }) => language === undefined || languages.includes(language));
  };

  function arrowsOf({ node, way, imports, importers }: Selection): Arrow[] {
    const between = (source: number, target: number, certain: boolean, lit = false): Arrow[] => {
      const [from, to] = [chips.get(source), chips.get(target)];
      const isStep = layerOf(source) >= 0 && layerOf(target) === layerOf(source) + 1;
      return from && to && isStep ? [{ from: shownAs(from), to: shownAs(to), imports: 1, certain, lit }] : [];
    };
    const isCertain = (at: number): boolean => modules?.[at]?.places[candidate]?.certain ?? true;
    return [
      ...imports.flatMap((other) => between(node, other.node, other.certain)),
      ...importers.flatMap((other) => between(other.node, node, other.certain)),
      ...way.slice(1).flatMap((at, index) => between(way[index] ?? at, at, isCertain(at), true)),
    ];
  }

  function draw(): void {
    for (const marked of all(MARKS.map((mark) => `.card .${mark}`).join())) marked.classList.remove(...MARKS);
    const mark = (name: string, nodes: number[]): void => {
      for (const chip of nodes.flatMap((node) => chips.get(node) ?? [])) shownAs(chip).classList.add(name);
    };
    if (selection) {
      mark("chosen", [selection.node]);
      mark("on-way", selection.way);
      mark(
        "imported",
        selection.imports.map(({ node }) => node),
      );
      mark(
        "importer",
        selection.importers.map(({ node }) => node),
      );
    }
    drawArrows(canvas, selection ? arrowsOf(selection) : arrowsInFocus());
  }

  async function select(find: (modules: PlacedModule[]) => number): Promise<void> {
    modules ??= await downloadJson<PlacedModule[]>("map/modules.json.gz");
    const node = find(modules);
    const chip = chips.get(node);
    if (!chip) return;
    for (let fold = chip.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
      fold.open = true;
    selection = selectionOf(modules, node, candidate);
    panel.replaceChildren(...describe(modules, selection, candidate));
    panel.hidden = false;
    address("module", modules[node]?.path);
    chip.scrollIntoView({ block: "nearest", inline: "nearest" });
    panel.focus({ preventScroll: true });
    draw();
  }

  function deselect(): void {
    chips.get(selection?.node ?? -1)?.focus();
    selection = undefined;
    panel.hidden = true;
    address("module", undefined);
    draw();
  }

  function selectAddressed(): void {
    const path = addressed("module");
    if (path !== undefined) void select((all) => all.findIndex((module) => module.path === path));
  }

  root.addEventListener("click", (event) => {
    const target = event.target as Element;
    const link = target.closest<HTMLAnchorElement>("a[data-node]");
    const fold = target.closest("summary")?.parentElement as HTMLDetailsElement | undefined;
    if (link && isPlainClick(event) && Number(link.dataset.node) !== selection?.node) {
      event.preventDefault();
      select(() => Number(link.dataset.node)).catch(() => location.assign(link.href));
    } else if (fold) {
      // A component folds as one, in every layer that it has a part in.
      for (const other of all<HTMLDetailsElement>("details"))
        if (other !== fold && other.dataset.component === fold.dataset.component) other.open = !fold.open;
    } else if (target.closest("#selection button")) deselect();
  });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && selection && deselect());
  for (const button of all("[data-unfold]", document.body))
    button.addEventListener("click", () => {
      for (const fold of all<HTMLDetailsElement>("details")) fold.open = button.dataset.unfold === "true";
    });

  // Folding changes a card's size, as does a new width of the window.
  const resizes = new ResizeObserver(draw);
  for (const box of [...layers, ...all(".card")]) resizes.observe(box);

  onFocus(() => {
    const outward = new Set<Element>(arrowsInFocus().map(({ to }) => to));
    for (const each of all("[data-language]")) {
      const card = each.closest(".card");
      const isHeading = card?.querySelector("[data-language]") === each;
      fade(each, !isInFocus(each) && !(isHeading && card && outward.has(card)));
    }
    draw();
    if (all(".layer [data-node]").some(isInFocus)) return undefined;
    const [home, wanted] = [labelOf(root.dataset.homeLanguage), labelOf(focusedLanguage())];
    return `Home is in ${home}, and its imports reach no ${wanted}. All the ${wanted} is under “Not reached from Home”.`;
  });
  followChosenHome(candidate);
  addEventListener("hashchange", selectAddressed);
  selectAddressed();
}

const root = document.getElementById("architecture");
const canvas = root?.querySelector("g");
const panel = document.getElementById("selection");
if (root && canvas && panel) setUp(root, canvas, panel);
