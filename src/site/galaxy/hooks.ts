import { useCallback, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { Wording } from "../../report/wording/journeys.ts";
import { downloadJson } from "../browser/download.ts";
import { chosenWording, WORDING_EVENT } from "../browser/wording.ts";
import { onProgress, type ReadingProgress, readProgress } from "../learn/progress.ts";
import type { Sky } from "./sky.ts";
import { STARS_PER_FILE } from "./sky-data.ts";
import { completed } from "./starts.ts";
import { hashOf, type View, viewOf } from "./view.ts";

export type Go = (view: View) => void;

const listenTo = (target: () => EventTarget, name: string) => (listener: () => void) => {
  target().addEventListener(name, listener);
  return () => target().removeEventListener(name, listener);
};
const onHash = listenTo(() => window, "hashchange");
const onWording = listenTo(() => document, WORDING_EVENT);

/** The view in the address. The camera's own moves replace `at` there, and are no change of view. */
export function useView(sky: Sky, chosenHome?: string): [View, Go] {
  const [given, setView] = useState(() => viewOf(location.hash));
  const view = useMemo(() => completed(sky, given, chosenHome), [sky, given, chosenHome]);
  useEffect(() => {
    if (hashOf(view) !== hashOf(given)) history.replaceState(null, "", hashOf(view));
  }, [view, given]);
  useEffect(() => onHash(() => isView(location.hash) && setView(viewOf(location.hash))), []);
  const go = useCallback((next: View) => {
    if (hashOf(next) !== (location.hash || "#")) history.pushState(null, "", hashOf(next));
    setView(next);
  }, []);
  return [view, go];
}

/** The page has plain anchors too. */
const isView = (hash: string): boolean => hash === "" || hash.includes("=");

export const useWording = (): Wording | undefined => useSyncExternalStore(onWording, chosenWording);

export function useProgress(): ReadingProgress {
  const [progress, setProgress] = useState(readProgress);
  useEffect(() => onProgress(() => setProgress(readProgress())), []);
  return progress;
}

const fetched = new Map<string, Promise<unknown>>();

function fetchOnce(file: string): Promise<unknown> {
  const request = fetched.get(file) ?? downloadJson(`galaxy/${file}.json.gz`);
  fetched.set(file, request);
  request.catch(() => fetched.delete(file));
  return request;
}

export interface Fetched<T> {
  data?: T;
  failed?: boolean;
}

export function useFile<T>(file: string | undefined): Fetched<T> {
  const [result, setResult] = useState<Fetched<T> & { file?: string }>({});
  useEffect(() => {
    if (file === undefined) return;
    let isWanted = true;
    fetchOnce(file).then(
      (data) => isWanted && setResult({ file, data: data as T }),
      () => isWanted && setResult({ file, failed: true }),
    );
    return () => {
      isWanted = false;
    };
  }, [file]);
  return result.file === file ? result : {};
}

/** A star's note or system. */
export function useStarFile<T>(folder: "notes" | "systems", star: number | undefined): Fetched<T> {
  const { data, failed } = useFile<T[]>(
    star === undefined ? undefined : `${folder}/${Math.floor(star / STARS_PER_FILE)}`,
  );
  return useMemo(() => ({ data: data?.[(star ?? 0) % STARS_PER_FILE], failed }), [data, failed, star]);
}
