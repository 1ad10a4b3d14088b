import { groupBy, memoize } from "../../../model/collections.ts";
import type { Cluster, Star } from "../../../views/galaxy/schema.ts";
import type { ModuleStatus } from "../../learn/progress.ts";
import type { Sky } from "../sky.ts";
import { captionsOf, clustersHolding, rimOf } from "./captions.ts";
import { type Colouring, GENERATED, OUTWARD, PLAIN } from "./colours.ts";
import { type Body, type Cloud, type DrawnArc, ESSENTIAL, type Picture, type SkyDisc } from "./picture.ts";
import type { Lit, Spotlight, StarArc } from "./spotlights.ts";

const LIGHT = { dimmed: 0.17, faint: 0.55 };
const MOST_OUTWARD_LINKS = 300;
/** A cloud reaches past its stars, and fades on the way. */
const CLOUD_REACH = { sky: 1.5, spiral: 1.55, haze: 1.25 };
const SMALLEST_EXTENT = 22;

export interface SkyOptions {
  colouring: Colouring;
  spotlight?: Spotlight;
  cluster?: Cluster;
  language?: string;
  tests: boolean;
  homes: string[];
  standingOf(star: Star): ModuleStatus;
}

const passes = (star: Star, { tests, language }: Pick<SkyOptions, "tests" | "language">): boolean =>
  (tests || !star.test) && (!language || star.language === language);

/** The edges that leave a language, which its focus keeps. */
const outwardLinks = (sky: Sky, options: SkyOptions): StarArc[] =>
  sky.stars
    .flatMap((star, from) =>
      options.language && passes(star, options) ? sky.uses(from).map((use) => ({ from, ...use })) : [],
    )
    .filter(({ star }) => sky.star(star).language !== options.language)
    .slice(0, MOST_OUTWARD_LINKS)
    .map(({ from, star, certain }) => ({ from, to: star, certain, colour: OUTWARD }));

function discAround(discs: SkyDisc[]): SkyDisc {
  const middleOf = (axis: 0 | 2): number =>
    (discs.reduce((low, { at, radius }) => Math.min(low, at[axis] - radius), Infinity) +
      discs.reduce((high, { at, radius }) => Math.max(high, at[axis] + radius), -Infinity)) /
      2 || 0;
  const [x, z] = [middleOf(0), middleOf(2)];
  const reachOf = ({ at, radius }: SkyDisc) => Math.hypot(at[0] - x, at[2] - z) + radius;
  return { at: [x, 0, z], radius: discs.reduce((most, disc) => Math.max(most, reachOf(disc)), SMALLEST_EXTENT) };
}

const prominenceOf = ({ radius, glow, generated }: Star): number => (generated ? 0 : 0.7 * radius + 7 * glow);

function bodyOf(star: Star, index: number, mark: Lit | undefined, leadsCluster: boolean, options: SkyOptions): Body {
  const { colouring, spotlight, homes, standingOf } = options;
  const [swatch, standing] = [colouring.swatchOf(star), standingOf(star)];
  const [isSelected, isUnderstood] = [index === spotlight?.selected, standing === "understood"];
  const tag = mark?.tag ?? (homes.includes(star.path) ? "Home" : undefined);
  const atRest = star.generated ? GENERATED.light : passes(star, options) ? (swatch.light ?? 1) : LIGHT.faint;
  const light = !spotlight
    ? atRest
    : !mark
      ? LIGHT.dimmed
      : mark.faint || (star.generated && !mark.essential)
        ? LIGHT.faint
        : 1;
  const precedence = isSelected ? 3 : tag ? 2 : mark?.essential ? 1 : 0;
  const bonus = (leadsCluster ? 3 : 0) + (isUnderstood ? 6 : 0);
  return {
    id: star.path,
    at: star.at,
    radius: mark?.essential ? Math.max(star.radius, 2.5) : star.radius,
    glow: isUnderstood ? Math.max(star.glow, 0.6) : star.glow,
    colour: mark?.colour ?? swatch.colour,
    light,
    ring: isSelected ? "selected" : isUnderstood ? "understood" : standing === "new" ? undefined : "explored",
    label: star.name,
    tag,
    rank: spotlight && !mark ? undefined : precedence * ESSENTIAL + light * (prominenceOf(star) + bonus),
  };
}

/** The colour of most of a cluster's stars, if there is one. */
function commonColourOf(stars: Star[], { swatchOf }: Colouring): string {
  const colours = groupBy(stars, (star) => swatchOf(star).colour);
  return [...colours].find(([, alike]) => alike.length > stars.length * 0.6)?.[0] ?? PLAIN;
}

const isMostlyGenerated = (stars: Star[]): boolean => 2 * stars.filter((star) => star.generated).length > stars.length;

function arcsOf(sky: Sky, links: StarArc[]): DrawnArc[] {
  // Light adds up, so many lines must each be fainter than a few.
  const lightOf = (count: number) => Math.min(Math.max(4 / Math.sqrt(count), 0.25), 0.9);
  const [sure, unsure] = [lightOf(links.filter(({ certain }) => certain).length), 0.8 * lightOf(links.length)];
  return links.flatMap(({ from, to, certain, colour, bold }) => {
    if (from === undefined || to === undefined || from === to) return [];
    const light = bold ? 1 : certain ? sure : unsure;
    return { from: sky.star(from).at, to: sky.star(to).at, colour, light, dashed: !certain, bold };
  });
}

/** The language filter is ignored here, so that changing it does not move the camera. */
function subjectOf(sky: Sky, { spotlight, cluster, tests }: SkyOptions, span: number): SkyDisc[] {
  const framed = spotlight?.subject ?? spotlight?.lit.map(({ star }) => star) ?? [];

  if (framed.length === 0) {
    const isFramed = (star: Star) =>
      cluster ? sky.clustersAround(star.cluster).includes(cluster) : passes(star, { tests });
    const radius = Math.max((cluster?.radius ?? span) * 0.06, 8);
    return rimOf(sky.stars.filter(isFramed)).map((at) => ({ at, radius }));
  }
  const stars = framed.map((star) => ({ at: sky.star(star).at, radius: span * 0.08 }));
  // Enough of the surroundings to tell where one is.
  return [...stars, { at: discAround(stars).at, radius: Math.min(span * 0.4, 70) }];
}

export function skyPicture(sky: Sky, options: SkyOptions): Picture {
  const { colouring, spotlight } = options;
  const links = spotlight?.links ?? outwardLinks(sky, options);
  const marks = new Map(spotlight?.lit.toReversed().map((mark) => [mark.star, mark]));
  const ends = new Set(links.flatMap(({ from, to }) => [from, to]));
  const shown = [...sky.stars.entries()].filter(
    ([index, star]) => passes(star, options) || marks.has(index) || ends.has(index),
  );
  const held = clustersHolding(
    sky,
    shown.map(([, star]) => star),
  );
  const leaders = new Set(
    [...held].flatMap(([{ parent }, stars]) =>
      parent === undefined ? stars.reduce((best, star) => (prominenceOf(star) > prominenceOf(best) ? star : best)) : [],
    ),
  );

  const colourOf = memoize((cluster: Cluster) => commonColourOf(held.get(cluster) ?? [], colouring));
  const divided = new Set(sky.clusters.map(({ parent }) => sky.clusters[parent ?? -1]));
  const light = (spotlight ? 0.45 : 1) * (colouring.name === "component" ? 1 : 0.55);
  const cloudOf = ({ at, radius }: SkyDisc, form: Cloud["form"], colour: string, seed = 0): Cloud => ({
    at,
    radius: radius * CLOUD_REACH[form],
    form,
    colour,
    seed,
    light,
  });
  const whole = discAround(sky.clusters.filter(({ test }) => !test));

  return {
    space: "",
    bodies: shown.map(([index, star]) => bodyOf(star, index, marks.get(index), leaders.has(star), options)),
    clouds: [
      cloudOf(whole, "sky", "#3554c4", sky.clusters[0]?.seed),
      ...[...held].map(([cluster, stars]) => ({
        ...cloudOf(cluster, divided.has(cluster) ? "haze" : "spiral", colourOf(cluster), cluster.seed),
        light: light * (isMostlyGenerated(stars) ? GENERATED.light : 1),
      })),
    ],
    captions: captionsOf(
      sky,
      held,
      colourOf,
      spotlight?.lit.map(({ star }) => sky.star(star)),
    ),
    arcs: arcsOf(sky, links),
    orbits: [],
    subject: subjectOf(sky, options, whole.radius),
    extent: discAround(sky.clusters).radius,
  };
}
