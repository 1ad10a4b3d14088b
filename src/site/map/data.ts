import { groupBy, memoize, unique } from "../../model/collections.ts";
import { indexStems, rootStems } from "../../model/conventions.generated.ts";
import { baseNameOf } from "../../model/paths.ts";
import type { CardGroup } from "../../views/map/schema.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { homeAt, homes } from "../data/homes.ts";
import { folderSlug, mapHref, pageHref } from "../routes.ts";

export const nodeOf = new Map(atlas.modules.map((path, node) => [path, node]));

export const languageOf = (path: string): string => atlas.map?.modules[nodeOf.get(path) ?? -1]?.language ?? "";

export const languagesIn = ({ modules, children }: CardGroup): string[] =>
  unique([...modules.map(languageOf), ...children.flatMap(languagesIn)]);

export function topOf(component: string): string {
  const { parent } = componentOf(component);
  return parent === undefined ? component : topOf(parent);
}

const holders = new Map(atlas.components.flatMap(({ id, modules }) => modules.map((path) => [path, id])));

export function topComponentOf(path: string): string | undefined {
  const holder = holders.get(path);
  return holder === undefined ? undefined : topOf(holder);
}

/** In the order of the galaxy's palette. Any further component is grey, and every colour stands beside its name. */
const HUES = [258, 65, 355, 178, 300, 128, 30, 222, 95, 325, 152, 278];

// A component keeps the colour that it has in the galaxy, and the others share out what is left.
const hueOf = new Map(
  atlas.galaxy?.clusters.flatMap(({ component, hue }) =>
    component && hue !== undefined ? [[component, HUES[hue]]] : [],
  ),
);
const spareHues = HUES.filter((hue) => ![...hueOf.values()].includes(hue));
for (const id of atlas.overview.components)
  if (!hueOf.has(id) && !componentOf(id).test) hueOf.set(id, spareHues.shift());

/** A style that sets `--tint` to a top-level component's colour. */
export function tintOf(component: string | undefined): string {
  const hue = hueOf.get(component ?? "");
  return `--tint:${hue === undefined ? "var(--edge)" : `oklch(.66 .15 ${hue})`}`;
}

const namesakes = groupBy(atlas.modules, (path) => `${holders.get(path)}\0${baseNameOf(path)}`);

const VAGUE_STEMS = [...indexStems, ...rootStems];

/** A file's name, with its folder where the name says too little. */
export function shortNameOf(path: string): string {
  const name = baseNameOf(path);
  const isVague =
    VAGUE_STEMS.some((stem) => name.startsWith(`${stem}.`)) ||
    namesakes.get(`${holders.get(path)}\0${name}`)?.length !== 1;
  return isVague ? path.split("/").slice(-2).join("/") : name;
}

/** Which of a module's `places` is from this Home. */
export const candidateOf = (home: string): number => Math.max(0, atlas.overview.home.indexOf(home));

export const cardsFrom = groupBy(atlas.map?.cards ?? [], ({ home }) => home);

export const modulesIn = ({ modules, children }: CardGroup): string[] => [...modules, ...children.flatMap(modulesIn)];

/** For each module, the position of the first Home whose map has it. */
export const mapOf = new Map(
  [...homes.entries()]
    .reverse()
    .flatMap(([position, { file }]) =>
      (cardsFrom.get(file) ?? []).flatMap(({ group }) => modulesIn(group).map((path) => [path, position] as const)),
    ),
);

/** The languages of the modules on a Home's map. */
export const languagesFrom = memoize((home: string): string[] =>
  unique((cardsFrom.get(home) ?? []).flatMap(({ group }) => languagesIn(group))),
);

/** On its own program's map, a component needs no prefix to tell it from another program's. */
export function nameOnMap(component: string, home: string): string {
  const [{ name }, prefix] = [componentOf(component), `${homeAt(home)?.name}/`];
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

/** Positions change with the code, so the address names the Home too. */
export const architectureHref = (position: number): string =>
  `${mapHref(position)}#${new URLSearchParams({ home: homes[position]?.file ?? "" })}`;

export const matrices = atlas.map?.matrices ?? [];

/** Every cell, with the components at its ends. */
export const dependencies = matrices.flatMap(({ within, members, cells }) =>
  cells.map((cell) => ({
    cell,
    within,
    from: members[cell.from]?.component ?? "",
    to: members[cell.to]?.component ?? "",
  })),
);

/** A component's page here has its own matrix, and the imports of its row in the matrix above. */
export const matrixHref = (component?: string): string =>
  pageHref(component === undefined ? "map/matrix/" : `map/matrix/${folderSlug(component)}/`);

export const cellAnchor = (to: string): string => `to-${folderSlug(to)}`;

/** Within its own matrix, a component stands for the modules that belong to it directly. */
export const memberName = (component: string, within: string | undefined): string =>
  componentOf(component).name + (component === within ? " (own modules)" : "");
