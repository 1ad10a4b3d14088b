import { groupBy } from "../../../model/collections.ts";
import { symbolId } from "../../../model/ids.ts";
import type { Planet, Star, StarSystem } from "../../../views/galaxy/schema.ts";
import { hueOf, INWARD, OUTWARD, PLAIN, ROUTE, type Swatch } from "./colours.ts";
import { type Body, type DrawnArc, ESSENTIAL, type Picture } from "./picture.ts";

const KINDS: (Swatch & { kinds: string[] })[] = [
  { label: "function", colour: hueOf(3), kinds: ["function"] },
  { label: "method", colour: hueOf(0), kinds: ["method", "constructor", "property"] },
  { label: "class", colour: hueOf(2), kinds: ["class"] },
  { label: "type", colour: hueOf(4), kinds: ["interface", "type", "enum", "namespace"] },
  { label: "program", colour: hueOf(2), kinds: ["program"] },
  { label: "section", colour: hueOf(0), kinds: ["section"] },
  { label: "paragraph", colour: hueOf(3), kinds: ["paragraph"] },
  { label: "step", colour: hueOf(3), kinds: ["step"] },
  { label: "value", colour: hueOf(12), kinds: ["constant", "variable", "field"] },
];
/** With more calls than this, they are drawn only for a selected symbol. */
const MOST_CALLS_AT_REST = 70;
const CROWD = 24;

const swatchOf = ({ kind }: Planet) => KINDS.find(({ kinds }) => kinds.includes(kind));

export const kindsIn = ({ planets }: StarSystem): Swatch[] =>
  KINDS.filter((kind) => planets.some((planet) => swatchOf(planet) === kind));

export function orbitName(depth: number | undefined, deepest: number): string {
  if (depth === undefined) return "no certain inner call";
  return `depth ${depth}${depth === deepest ? " or more" : ""}`;
}

export interface PlanetCall {
  from: Planet;
  to: Planet;
  certain: boolean;
}

export const callsIn = ({ planets }: StarSystem): PlanetCall[] =>
  planets.flatMap((from) =>
    [...from.calls, ...from.mayCall].map((to, place) => ({
      from,
      to: planets[to] as Planet,
      certain: place < from.calls.length,
    })),
  );

export function systemPicture(
  star: Star,
  colour: string,
  system: StarSystem,
  deepest: number,
  selected?: Planet,
): Picture {
  const all = callsIn(system);
  const shortNameOf = shortNamesIn(system);
  const calls = selected
    ? all.filter(({ from, to }) => from === selected || to === selected)
    : all.filter(({ certain }) => certain);
  const near = new Set(calls.flatMap(({ from, to }) => [from, to])).add(selected as Planet);
  const arcs = (selected || calls.length <= MOST_CALLS_AT_REST ? calls : []).map(({ from, to, certain }): DrawnArc => {
    const look = selected
      ? { colour: from === selected ? OUTWARD : INWARD, light: 0.9 }
      : { colour: ROUTE, light: 0.42 };
    return { from: from.at, to: to.at, dashed: !certain, ...look };
  });
  const planets = system.planets.map((planet): Body => {
    const first = planet === selected ? 2 : selected && near.has(planet) ? 1 : 0;
    const prominence = planet.radius + Math.log2(planet.callers + 1) + planet.calls.length / 3;
    return {
      id: symbolId(star.path, planet.name),
      at: planet.at,
      radius: planet.radius,
      glow: Math.min(Math.log2(planet.callers + 1) / 6, 0.7),
      colour: swatchOf(planet)?.colour ?? PLAIN,
      light: selected && !first ? 0.35 : 1,
      planet: true,
      ring: planet === selected ? "selected" : undefined,
      label: shortNameOf(planet),
      rank: first * ESSENTIAL + prominence,
    };
  });
  const extent = (system.orbits[0]?.radius ?? 26) + 4;
  const at: Body["at"] = [0, 0, 0];
  const sun = {
    id: star.path,
    at,
    radius: 4 + extent / 22,
    glow: 1,
    colour,
    light: 1,
    label: star.name,
    rank: ESSENTIAL,
  };
  return {
    space: star.path,
    bodies: [sun, ...planets],
    clouds: [{ at, radius: extent * 1.5, colour, light: 0.45, seed: star.glow, form: "haze" }],
    captions: system.orbits.map(({ depth, radius }) => {
      const text = orbitName(depth, deepest);
      return { id: text, text, at, radius, colour: "", kind: "orbit", rim: [] };
    }),
    arcs,
    orbits: system.orbits.map(({ radius }) => radius),
    subject: [{ at, radius: extent }],
    extent,
  };
}

/** In a crowd, a member goes without its class's name, unless it has a namesake. */
function shortNamesIn({ planets }: StarSystem): (planet: Planet) => string {
  const lastPartOf = ({ name }: Planet) => name.replace(/^[^(~]*(?=\.)/, "");
  const namesakes = groupBy(planets, lastPartOf);
  return (planet) =>
    planets.length > CROWD && namesakes.get(lastPartOf(planet))?.length === 1 ? lastPartOf(planet) : planet.name;
}
