import type { Star } from "../../../views/galaxy/schema.ts";
import type { ModuleStatus } from "../../learn/progress.ts";
import { count, number } from "../../text/numbers.ts";
import type { Sky } from "../sky.ts";

// The sky is dark in both themes, so it has its own colours. Those that come first are easiest to tell apart.
const HUES = [
  ...["#5b9dff", "#ffab4d", "#ff6fae", "#3fdcc5", "#b48cff", "#a5e05a", "#ff7a66"],
  ...["#56d4ff", "#ffe066", "#ee82ff", "#5fe08f", "#8d94ff", "#e0b48c", "#ffb3c7"],
];
export const PLAIN = "#aab4d0";
export const OUTWARD = "#6fd0ff";
export const INWARD = "#ffb45e";
export const ROUTE = "#ffe08a";
export const ALARM = "#ff6f7d";

export const hueOf = (hue: number | undefined): string => HUES[hue ?? -1] ?? PLAIN;

export const COLOURINGS = {
  component: "Component",
  community: "Import community",
  language: "Language",
  cycle: "Cycle",
  churn: "Churn",
  progress: "My progress",
};
export type ColouringName = keyof typeof COLOURINGS;

export interface Swatch {
  colour: string;
  label: string;
  /** Stars with it recede. */
  light?: number;
}

export interface Colouring {
  name: ColouringName;
  swatchOf(star: Star): Swatch;
  /** Empty where the sky's own labels name the colours. */
  legend: Swatch[];
  note?: string;
}

const swatchesFor = (labels: string[]): Swatch[] =>
  labels.slice(0, HUES.length).map((label, hue) => ({ colour: hueOf(hue), label }));

export const GENERATED = { colour: PLAIN, label: "generated code is dim", light: 0.28 } satisfies Swatch;

const rest = (label: string): Swatch => ({ colour: PLAIN, label, light: 0.4 });

function withRest(swatches: Swatch[], other: Swatch, placeOf: (star: Star) => number | undefined) {
  return {
    legend: [...swatches, other],
    swatchOf: (star: Star) => swatches[placeOf(star) ?? -1] ?? other,
  };
}

function byCycle({ cycles, star: starAt }: Sky) {
  const cycleOf = new Map(
    cycles.flatMap(({ stars }, cycle) => stars.map((star) => [starAt(star), cycle] as const)).reverse(),
  );
  const swatches = swatchesFor(cycles.slice(0, 8).map(({ name, stars }) => `${name} of ${number(stars.length)}`));
  if (cycles.length > swatches.length) swatches.push({ colour: "#ffffff", label: "another cycle" });
  const placeOf = (star: Star) => Math.min(cycleOf.get(star) ?? -1, swatches.length - 1);
  return withRest(swatches, rest("in no cycle"), placeOf);
}

const HEAT = ["#6f8cff", "#d77bf0", "#ff7a66", "#ffe066"];

function byChurn({ history }: Sky) {
  const commitsTo = new Map(history?.churn?.map(({ file, commits }) => [file, commits]));
  const most = [...commitsTo.values()].reduce((a, b) => Math.max(a, b), 1);
  const floors = [...new Set(HEAT.map((_, band) => Math.ceil(most ** (band / HEAT.length))))];
  const swatches = floors.map((floor, band) => {
    const top = (floors[band + 1] ?? most + 1) - 1;
    const label = top > floor ? `${number(floor)} to ${count(top, "commit")}` : count(floor, "commit");
    return { colour: HEAT[HEAT.length - floors.length + band] ?? PLAIN, label };
  });
  const placeOf = ({ path }: Star) => floors.findLastIndex((floor) => floor <= (commitsTo.get(path) ?? 0));
  return { ...withRest(swatches, rest("none"), placeOf), note: `In the ${history?.days} days up to this commit` };
}

const STANDINGS: Record<ModuleStatus, Swatch> = {
  understood: { colour: "#ffd35c", label: "understood" },
  explored: { colour: "#7fa8ff", label: "explored", light: 0.7 },
  changed: { colour: "#c98a7a", label: "changed since understood", light: 0.4 },
  new: { colour: PLAIN, label: "not visited", light: 0.3 },
};

/** Why the sky cannot be coloured by churn, if it cannot. */
export const whyNoChurn = ({ history }: Sky): string | undefined =>
  history?.churn ? undefined : (history?.missing ?? "This atlas was made without it.");

export function colouringOf(sky: Sky, wanted: string | undefined, standingOf: (star: Star) => ModuleStatus): Colouring {
  switch (wanted) {
    case "community": {
      const swatches = swatchesFor(sky.communities.map(({ name }) => name));
      const note = "Modules that use each other most, around:";
      return { name: wanted, note, ...withRest(swatches, rest("in no large one"), (star) => star.community) };
    }
    case "language": {
      const legend = swatchesFor(sky.languages.map(({ label }) => label));
      const swatchOf = (star: Star) =>
        legend[sky.languages.findIndex(({ id }) => id === star.language)] ?? rest("other");
      return { name: wanted, legend, swatchOf };
    }
    case "cycle":
      return { name: wanted, ...byCycle(sky) };
    case "progress":
      return { name: wanted, legend: Object.values(STANDINGS), swatchOf: (star) => STANDINGS[standingOf(star)] };
  }
  if (wanted === "churn" && !whyNoChurn(sky)) return { name: wanted, ...byChurn(sky) };
  return {
    name: "component",
    legend: [],
    note: wanted === "churn" ? `There is no churn to show. ${whyNoChurn(sky)}` : undefined,
    swatchOf: ({ cluster }) => ({
      colour: hueOf(sky.clustersAround(cluster).find(({ program }) => !program)?.hue),
      label: "",
    }),
  };
}
