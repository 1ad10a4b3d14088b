import { boxOfProgram, type ProgramRecord } from "../../views/programs/schema.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { entityHref, pageHref } from "../routes.ts";
import { entityOf } from "../services/data.ts";

const { all = [], system } = atlas.programs ?? {};

export { system };

/** Those that have pages. A repository's only program is what its start page shows. */
export const programs = all.length > 1 ? all : [];

const byId = new Map(programs.map((program) => [program.id, program]));

export const programOf = (id: string | undefined): ProgramRecord | undefined => byId.get(id ?? "");

export const programHref = (id: string): string => pageHref(programs.length > 0 ? `programs/${id}/` : "#architecture");

export const programBoxes = new Map(
  all.map(({ id, name, kind }) => {
    const look = kind === "library" || kind === "shared" ? "package ours" : "service ours";
    return [boxOfProgram(id), { name, href: programHref(id), look }];
  }),
);

export const boxHref = (box: string): string =>
  programBoxes.get(box)?.href ?? (entityOf(box) ? entityHref(box) : pageHref("services/"));

/** A program that is one component is shown by what that one holds. */
export function partsOf({ components }: ProgramRecord): string[] {
  const [only, ...others] = components;
  return only !== undefined && others.length === 0 ? componentOf(only).children : components;
}

const inPrograms = new Set(programs.flatMap(({ components }) => components));
const isOutside = (id: string): boolean => !inPrograms.has(id) && componentOf(id).children.every(isOutside);

/** The top-level components that no program shows: tests, examples and tooling. */
export const otherComponents = atlas.overview.components.filter(isOutside);

/** The services that are built from a folder here which holds no code that was read. */
export const unreadServices = [
  ...(system?.diagram.nodes ?? []).map(({ id }) => id),
  ...(system?.diagram.groups ?? []).flatMap(({ members }) => members),
]
  .sort()
  .flatMap((id) => entityOf(id) ?? [])
  .filter(({ folder }) => folder !== undefined);
