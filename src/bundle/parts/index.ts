import type { Views } from "../../model/atlas.ts";
import { agents } from "./agents.ts";
import { galaxy } from "./galaxy.ts";
import { history } from "./history.ts";
import { journeys } from "./journeys.ts";
import { knowledge } from "./knowledge.ts";
import { learn } from "./learn.ts";
import { map } from "./map.ts";
import { narration } from "./narration.ts";
import type { Part, PartReader, PartWriter } from "./part.ts";
import { run } from "./run.ts";
import { services } from "./services.ts";

const PARTS: { [Name in keyof Views]: Part<Views[Name]> } = {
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
