import type { HomeRecord } from "../../analysis/schema.ts";
import { homesIn } from "../../views/overview/schema.ts";
import { atlas } from "./atlas.ts";

/** Every program's Home. The first program's candidates come first, and only they can tie. */
export const homes = homesIn(atlas.overview);

const byFile = new Map(homes.map((home) => [home.file, home]));

export const homeAt = (file: string): HomeRecord | undefined => byFile.get(file);

/** Whether a Home is one of several that the reader chooses between. */
export const isTied = (file: string): boolean => atlas.overview.home.length > 1 && atlas.overview.home.includes(file);
