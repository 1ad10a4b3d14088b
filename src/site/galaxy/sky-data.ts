import type { History } from "../../analysis/history/schema.ts";
import type { Journey } from "../../analysis/journeys/schema.ts";
import type { Cycle, HomeRecord } from "../../analysis/schema.ts";
import type { Galaxy } from "../../views/galaxy/schema.ts";
import type { Stop } from "../../views/learn/schema.ts";

// What the island fetches. It imports only types from the model, whose schemas would weigh on the page.

/** `galaxy/sky.json.gz`. */
export interface SkyData extends Omit<Galaxy, "systems"> {
  homes: HomeRecord[];
  languages: { id: string; label: string }[];
  cycles: (Pick<Cycle, "id" | "timing" | "level" | "loop"> & { name: string; meaning: string; stars: number[] })[];
  /** `learnAt` is where the stop's declaration can be read, if anywhere. */
  tours: { home: string; stops: (Stop & { learnAt?: string })[] }[];
  history?: History;
  changes?: {
    /** Each changed star, with what changed in it. */
    changed: { star: number; names: string[] }[];
    reached: { star: number; via?: number; certain: boolean }[];
    /** Changed files that have no star: removed ones, manifests and assets. */
    others: number;
  };
  deepestOrbit: number;
  impactDepth: number;
}

/** What a star's panel adds, in `galaxy/notes/`. Its system is in `galaxy/systems/`. */
export interface StarNote {
  summary: string;
  /** From the Home of its own program; on a tie, from each candidate. */
  journeys: Journey[];
}

/** Notes and systems are served a few stars to a file. */
export const STARS_PER_FILE = 24;
