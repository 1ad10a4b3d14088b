import { type Body, ESSENTIAL, type SkyCaption } from "../pictures/picture.ts";
import type { LabelPlace, Size } from "./label-places.ts";

const LONGEST_TEXT = 40;
const MOST_KEPT = 1500;
const SVG = "http://www.w3.org/2000/svg";

export interface LabelElement {
  element: HTMLElement;
  size: Size;
}

const shortened = (text: string): string => (text.length > LONGEST_TEXT ? `…${text.slice(1 - LONGEST_TEXT)}` : text);

/** The labels' elements. Each is measured once, as it is made, and kept for later frames. */
export class LabelElements {
  readonly #layer: HTMLElement;
  readonly #leaders = document.createElementNS(SVG, "path");
  readonly #made = new Map<string, LabelElement>();
  #shown = new Set<HTMLElement>();

  constructor(layer: HTMLElement) {
    this.#layer = layer;
    layer.appendChild(document.createElementNS(SVG, "svg")).append(this.#leaders);
  }

  ofBody({ id, label, tag, ring, rank = 0 }: Body): LabelElement {
    return this.#labelOf(id, `body ${ring ?? ""} ${rank >= ESSENTIAL ? "essential" : ""}`, "", tag, label);
  }

  ofCaption({ id, kind, colour, text, detail, dim }: SkyCaption): LabelElement {
    return this.#labelOf(id, dim ? `${kind} dim` : kind, colour, undefined, text, detail);
  }

  /** Shows these, and no others. */
  show(placed: { element: HTMLElement; place: LabelPlace }[], pointedAt?: string): void {
    const shown = new Set(placed.map(({ element }) => element));
    for (const element of this.#shown) element.hidden = !shown.has(element);
    for (const { element, place } of placed) {
      element.style.translate = `${Math.round(place.x)}px ${Math.round(place.y)}px`;
      element.hidden = false;
      element.classList.toggle("pointed", element.dataset.id === pointedAt);
    }
    this.#leaders.setAttribute(
      "d",
      placed.map(({ place }) => (place.leader ? `M${place.leader.join(" ")}` : "")).join(""),
    );
    this.#shown = shown;
    for (const [key, { element }] of this.#made.size > MOST_KEPT ? this.#made : []) {
      if (shown.has(element)) continue;
      element.remove();
      this.#made.delete(key);
    }
  }

  #labelOf(
    id: string,
    className: string,
    colour: string,
    tag: string | undefined,
    text: string,
    detail?: string,
  ): LabelElement {
    const key = [id, className, colour, tag, text, detail].join("\0");
    const known = this.#made.get(key);
    if (known) return known;
    const part = (name: string, content?: string) =>
      content ? [Object.assign(document.createElement(name), { textContent: content })] : [];
    const element = Object.assign(document.createElement("div"), { className });
    element.append(...part("b", tag), ...part("span", shortened(text)), ...part("small", detail));
    element.dataset.id = id;
    element.style.color = colour;
    this.#layer.append(element);
    const made = { element, size: { width: element.offsetWidth + 3, height: element.offsetHeight + 1 } };
    element.hidden = true;
    this.#made.set(key, made);
    return made;
  }
}
