import { agents } from "./agents/part.ts";
import { galaxy } from "./galaxy/part.ts";
import { health } from "./health/part.ts";
import { history } from "./history/part.ts";
import { journeys } from "./journeys/part.ts";
import { learn } from "./learn/part.ts";
import { map } from "./map/part.ts";
import { narration } from "./narration/part.ts";
import { peers, surface } from "./peers/part.ts";
import { programs } from "./programs/part.ts";
import { knowledge } from "./review/part.ts";
import { run } from "./run/part.ts";
import type { Views } from "./schema.ts";
import { services } from "./services/part.ts";
import type { PartReader, PartWriter, ViewStorage } from "./shared/part.ts";

const PARTS: { [Name in keyof Views]: ViewStorage<Views[Name]> } = {
  programs,
  services,
  galaxy,
  map,
  journeys,
  learn,
  agents,
  knowledge,
  narration,
  run,
  history,
  health,
  surface,
  peers,
};
const NAMES = Object.keys(PARTS) as (keyof Views)[];

export function writeViews(views: Partial<Views>, out: PartWriter, modules: string[]): void {
  const write = <Name extends keyof Views>(name: Name): void => {
    const view = views[name];
    if (view) PARTS[name].write(view as Views[Name], out, modules);
  };
  for (const name of NAMES) write(name);
}

export const readViews = (stored: PartReader): Partial<Views> =>
  Object.fromEntries(NAMES.map((name) => [name, PARTS[name].read(stored)]));
