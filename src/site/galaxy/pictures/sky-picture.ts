import type { Cluster, Star } from "../../../model/galaxy.ts";
import type { Standing } from "../../learn/progress.ts";
import { number } from "../../text/numbers.ts";
import type { Sky } from "../sky.ts";
import { type Colouring, hueOf, OUTWARD, PLAIN } from "./colours.ts";
import { type Arc, type Body, type Caption, type Cloud, type Disc, ESSENTIAL, type Picture } from "./picture.ts";
import type { Link, Spotlight } from "./spotlights.ts";

const DIMMED = 0.2;
const MOST_OUTWARD_LINKS = 300;
/** A cloud reaches past its stars, and fades on the way. */
const CLOUD_REACH = 1.55;
const LEAST_FRAMED = 22;

export interface SkyOptions {
  colouring: Colouring;
  spotlight?: Spotlight;
  cluster?: Cluster;
  language?: string;
  tests: boolean;
  home?: string;
  standingOf(star: Star): Standing;
}

/** The edges that leave a language, which its focus keeps. */
function outwardLinks(sky: Sky, isShown: (star: Star) => boolean, language?: string): Link[] {
  const leaves = (star: Star) => star.language !== language;
  return sky.stars
    .flatMap((star, from) => (language && isShown(star) ? sky.uses(from).map((use) => ({ from, ...use })) : []))
    .filter(({ star }) => leaves(sky.star(star)))
    .slice(0, MOST_OUTWARD_LINKS)
    .map(({ from, star, certain }) => ({ from, to: star, certain, colour: OUTWARD }));
}

function discAround(discs: Disc[]): Disc {
  const middleOf = (axis: 0 | 2): number =>
    (discs.reduce((low, { at, radius }) => Math.min(low, at[axis] - radius), Infinity) +
      discs.reduce((high, { at, radius }) => Math.max(high, at[axis] + radius), -Infinity)) /
      2 || 0;
  const [x, z] = [middleOf(0), middleOf(2)];
  return {
    at: [x, 0, z],
    radius: discs.reduce((most, { at, radius }) => Math.max(most, Math.hypot(at[0] - x, at[2] - z) + radius), 1),
  };
}

export function skyPicture(sky: Sky, options: SkyOptions): Picture {
  const { colouring, spotlight, language, tests, home, standingOf } = options;
  const passes = (star: Star) => (tests || !star.test) && (!language || star.language === language);
  const links = spotlight?.links ?? outwardLinks(sky, passes, language);
  const lit = new Map(spotlight?.lit.toReversed().map((each) => [each.star, each]));
  const ends = new Set(links.flatMap(({ from, to }) => [from, to]));
  const held = new Map<Cluster, number>();

  const bodies = sky.stars.flatMap((star, index): Body | [] => {
    const mark = lit.get(index);
    if (!passes(star) && !mark && !ends.has(index)) return [];
    for (const cluster of sky.clustersAround(star.cluster)) held.set(cluster, (held.get(cluster) ?? 0) + 1);
    const swatch = colouring.swatchOf(star, index);
    const standing = standingOf(star);
    const isUnderstood = standing === "understood";
    const isHome = star.path === home;
    const light = spotlight ? (mark ? 1 : DIMMED) : passes(star) ? (swatch.light ?? 1) : 0.5;
    const prominence = light * (star.radius + 5 * star.glow + (isUnderstood ? 3 : 0));
    const first = index === spotlight?.selected ? 2 : mark?.essential || (isHome && !spotlight) ? 1 : 0;
    const progress = isUnderstood ? "understood" : standing === "new" ? undefined : "explored";
    return {
      id: star.path,
      at: star.at,
      radius: star.radius,
      glow: isUnderstood ? Math.max(star.glow, 0.6) : star.glow,
      colour: mark?.colour ?? swatch.colour,
      light,
      ring: index === spotlight?.selected ? "selected" : progress,
      label: star.name,
      tag: mark?.tag ?? (isHome ? "Home" : undefined),
      rank: spotlight && !mark ? undefined : first * ESSENTIAL + prominence + (mark?.tag ? 100 : 0),
    };
  });

  const clusters = sky.clusters.filter((cluster) => held.has(cluster));
  const topLevel = clusters.filter(({ parent }) => parent === undefined);
  const colourOf = (cluster: Cluster): string =>
    colouring.name === "component" ? hueOf((sky.clustersAround(cluster.parent ?? -1)[0] ?? cluster).hue) : PLAIN;
  const divided = new Set(sky.clusters.map(({ parent }) => sky.clusters[parent ?? -1]));
  const haze = (spotlight ? 0.4 : 1) * (colouring.name === "component" ? 1 : 0.45);
  const whole = discAround(sky.clusters.filter(({ parent, test }) => parent === undefined && !test));
  const clouds: Cloud[] = [
    {
      at: whole.at,
      radius: whole.radius * 1.75,
      colour: "#3f62e0",
      light: haze * 0.6,
      seed: sky.clusters[0]?.seed ?? 0,
      form: "sky",
    },
    ...clusters.map((cluster): Cloud => {
      const [form, reach] = divided.has(cluster) ? (["haze", 1.25] as const) : (["spiral", CLOUD_REACH] as const);
      return {
        at: cluster.at,
        radius: cluster.radius * reach,
        colour: colourOf(cluster),
        light: haze,
        seed: cluster.seed,
        form,
      };
    }),
  ];
  const captions = [
    ...topLevel.toSorted(largestFirst),
    ...clusters.filter(({ parent }) => parent !== undefined).sort(largestFirst),
  ]
    .filter(({ stars }) => stars > 1)
    .map((cluster): Caption => {
      const { id, name, at, radius, parent } = cluster;
      const [kind, detail] =
        parent === undefined ? (["cluster", number(held.get(cluster) ?? 0)] as const) : (["nested"] as const);
      return { id, text: name, detail, at, radius, colour: colourOf(cluster), kind };
    });

  const framed = spotlight?.subject ?? [...lit.keys()];
  const room = Math.max(whole.radius * (framed.length > 1 ? 0.08 : 0.3), Math.min(LEAST_FRAMED, whole.radius / 4));
  const stars = framed.map((star) => ({ at: sky.star(star).at, radius: room }));
  const everything = clusters.filter((cluster) => !divided.has(cluster) || cluster.parent === undefined);
  return {
    space: "",
    bodies,
    clouds,
    captions,
    arcs: arcsOf(sky, links),
    orbits: [],
    subject: stars.length > 0 ? stars : options.cluster ? [options.cluster] : everything,
    extent: Math.max(discAround(sky.clusters).radius, LEAST_FRAMED),
  };
}

const largestFirst = (a: Cluster, b: Cluster): number => b.radius - a.radius;

function arcsOf(sky: Sky, links: Link[]): Arc[] {
  // Light adds up, so many lines must each be fainter than a few.
  const light = Math.min(Math.max(4 / Math.sqrt(links.length), 0.25), 0.85);
  return links.flatMap(({ from, to, certain, colour, bold }) =>
    from === undefined || to === undefined || from === to
      ? []
      : { from: sky.star(from).at, to: sky.star(to).at, colour, light: bold ? 1 : light, dashed: !certain, bold },
  );
}
