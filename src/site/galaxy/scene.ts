import type { Journey } from "../../analysis/journeys/schema.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import type { Cluster, Planet, Star, StarSystem } from "../../views/galaxy/schema.ts";
import type { Tour } from "../../views/learn/schema.ts";
import { goneHomeNote, goneNote } from "../browser/gone.ts";
import { type ReadingProgress, standingOf } from "../learn/progress.ts";
import type { Fetched } from "./hooks.ts";
import { type Colouring, colouringOf, GENERATED, OUTWARD, type Swatch } from "./pictures/colours.ts";
import type { Picture } from "./pictures/picture.ts";
import { skyPicture } from "./pictures/sky-picture.ts";
import {
  onChanges,
  onCycle,
  onImpact,
  onJourney,
  onStar,
  onTour,
  type Spotlight,
  stepsOf,
} from "./pictures/spotlights.ts";
import { kindsIn, systemPicture } from "./pictures/system-picture.ts";
import type { Sky } from "./sky.ts";
import type { SkyData, StarNote } from "./sky-data.ts";
import { homesInUse, stopIn } from "./starts.ts";
import type { View } from "./view.ts";

/** What a view is about. The panel describes it, and the sky lights it up. */
export type ViewSubject =
  | { kind: "sky" | "waiting" }
  | { kind: "missing"; why: string }
  | { kind: "language" | "home"; why: string }
  | { kind: "cluster"; cluster: Cluster }
  | { kind: "star"; star: number }
  | { kind: "system"; star: number; system: StarSystem; planet?: Planet }
  | { kind: "impact"; star: number; planet: Planet }
  | { kind: "journey"; star: number; journey: Journey; step: number }
  | { kind: "cycle"; cycle: SkyData["cycles"][number] }
  | { kind: "changes"; changes: NonNullable<SkyData["changes"]> }
  | { kind: "tour"; tour: Tour; stop: number };

export interface Known {
  home?: string;
  note: Fetched<StarNote>;
  system: Fetched<StarSystem>;
}

/** The stars whose note and system a view needs. */
export function wantedBy(sky: Sky, { enter, focus, journey, impact }: View): { note?: number; system?: number } {
  return {
    note: sky.starOf(focus ?? journey),
    system: enter ? sky.starOf(enter) : focus ? undefined : sky.starOfSymbol(impact),
  };
}

const missing = (why: string): ViewSubject => ({ kind: "missing", why });
const awaiting = ({ failed }: Fetched<unknown>): ViewSubject =>
  failed ? missing("That part of the atlas could not be fetched. Reload the page to try again.") : { kind: "waiting" };

const showsTests = (sky: Sky, view: View): boolean => view.tests === "1" || sky.stars.every(({ test }) => test);

/** Why a language's focus leaves nothing to draw, if it does. */
function whyEmpty(sky: Sky, view: View, home?: string): string | undefined {
  const labelOf = (id?: string) => sky.languages.find((language) => language.id === id)?.label ?? id;
  const { language } = view;
  const written = sky.stars.filter((star) => star.language === language);
  if (!language) return undefined;
  if (written.length === 0) return `No module here is written in ${labelOf(language)}.`;
  if (!showsTests(sky, view) && written.every(({ test }) => test))
    return `All the ${labelOf(language)} here is tests, and tests are off.`;
  const homeLanguage = sky.stars[sky.starOf(home) ?? -1]?.language;
  if ((view.journey || view.tour) && !view.focus && !view.enter && homeLanguage && homeLanguage !== language)
    return `This starts at Home, which is written in ${labelOf(homeLanguage)}, not ${labelOf(language)}.`;
  return undefined;
}

export function subjectOf(sky: Sky, view: View, { home, note, system }: Known): ViewSubject {
  if (view.home && !sky.homes.some(({ file }) => file === view.home))
    return { kind: "home", why: goneHomeNote(view.home) };
  // A journey starts in its target's own program.
  const journeys = note.data?.journeys ?? [];
  const journey = journeys.find(({ start }) => start.file === home) ?? journeys[0];
  const why = whyEmpty(sky, view, view.journey ? journey?.start.file : home);
  if (why) return { kind: "language", why };
  const planetOf = (id: string | undefined, star: number) =>
    system.data?.planets.find(({ name }) => name === qualifiedNameOf(id ?? "", sky.star(star).path));

  const path =
    view.enter ?? view.focus ?? view.journey ?? (sky.starOf(view.impact) === undefined ? undefined : view.impact);
  const star = sky.starOf(path);
  if (path !== undefined) {
    if (star === undefined) return missing(goneNote("module", path));
    if (view.enter) {
      if (!system.data) return awaiting(system);
      const planet = planetOf(view.symbol, star);
      return view.symbol && !planet
        ? missing(goneNote("symbol", view.symbol))
        : { kind: "system", star, system: system.data, planet };
    }
    if (view.focus || !view.journey) return { kind: "star", star };
    if (!note.data) return awaiting(note);
    const step = Number(view.step) || 0;
    if (journey && step > stepsOf(journey).length)
      return missing(`The journey to “${path}” no longer has a step ${step}.`);
    if (journey) return { kind: "journey", star, journey, step };
    return missing(sky.star(star).test ? "Journeys don't lead to tests." : `This atlas holds no journey to “${path}”.`);
  }
  if (view.impact) {
    const owner = sky.starOfSymbol(view.impact);
    if (owner !== undefined && !system.data) return awaiting(system);
    const planet = owner === undefined ? undefined : planetOf(view.impact, owner);
    return owner !== undefined && planet
      ? { kind: "impact", star: owner, planet }
      : missing(goneNote("symbol", view.impact));
  }
  if (view.cycle) {
    const cycle = sky.cycles.find(({ id }) => id === view.cycle);
    return cycle
      ? { kind: "cycle", cycle }
      : missing("That cycle is not in this atlas. It may have been broken, or have changed.");
  }
  if (view.changes)
    return sky.changes
      ? { kind: "changes", changes: sky.changes }
      : missing("This atlas was built with no earlier commit to compare with.");
  if (view.tour) {
    const tour = sky.tours.find((each) => each.home === home);
    if (!tour) return missing("This atlas has no guided tour from this Home.");
    const stop = stopIn(tour, view);
    if (stop !== undefined) return { kind: "tour", tour, stop };
    return missing(`The guided tour no longer ${view.stop ? `stops at “${view.stop}”` : `has a stop ${view.tour}`}.`);
  }
  if (!view.cluster) return { kind: "sky" };
  const cluster = sky.clusters.find(({ id }) => id === view.cluster);
  return cluster ? { kind: "cluster", cluster } : missing(goneNote("cluster", view.cluster));
}

function spotlightOn(sky: Sky, subject: ViewSubject, tests: boolean): Spotlight | undefined {
  switch (subject.kind) {
    case "star":
      return onStar(sky, subject.star, ({ star }) => tests || sky.star(subject.star).test || !sky.star(star).test);
    case "impact":
      return onImpact(subject.star, subject.planet);
    case "journey":
      return onJourney(sky, subject.journey, subject.step);
    case "cycle":
      return onCycle(sky, subject.cycle);
    case "changes":
      return onChanges(subject.changes);
    case "tour":
      return onTour(sky, subject.tour, subject.stop);
    default:
      return undefined;
  }
}

export interface Scene {
  picture: Picture;
  colouring: Colouring;
  legend: Swatch[];
}

export function sceneOf(sky: Sky, view: View, subject: ViewSubject, progress: ReadingProgress, home?: string): Scene {
  const standing = ({ path, hash }: Star) => standingOf(progress, path, hash);
  const colouring = colouringOf(sky, view.colour, standing);
  if (subject.kind === "system") {
    const { system, planet } = subject;
    const star = sky.star(subject.star);
    const picture = systemPicture(star, colouring.swatchOf(star).colour, system, sky.deepestOrbit, planet);
    return { picture, colouring, legend: kindsIn(system) };
  }
  const cluster = subject.kind === "cluster" ? subject.cluster : undefined;
  const tests = showsTests(sky, view) || cluster?.test === true;
  const spotlight = spotlightOn(sky, subject, tests);
  const picture = skyPicture(sky, {
    colouring,
    spotlight,
    cluster,
    language: view.language,
    tests,
    homes: homesInUse(sky, home),
    standingOf: standing,
  });
  const outward = picture.arcs.length > 0 ? [{ colour: OUTWARD, label: "uses another language" }] : [];
  const generated = !spotlight && sky.stars.some((star) => star.generated) ? [GENERATED] : [];
  return { picture, colouring, legend: [...(spotlight?.legend ?? outward), ...colouring.legend, ...generated] };
}
