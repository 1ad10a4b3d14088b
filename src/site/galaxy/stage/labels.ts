import { type Body, ESSENTIAL, type Picture, type SkyCaption } from "../pictures/picture.ts";
import { LabelElements } from "./label-elements.ts";
import {
  type LabelPlace,
  type Projection,
  placesNearBody,
  placesNearCluster,
  placesOnOrbit,
  type Size,
} from "./label-places.ts";
import { LabelRoom, Taken } from "./label-room.ts";
import { pixelRadiusOf } from "./shaders.ts";

interface Spot {
  body: Body;
  x: number;
  y: number;
  radius: number;
}

export interface Picked {
  body?: Body;
  caption?: SkyCaption;
}

const FAINT_RADIUS = 2.6;
/** Below this a body is background, and a label may cover it. */
const DIMMED = 0.3;
const MOST_BODIES = 160;
const MOST_CAPTIONS = 80;
/** Pixels of screen for each label that is tried. A crowd gets fewer labels, or only the stars at its edge would find room. */
const PIXELS_PER_NAME = { few: 7000, crowd: 26_000 };
const CROWD = 150;
/** How many of the most prominent may have a line to a label further off. */
const MOST_LED = 24;
/** In pixels: the radius from which a nested cluster is named, and that which its parent needs if nested too. */
const SMALLEST_NAMED = { own: 15, parent: 150 };

/** The names over the canvas. They never overlap each other, and keep off the stars where they can. */
export class Labels {
  readonly #elements: LabelElements;
  #spots: Spot[] = [];
  #placed: (Picked & { element: HTMLElement; place: LabelPlace })[] = [];

  constructor(layer: HTMLElement) {
    this.#elements = new LabelElements(layer);
  }

  /** What lies under a point: a body within `slack` pixels, or else a label. */
  pick(x: number, y: number, slack: number): Picked {
    const gapTo = (spot: Spot) => Math.hypot(spot.x - x, spot.y - y) - spot.radius + (spot.body.light < DIMMED ? 3 : 0);
    const nearest = this.#spots.reduce<Spot | undefined>(
      (best, spot) => (best && gapTo(best) <= gapTo(spot) ? best : spot),
      undefined,
    );
    const label = this.#placed.find(
      ({ place }) => x >= place.x && y >= place.y && x <= place.x + place.width && y <= place.y + place.height,
    );
    return nearest && gapTo(nearest) <= (label ? 0 : slack) ? { body: nearest.body } : (label ?? {});
  }

  place(picture: Picture, project: Projection, screen: Size, pointedAt?: string): void {
    this.#spots = picture.bodies.flatMap((body) => {
      const seen = project(body.at);
      if (!seen || seen.x < 0 || seen.y < 0 || seen.x > screen.width || seen.y > screen.height) return [];
      return { body, x: seen.x, y: seen.y, radius: pixelRadiusOf(body.radius, seen.scale) };
    });
    const room = new LabelRoom(screen.width, screen.height);
    for (const { body, x, y, radius } of this.#spots) {
      const level = (body.rank ?? 0) >= ESSENTIAL ? Taken.label : radius < FAINT_RADIUS ? Taken.faintStar : Taken.star;
      const half = radius * 0.8;
      if (body.light >= DIMMED) room.take({ x: x - half, y: y - half, width: 2 * half, height: 2 * half }, level);
    }

    this.#placed = [];
    const rankOf = ({ body }: Spot) => body.rank ?? -1;
    const ranked = this.#spots.filter((spot) => rankOf(spot) >= 0).sort((a, b) => rankOf(b) - rankOf(a));
    const essential = ranked.filter((spot) => rankOf(spot) >= ESSENTIAL).slice(0, MOST_BODIES);
    const share = ranked.length > CROWD && picture.orbits.length === 0 ? PIXELS_PER_NAME.crowd : PIXELS_PER_NAME.few;
    const others = ranked.slice(essential.length, Math.min((screen.width * screen.height) / share, MOST_BODIES));
    for (const spot of essential) this.#name(spot, room, Taken.star, true);
    for (const [caption, rivals] of captionsToShow(picture, project, screen))
      this.#caption(caption, rivals, room, project);
    for (const [place, spot] of others.entries()) this.#name(spot, room, Taken.nothing, place < MOST_LED);

    const pointed = this.#spots.find(({ body }) => body.id === pointedAt);
    if (pointed && !this.#placed.some(({ body }) => body === pointed.body)) this.#name(pointed, room, Taken.star, true);
    this.#elements.show(this.#placed, pointedAt);
  }

  #name({ body, x, y, radius }: Spot, room: LabelRoom, worst: number, mayLead: boolean): void {
    const { element, size } = this.#elements.ofBody(body);
    const gap = body.ring ? radius * 1.25 + 9 : radius + 4;
    const place = room.claim(placesNearBody(x, y, gap, size, mayLead), worst);
    if (place) this.#placed.push({ body, element, place });
  }

  #caption(caption: SkyCaption, rivals: SkyCaption[], room: LabelRoom, project: Projection): void {
    const { element, size } = this.#elements.ofCaption(caption);
    const places =
      caption.kind === "orbit"
        ? placesOnOrbit(caption.radius, project, size)
        : placesNearCluster(caption, rivals, project, size);
    const place = room.claim(
      places,
      caption.kind === "cluster" || caption.kind === "region" ? Taken.faintStar : Taken.nothing,
    );
    if (place) this.#placed.push({ caption, element, place });
  }
}

/** Each with the neighbours that its label must not seem to name. */
function captionsToShow({ captions }: Picture, project: Projection, screen: Size): [SkyCaption, SkyCaption[]][] {
  const pixelsOf = ({ at, radius }: SkyCaption) => (project(at)?.scale ?? 0) * radius;
  const isInView = (caption: SkyCaption): boolean => {
    const { x = Infinity, y = 0 } = project(caption.at) ?? {};
    return (
      Math.hypot(x - screen.width / 2, y - screen.height / 2) <
      pixelsOf(caption) + Math.hypot(screen.width, screen.height) / 2
    );
  };
  const isLargeEnough = (caption: SkyCaption): boolean =>
    !caption.parent ||
    (pixelsOf(caption) >= SMALLEST_NAMED.own &&
      (!caption.parent.parent || pixelsOf(caption.parent) >= SMALLEST_NAMED.parent));
  const isBeside = (a: SkyCaption, b: SkyCaption): boolean =>
    a !== b && a.parent === b.parent && Math.hypot(a.at[0] - b.at[0], a.at[2] - b.at[2]) < 2 * (a.radius + b.radius);
  return captions
    .filter((caption) => isLargeEnough(caption) && isInView(caption))
    .slice(0, MOST_CAPTIONS)
    .map((caption) => [caption, captions.filter((other) => isBeside(caption, other))]);
}
