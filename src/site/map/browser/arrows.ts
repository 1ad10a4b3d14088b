export interface MapArrow {
  from: Element;
  to: Element;
  imports: number;
  certain: boolean;
  lit?: boolean;
  /** What it stands for, in words. */
  label: string;
  /** Where the imports behind it can be seen. */
  href: string;
  /** Names an arrow between cards in the address. */
  id?: string;
}

const SVG = "http://www.w3.org/2000/svg";

function shape(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const drawnArrow = (canvas: SVGGElement, id: string | undefined): SVGElement | undefined =>
  [...canvas.querySelectorAll<SVGElement>("[data-arrow]")].find(({ dataset }) => dataset.arrow === id);

/** How far beneath the top of a card an arrow meets it: level with its name. */
const PORT = 15;

/** The element itself, or the heading of the outermost fold that hides it. */
export function shownAs(element: Element): Element {
  let shown = element;
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    if (!fold.open) shown = fold.firstElementChild ?? fold;
  return shown;
}

/** Arrows run only through the gutter between two layers, so none crosses a card. */
export function drawArrows(canvas: SVGGElement, arrows: MapArrow[]): void {
  const origin = canvas.ownerSVGElement?.getBoundingClientRect() ?? new DOMRect();
  const portOf = (end: Element, side: "left" | "right"): [number, number] => {
    const { top, height } = end.getBoundingClientRect();
    const card = (end.closest(".card") ?? end).getBoundingClientRect();
    return [card[side] - origin.left, top + Math.min(PORT, height / 2) - origin.top];
  };
  const links = arrows.map(({ from, to, imports, certain, lit, label, href, id }) => {
    const [[x1, y1], [x2, y2]] = [portOf(from, "right"), portOf(to, "left")];
    const middle = (x1 + x2 - 8) / 2;
    const d = `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2 - 8} ${y2}H${x2}`;
    return shape(
      "a",
      { href, "aria-label": label, ...(id !== undefined && { "data-arrow": id }) },
      shape("title", {}, label),
      // A line alone is too thin to hit.
      shape("path", { d, class: "target" }),
      shape("path", {
        d,
        class: `edge${certain ? "" : " maybe"}${lit ? " lit" : ""}`,
        "stroke-width": String(lit ? 2.5 : Math.min(1 + Math.log10(imports) * 1.3, 3.5)),
      }),
    );
  });
  const focused = canvas.querySelector<SVGElement>(":focus")?.dataset.arrow;
  canvas.replaceChildren(...links);
  drawnArrow(canvas, focused)?.focus({ preventScroll: true });
}
