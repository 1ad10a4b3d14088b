import type { Point } from "../../../model/galaxy.ts";
import { type Body, type Caption, ESSENTIAL, type Picture } from "../pictures/picture.ts";
import { type Box, LabelRoom, Taken } from "./label-room.ts";
import { pixelRadiusOf } from "./shaders.ts";

/** A point on the screen, with the pixels that a unit takes there. Nothing for one behind the camera. */
export type Project = (point: Point) => { x: number; y: number; scale: number } | undefined;

interface Spot {
  body: Body;
  x: number;
  y: number;
  radius: number;
}

interface Size {
  width: number;
  height: number;
}

const PIXELS_PER_LABEL = 9000;
const MOST_TRIED = 400;
const FAINT_RADIUS = 3;
/** Below this a body is background, and a label may cover it. */
const DIMMED = 0.3;
const SMALLEST_CAPTIONED = { cluster: 0, nested: 17, orbit: 0 };
const LONGEST_TEXT = 40;
const KEPT_ELEMENTS = 1500;

// Eighths of a turn, clockwise from the right.
const AROUND_BODY = [0, 4, 2, 6, 1, 7, 3, 5];
const AROUND_CLUSTER = [6, 2, 5.5, 6.5, 1.5, 2.5, 5, 7, 1, 3, 0, 4, 0.5, 3.5, 4.5, 7.5];

function boxBeside(x: number, y: number, [across, down]: [number, number], eighths: number, size: Size): Box {
  const [cos, sin] = [Math.cos((eighths * Math.PI) / 4), Math.sin((eighths * Math.PI) / 4)];
  const side = (part: number) => Math.max(-1, Math.min(1, part * 1.5)) - 1;
  return {
    x: x + cos * across + (side(cos) * size.width) / 2,
    y: y + sin * down + (side(sin) * size.height) / 2,
    ...size,
  };
}

const shortened = (text: string): string => (text.length > LONGEST_TEXT ? `…${text.slice(1 - LONGEST_TEXT)}` : text);

/** The names over the canvas. They never overlap each other, and keep off the stars where they can. */
export class Labels {
  readonly #layer: HTMLElement;
  readonly #made = new Map<string, { element: HTMLElement; size: Size }>();
  #shown = new Set<HTMLElement>();
  #spots: Spot[] = [];
  #boxes: { box: Box; body?: Body; caption?: Caption }[] = [];

  constructor(layer: HTMLElement) {
    this.#layer = layer;
  }

  /** What lies under a point: a body within `slack` pixels, or else a label. */
  pick(x: number, y: number, slack: number): { body?: Body; caption?: Caption } {
    const gapTo = (spot: Spot) => Math.hypot(spot.x - x, spot.y - y) - spot.radius + (spot.body.light < DIMMED ? 3 : 0);
    const nearest = this.#spots.reduce<Spot | undefined>(
      (best, spot) => (best && gapTo(best) <= gapTo(spot) ? best : spot),
      undefined,
    );
    const label = this.#boxes.find(
      ({ box }) => x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height,
    );
    return nearest && gapTo(nearest) <= (label ? 0 : slack) ? { body: nearest.body } : (label ?? {});
  }

  place(picture: Picture, project: Project, screen: Size, squash: number, pointedAt?: string): void {
    const room = new LabelRoom(screen.width, screen.height);
    this.#spots = picture.bodies.flatMap((body) => {
      const seen = project(body.at);
      if (!seen || seen.x < 0 || seen.y < 0 || seen.x > screen.width || seen.y > screen.height) return [];
      return { body, x: seen.x, y: seen.y, radius: pixelRadiusOf(body.radius, seen.scale) };
    });
    for (const { body, x, y, radius } of this.#spots) {
      const level = body.ring === "selected" ? Taken.label : radius < FAINT_RADIUS ? Taken.faintStar : Taken.star;
      const half = radius * 0.8;
      if (body.light >= DIMMED) room.take({ x: x - half, y: y - half, width: 2 * half, height: 2 * half }, level);
    }

    const shown = new Set<HTMLElement>();
    this.#boxes = [];
    const put = (element: HTMLElement, box: Box | undefined, owner: { body?: Body; caption?: Caption }): void => {
      if (!box) return;
      element.style.translate = `${Math.round(box.x)}px ${Math.round(box.y)}px`;
      element.hidden = false;
      shown.add(element);
      this.#boxes.push({ box, ...owner });
    };
    const name = ({ body, x, y, radius }: Spot, worst: number): void => {
      const { element, size } = this.#labelOf(body);
      const gap = body.ring ? radius * 1.25 + 8 : radius + 4;
      const boxes = AROUND_BODY.map((eighths) => boxBeside(x, y, [gap, gap - 1], eighths, size));
      put(element, room.claim(boxes, worst), { body });
    };
    const caption = (each: Caption): void => {
      const seen = project(each.at);
      const across = (seen?.scale ?? 0) * each.radius;
      if (!seen || across < SMALLEST_CAPTIONED[each.kind]) return;
      const { element, size } = this.#captionOf(each);
      const boxes =
        each.kind === "orbit"
          ? boxesOnOrbit(each.radius, project, size)
          : [1, 0.85, 1.12].flatMap((share) =>
              AROUND_CLUSTER.map((eighths) =>
                boxBeside(seen.x, seen.y, [across * share, across * squash * share], eighths, size),
              ),
            );
      put(element, room.claim(boxes, each.kind === "cluster" ? Taken.star : Taken.faintStar), { caption: each });
    };

    const rankOf = ({ body }: Spot) => body.rank ?? -1;
    const ranked = this.#spots.filter((spot) => rankOf(spot) >= 0).sort((a, b) => rankOf(b) - rankOf(a));
    const essential = ranked.filter((spot) => rankOf(spot) >= ESSENTIAL).slice(0, MOST_TRIED);
    for (const spot of essential) name(spot, Taken.star);
    for (const each of picture.captions) caption(each);
    const most = shown.size + (screen.width * screen.height) / PIXELS_PER_LABEL;
    for (const spot of ranked.slice(essential.length, MOST_TRIED)) if (shown.size < most) name(spot, Taken.nothing);

    const pointed = this.#spots.find(({ body }) => body.id === pointedAt);
    if (pointed && !this.#boxes.some(({ body }) => body === pointed.body)) name(pointed, Taken.star);
    for (const element of this.#shown) element.hidden = !shown.has(element);
    for (const element of shown) element.classList.toggle("pointed", element.dataset.id === pointedAt);
    this.#shown = shown;
    this.#forgetHidden();
  }

  #labelOf({ id, label, tag, ring, rank = 0 }: Body) {
    const classes = ["body", ring ?? "", rank >= ESSENTIAL ? "essential" : ""].join(" ");
    return this.#elementOf(id, classes, "", tag, shortened(label));
  }

  #captionOf({ id, kind, colour, text, detail }: Caption) {
    return this.#elementOf(id, kind, colour, undefined, shortened(text), detail);
  }

  /** Measured once, as it is made. */
  #elementOf(id: string, classes: string, colour: string, tag: string | undefined, text: string, detail?: string) {
    const key = JSON.stringify([id, classes, colour, tag, text, detail]);
    const known = this.#made.get(key);
    if (known) return known;
    const part = (name: string, content?: string) =>
      content ? [Object.assign(document.createElement(name), { textContent: content })] : [];
    const element = Object.assign(document.createElement("div"), { className: classes });
    element.append(...part("b", tag), ...part("span", text), ...part("small", detail));
    element.dataset.id = id;
    element.style.color = colour;
    this.#layer.append(element);
    const made = { element, size: { width: element.offsetWidth + 2, height: element.offsetHeight + 1 } };
    element.hidden = true;
    this.#made.set(key, made);
    return made;
  }

  #forgetHidden(): void {
    if (this.#made.size < KEPT_ELEMENTS) return;
    for (const [key, { element }] of this.#made) {
      if (this.#shown.has(element)) continue;
      element.remove();
      this.#made.delete(key);
    }
  }
}

/** On the line itself, as near to its far side as there is room. */
function boxesOnOrbit(radius: number, project: Project, size: Size): Box[] {
  return Array.from({ length: 41 }, (_, step) => Math.ceil(step / 2) * (step % 2 ? 0.08 : -0.08)).flatMap((angle) => {
    const seen = project([Math.sin(angle) * radius, 0, -Math.cos(angle) * radius]);
    return seen
      ? [0.5, 1.2].map((lift) => ({ x: seen.x - size.width / 2, y: seen.y - size.height * lift, ...size }))
      : [];
  });
}
