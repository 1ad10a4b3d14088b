import { getCollection } from "astro:content";
import type { Lesson, ShownCheck } from "../../views/learn/schema.ts";
import { atlas } from "../data/atlas.ts";
import { folderSlug, pageHref } from "../routes.ts";

/** All empty in a bundle from before there was learning. */
export const { tours = [], lessons = [], chart = [] } = atlas.learn ?? {};

const lessonsByFile = new Map(lessons.map((lesson) => [lesson.file, lesson]));
export const lessonOf = (path: string): Lesson | undefined => lessonsByFile.get(path);

export const checksOf = (path: string): ShownCheck[] =>
  (lessonOf(path)?.checks ?? []).filter((check): check is ShownCheck => check.asks !== "rank");

export interface Note {
  title: string;
  note: string;
  typed?: boolean;
}

const notesById = new Map((await getCollection("idioms")).map(({ id, data }) => [id, data]));

/** A dialect has its family's notes, unless it has its own. */
export const notesOf = (language: string): Record<string, Note> =>
  notesById.get(language) ?? notesById.get(chart.find((each) => each.language === language)?.family ?? "") ?? {};

/** A newer bundle may mark an idiom that has no note here. */
export const noteOf = (language: string, idiom: string): Note => notesOf(language)[idiom] ?? { title: idiom, note: "" };

export const idiomHref = (language: string, idiom?: string): string =>
  pageHref(`learn/idioms/${language}/${idiom ? `#${idiom}` : ""}`);

/** Stops count from 1. */
export const stopSlug = (home: string, stop: number): string => `${folderSlug(home)}/${stop}`;
export const stopHref = (home: string, stop: number): string => pageHref(`learn/flight/${stopSlug(home, stop)}/`);

export function galaxyStopHref(home: string, stop: number): string {
  const view = new URLSearchParams({ tour: String(stop), ...(tours.length > 1 && { home }) });
  return pageHref(`galaxy/#${view}`);
}
