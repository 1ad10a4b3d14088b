import type { MapCard } from "../../../views/map/schema.ts";
import { address, addressed, addressHash, isPlainClick } from "../../browser/address.ts";
import { downloadJson } from "../../browser/download.ts";
import { goneNote, showGone } from "../../browser/gone.ts";
import type { LineTargets } from "../../text/line-href.ts";
import { count } from "../../text/numbers.ts";
import { drawArrows, drawnArrow, type MapArrow, shownAs } from "./arrows.ts";
import { describeImports, importHref, importsBetween } from "./behind.ts";
import { fade, focusedLanguage, isInFocus, labelOf, onFocus } from "./focus.ts";
import { followHome, hrefAtHome } from "./homes.ts";
import { describe, type MapSelection, type PlacedModule, selectionOf } from "./selection.ts";

const MARKS = ["chosen", "on-way", "imported", "importer"];

const nameOf = (card: HTMLElement): string => card.querySelector("b, a")?.textContent ?? "";

const nodesIn = (card: HTMLElement): number[] =>
  [...card.querySelectorAll<HTMLElement>("[data-node]")].map(({ dataset }) => Number(dataset.node));

function setUp(root: HTMLElement, canvas: SVGGElement, panel: HTMLElement): void {
  const all = <T extends HTMLElement>(selector: string, within: Element = root) => [
    ...within.querySelectorAll<T>(selector),
  ];
  const candidate = Number(root.dataset.candidate);
  const lineTargets: LineTargets = JSON.parse(root.dataset.lineTargets ?? "{}");
  const layers = all(".layer");
  const chips = new Map(all(".card [data-node]").map((chip) => [Number(chip.dataset.node), chip]));
  const layerOf = (node: number): number => layers.indexOf(chips.get(node)?.closest(".layer") as HTMLElement);
  let modules: PlacedModule[] | undefined;
  let selection: MapSelection | undefined;
  let openArrow: string | undefined;

  const cardArrows = layers.flatMap((layer, index) =>
    all(".card", layer).flatMap((to) =>
      (JSON.parse(to.dataset.arrows ?? "[]") as MapCard["arrows"]).flatMap((arrow) => {
        const from = all(".card", layers[index - 1]).find(({ dataset }) => dataset.card === arrow.from);
        if (!from) return [];
        const title = `${nameOf(from)} → ${nameOf(to)}`;
        const label = `${title}: ${count(arrow.imports, arrow.certain ? "import" : "possible import")}`;
        return { ...arrow, from, to, title, label, id: `${layer.dataset.layer} ${arrow.from} ${to.dataset.card}` };
      }),
    ),
  );
  const arrowsInFocus = () => {
    const language = focusedLanguage();
    return cardArrows
      .filter(({ languages }) => language === undefined || languages.includes(language))
      .map((arrow) => ({ ...arrow, lit: arrow.id === openArrow, href: addressHash({ arrow: arrow.id }) }));
  };

  function arrowsOf(placed: PlacedModule[], { node, way, imports, importers }: MapSelection): MapArrow[] {
    const between = (source: number, target: number, certain: boolean, lit = false): MapArrow[] => {
      const [from, to] = [chips.get(source), chips.get(target)];
      const isStep = layerOf(source) >= 0 && layerOf(target) === layerOf(source) + 1;
      if (!from || !to || !isStep) return [];
      // What loads with a package has no import behind it.
      const [stated] = importsBetween(placed, [source], [target]);
      const label = `${from.textContent} → ${to.textContent}: ${stated ? "the import" : "loads with its package"}`;
      const href = importHref(placed, lineTargets, stated ?? { from: source, to: target, certain });
      return [{ from: shownAs(from), to: shownAs(to), imports: 1, certain, lit, label, href }];
    };
    const isCertain = (at: number): boolean => placed[at]?.places[candidate]?.certain ?? true;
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
    drawArrows(canvas, selection && modules ? arrowsOf(modules, selection) : arrowsInFocus());
  }

  async function loadModules(): Promise<PlacedModule[]> {
    modules ??= await downloadJson<PlacedModule[]>("map/modules.json.gz");
    return modules;
  }

  /** Fills the panel for a module or an arrow, or with neither puts it away. */
  function show(contents: Node[], chosen: { module?: MapSelection; arrow?: string }): void {
    [selection, openArrow] = [chosen.module, chosen.arrow];
    panel.replaceChildren(...contents);
    panel.hidden = contents.length === 0;
    address("module", modules?.[selection?.node ?? -1]?.path);
    address("arrow", openArrow);
    panel.focus({ preventScroll: true });
    draw();
  }

  async function open(id: string): Promise<void> {
    const arrow = cardArrows.find((each) => each.id === id);
    if (!arrow) return showGone("That arrow is no longer on this map. Its imports may be gone, or its modules moved.");
    const placed = await loadModules();
    const behind = importsBetween(placed, nodesIn(arrow.from), nodesIn(arrow.to));
    show(describeImports(placed, lineTargets, arrow.title, behind), { arrow: id });
    arrow.to.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function select(placed: PlacedModule[], node: number): void {
    const chip = chips.get(node);
    if (!chip) {
      // It is on another program's map. An address that only led here leaves nothing to go back to.
      const { home = 0, path } = placed[node] ?? {};
      const href = hrefAtHome(home, { module: path, arrow: undefined });
      if (addressed("module") === path) location.replace(href);
      else location.assign(href);
      return;
    }
    for (let fold = chip.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
      fold.open = true;
    const module = selectionOf(placed, node, candidate);
    show(describe(placed, module, candidate), { module });
    chip.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function deselect(): void {
    const [chip, arrow] = [chips.get(selection?.node ?? -1), openArrow];
    show([], {});
    (chip ?? drawnArrow(canvas, arrow))?.focus();
  }

  async function followAddress(): Promise<void> {
    const { leaves, gone } = followHome(root.dataset.startsAt ?? "");
    if (leaves) return;
    if (gone) showGone(gone);
    const [path, arrow] = [addressed("module"), addressed("arrow")];
    if (path === undefined) return arrow === undefined ? undefined : open(arrow);
    const placed = await loadModules();
    const node = placed.findIndex((module) => module.path === path);
    if (node < 0) showGone(goneNote("module", path));
    else select(placed, node);
  }

  root.addEventListener("click", (event) => {
    const target = event.target as Element;
    const link = target.closest<HTMLAnchorElement>("a[data-node]");
    const fold = target.closest("summary")?.parentElement as HTMLDetailsElement | undefined;
    const arrow = target.closest<SVGElement>("[data-arrow]")?.dataset.arrow;
    if (link || arrow !== undefined) showGone();
    if (arrow !== undefined && isPlainClick(event)) {
      event.preventDefault();
      open(arrow).catch(() => showGone("The imports could not be fetched. Reload the page to try again."));
    } else if (link && isPlainClick(event) && Number(link.dataset.node) !== selection?.node) {
      event.preventDefault();
      loadModules().then(
        (placed) => select(placed, Number(link.dataset.node)),
        () => location.assign(link.href),
      );
    } else if (fold) {
      // A component folds as one, in every layer that it has a part in.
      for (const other of all<HTMLDetailsElement>("details"))
        if (other !== fold && other.dataset.component === fold.dataset.component) other.open = !fold.open;
    } else if (target.closest("#selection button")) deselect();
  });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && !panel.hidden && deselect());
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
    const holders = all("[data-written-in]", document.body)
      .filter(({ dataset }) => dataset.writtenIn?.split(" ").includes(focusedLanguage() ?? ""))
      .map((link) => link.textContent?.trim());
    if (!all(".card [data-node]").some(isInFocus))
      return `This program has no ${wanted}. Choose a program that has: ${holders.join(", ")}.`;
    return `Home is in ${home}, and its imports reach no ${wanted}. All the ${wanted} here is under “Not reached from Home”.`;
  });
  addEventListener("hashchange", followAddress);
  void followAddress();
}

const root = document.getElementById("architecture");
const canvas = root?.querySelector("g");
const panel = document.getElementById("selection");
if (root && canvas && panel) setUp(root, canvas, panel);
