import { getCollection } from "astro:content";
import type { Lesson, ShownQuestion } from "../../views/learn/schema.ts";
import type { Component } from "../../views/shared/components/schema.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { folderSlug, pageHref } from "../routes.ts";
import { shortHash } from "./progress.ts";
import type { Listed } from "./progress-panel.ts";

/** All empty in a bundle from before there was learning. */
export const { tours = [], lessons = [], chart = [] } = atlas.learn ?? {};

const lessonsByFile = new Map(lessons.map((lesson) => [lesson.file, lesson]));
export const lessonOf = (path: string): Lesson | undefined => lessonsByFile.get(path);

export const checksOf = (path: string): ShownQuestion[] =>
  (lessonOf(path)?.checks ?? []).filter((check): check is ShownQuestion => check.asks !== "rank");

export interface IdiomNote {
  title: string;
  note: string;
  typed?: boolean;
}

const notesById = new Map((await getCollection("idioms")).map(({ id, data }) => [id, data]));

/** A dialect has its family's notes, unless it has its own. */
export const notesOf = (language: string): Record<string, IdiomNote> =>
  notesById.get(language) ?? notesById.get(chart.find((each) => each.language === language)?.family ?? "") ?? {};

/** A newer bundle may mark an idiom that has no note here. */
export const noteOf = (language: string, idiom: string): IdiomNote =>
  notesOf(language)[idiom] ?? { title: idiom, note: "" };

export const idiomHref = (language: string, idiom?: string): string =>
  pageHref(`learn/idioms/${language}/${idiom ? `#${idiom}` : ""}`);

/** Stops count from 1. */
export const stopSlug = (home: string, stop: number): string => `${folderSlug(home)}/${stop}`;
export const stopHref = (home: string, stop: number): string => pageHref(`learn/flight/${stopSlug(home, stop)}/`);

export function galaxyStopHref(home: string, stop: number): string {
  const view = new URLSearchParams({ tour: String(stop), ...(tours.length > 1 && { home }) });
  return pageHref(`galaxy/#${view}`);
}

const modulesOf = ({ modules, children }: Component): string[] => [
  ...modules,
  ...children.flatMap((id) => modulesOf(componentOf(id))),
];

/** The top-level components, each with its modules as the progress panel needs them. */
export const parts = atlas.overview.components.map(componentOf).map((component) => ({
  component,
  modules: modulesOf(component).map(
    (path): Listed => [path, shortHash(lessonOf(path)?.hash ?? ""), checksOf(path).length],
  ),
}));
