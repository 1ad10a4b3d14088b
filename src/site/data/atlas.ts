import type { Module, ModuleSource } from "../../views/modules/schema.ts";
import { entriesOf } from "./collections.ts";
import { openBundle } from "./location.ts";

export const atlas = openBundle();

function lookUpIn<T>(items: Map<string, T>, kind: string): (key: string) => T {
  return (key) => {
    const item = items.get(key);
    if (item === undefined) throw new Error(`the bundle names the ${kind} "${key}" but does not hold it`);
    return item;
  };
}

const briefs = new Map((await entriesOf("modules")).map(({ id, data }) => [id, data]));

/** What a list shows of a module. */
export const briefOf = lookUpIn(briefs, "module");
export const isModule = (path: string): boolean => briefs.has(path);
export const componentOf = lookUpIn(new Map(atlas.components.map((part) => [part.id, part])), "component");
export const cycleOf = lookUpIn(new Map(atlas.cycles.map((cycle) => [cycle.id, cycle])), "cycle");

const folders = new Map((await entriesOf("folders")).map(({ id, data }) => [id, data]));
export const folderAt = lookUpIn(folders, "folder");
export const isFolder = (path: string): boolean => folders.has(path);

const packageNames = new Set(atlas.packages.map(({ name }) => name));
export const isOutsidePackage = (name: string): boolean => packageNames.has(name);

let lastRead: { module: Module; source?: ModuleSource } | undefined;

/** A module's page and its details are rendered one after the other. */
export function moduleWithSource(path: string): { module: Module; source?: ModuleSource } {
  if (lastRead?.module.file.path !== path) lastRead = { module: atlas.module(path), source: atlas.source(path) };
  return lastRead;
}

export const languageLabel = (id: string): string =>
  atlas.overview.languages.find((language) => language.id === id)?.label ?? id;
