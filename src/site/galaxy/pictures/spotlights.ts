import type { Journey, JourneyStep } from "../../../analysis/journeys/schema.ts";
import { folderOf } from "../../../model/paths.ts";
import type { Planet } from "../../../views/galaxy/schema.ts";
import type { Stop, Tour } from "../../../views/learn/schema.ts";
import { hopsTo } from "../../learn/hops.ts";
import type { Sky, StarNeighbour } from "../sky.ts";
import type { SkyData } from "../sky-data.ts";
import { ALARM, INWARD, OUTWARD, ROUTE, type Swatch } from "./colours.ts";

export interface Lit {
  star: number;
  /** It is always labelled. */
  essential?: boolean;
  /** Only possible edges lead to it. */
  faint?: boolean;
  tag?: string;
  colour?: string;
}

export interface StarArc {
  from: number | undefined;
  to: number | undefined;
  certain: boolean;
  colour: string;
  bold?: boolean;
}

/** The part of the sky that stays lit while the rest is dimmed. Of two entries for a star, the first counts. */
export interface Spotlight {
  lit: Lit[];
  links: StarArc[];
  selected?: number;
  /** The stars that the camera takes in, if not all that are lit. */
  subject?: number[];
  legend: Swatch[];
}

const present = (stars: (number | undefined)[]): number[] => stars.filter((star) => star !== undefined);

export function onStar(sky: Sky, selected: number, isShown: (neighbour: StarNeighbour) => boolean): Spotlight {
  const [uses, usedBy] = [sky.uses(selected).filter(isShown), sky.usedBy(selected).filter(isShown)];
  const all = [...uses, ...usedBy];
  const certain = all.filter((each) => each.certain);
  return {
    selected,
    subject: [selected, ...(certain.length > 0 ? certain : all).map(({ star }) => star)],
    lit: [
      { star: selected, essential: true },
      ...[...certain, ...all].map(({ star, certain }) => ({ star, faint: !certain })),
    ],
    links: [
      ...uses.map(({ star, certain }) => ({ from: selected, to: star, certain, colour: OUTWARD })),
      ...usedBy.map(({ star, certain }) => ({ from: star, to: selected, certain, colour: INWARD })),
    ],
    legend: [
      { colour: OUTWARD, label: "it uses" },
      { colour: INWARD, label: "uses it" },
    ],
  };
}

/** A group is a set, so arrows are drawn only along its one real loop. */
export function onCycle(sky: Sky, { stars, loop, level }: SkyData["cycles"][number]): Spotlight {
  const links = loop.map(({ file, to }) => {
    const from = sky.starOf(file);
    const inPackage = () =>
      sky.stars[from ?? -1]?.uses.find((star) => (folderOf(sky.star(star).path) || ".") === (to || "."));
    return { from, to: level === "file" ? sky.starOf(to) : inPackage(), certain: true, colour: ALARM, bold: true };
  });
  const onLoop = present(links.flatMap(({ from, to }) => [from, to]));
  return {
    lit: [...onLoop.map((star) => ({ star, essential: true, colour: ALARM })), ...stars.map((star) => ({ star }))],
    links,
    legend: [{ colour: ALARM, label: "a shortest loop" }],
  };
}

export const stepsOf = ({ steps, gap }: Journey): JourneyStep[] => [
  ...steps,
  ...(gap?.frontier ?? []),
  ...(gap?.approach ?? []),
];

/** `current` counts from 1 among `stepsOf`. */
export function onJourney(sky: Sky, journey: Journey, current: number): Spotlight {
  const steps = stepsOf(journey);
  const step = steps[current - 1];
  const tagged = (path: string, tag?: string): Lit[] =>
    present([sky.starOf(path)]).map((star) => ({ star, tag, essential: true }));
  return {
    selected: sky.starOf(step?.toFile ?? journey.target.file),
    subject: step && present([sky.starOf(step.file), sky.starOf(step.toFile)]),
    lit: [
      ...tagged(journey.origin.file, "Start"),
      ...journey.steps.flatMap(({ toFile }, index) => tagged(toFile, String(index + 1))),
      ...[journey.start.file, journey.target.file].flatMap((path) => tagged(path)),
      ...steps.flatMap(({ file, toFile }) => [...tagged(file), ...tagged(toFile)]),
    ],
    links: steps.map((each) => ({
      from: sky.starOf(each.file),
      to: sky.starOf(each.toFile),
      certain: each.certain,
      colour: ROUTE,
      bold: step ? each === step : each.certain,
    })),
    legend: [{ colour: ROUTE, label: "a step" }],
  };
}

export function onImpact(selected: number, { impact }: Planet): Spotlight {
  return {
    selected,
    lit: [{ star: selected, essential: true }, ...impact.map(([star, , , certain]) => ({ star, faint: !certain }))],
    links: impact.map(([from, to, , certain]) => ({ from, to, certain: certain === 1, colour: INWARD })),
    legend: [{ colour: INWARD, label: "depends on it" }],
  };
}

export function onChanges({ changed, reached }: NonNullable<SkyData["changes"]>): Spotlight {
  return {
    lit: [
      ...changed.map(({ star }) => ({ star, colour: ALARM, essential: changed.length <= 20 })),
      ...reached.map(({ star }) => ({ star, colour: INWARD })),
    ],
    links: reached.map(({ star, via, certain }) => ({ from: star, to: via, certain, colour: INWARD })),
    legend: [
      { colour: ALARM, label: "changed" },
      { colour: INWARD, label: "reaches a change" },
    ],
  };
}

/** Lines follow only the real chains of imports, calls and requests between stops. */
export function onTour(sky: Sky, { stops }: Tour, current: number): Spotlight {
  const stop = stops[current - 1];
  const starsOf = (paths: string[] = []) => present(paths.map(sky.starOf));
  const linksTo = (landing: Stop, bold: boolean): StarArc[] =>
    hopsTo(landing).map(({ from, to, certain }) => ({
      from: sky.starOf(from),
      to: sky.starOf(to),
      certain,
      colour: ROUTE,
      bold,
    }));
  const selected = sky.starOf(stop?.file);
  const [comesIn, goesOut] = [starsOf(stop?.comesIn.files), starsOf(stop?.goesOut.files)];
  const route = starsOf(stop && hopsTo(stop).map(({ from }) => from));
  const offRoute = (star: number) => star !== route.at(-1);
  const near = [...present([selected]), ...route, ...comesIn, ...goesOut];
  return {
    selected,
    subject: stop && near,
    lit: [
      ...stops.flatMap(({ file }, index) =>
        starsOf([file]).map((star) => ({ star, tag: String(index + 1), essential: true })),
      ),
      ...near.map((star) => ({ star, essential: true })),
    ],
    links: [
      ...(stop ? linksTo(stop, true) : stops.flatMap((each) => linksTo(each, false))),
      ...comesIn.filter(offRoute).map((from) => ({ from, to: selected, certain: true, colour: INWARD })),
      ...goesOut.map((to) => ({ from: selected, to, certain: true, colour: OUTWARD })),
    ],
    legend: [
      { colour: ROUTE, label: "the way here" },
      { colour: INWARD, label: "uses it" },
      { colour: OUTWARD, label: "it uses" },
    ],
  };
}
