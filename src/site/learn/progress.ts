import { recall, remember, repositoryKey } from "../browser/storage.ts";

const VERSION = 1;
const CHANGE = "archatlas:progress";

/** As much of a file's hash as is kept. */
export const shortHash = (hash: string): string => hash.slice(0, 12);

/** Two records, which never imply each other. */
export interface ReadingProgress {
  /** The modules that the reader has visited. */
  explored: Set<string>;
  /** Those whose checks were all passed, each with the hash that the file had then. */
  understood: Map<string, string>;
}

/** `changed`: it was understood, and the file is no longer the same. */
export type ModuleStatus = "new" | "explored" | "changed" | "understood";

const key = (): string => repositoryKey("progress");
const repository = (): string => document.documentElement.dataset.repository ?? "";
const isText = (value: unknown): value is string => typeof value === "string";
const isPair = (value: unknown): value is [string, string] =>
  Array.isArray(value) && value.length === 2 && value.every(isText);

function parse(text: string): (ReadingProgress & { repository: unknown }) | "newer" | undefined {
  try {
    const { version, repository, explored, understood } = JSON.parse(text);
    // Many files have a version, so it alone does not make one an export.
    if (Number.isInteger(version) && version > VERSION && isText(repository) && (explored ?? understood))
      return "newer";
    if (version !== VERSION || !explored.every(isText) || !understood.every(isPair)) return undefined;
    return { repository, explored: new Set(explored), understood: new Map(understood) };
  } catch {
    return undefined;
  }
}

const serialise = ({ explored, understood }: ReadingProgress): string =>
  JSON.stringify({ version: VERSION, repository: repository(), explored: [...explored], understood: [...understood] });

export function readProgress(): ReadingProgress {
  const stored = parse(recall(key()) ?? "");
  return typeof stored === "object" ? stored : { explored: new Set(), understood: new Map() };
}

/** Reads afresh each time, since another tab may have written. */
function update(change: (progress: ReadingProgress) => void): void {
  const progress = readProgress();
  change(progress);
  remember(key(), serialise(progress));
  dispatchEvent(new Event(CHANGE));
}

/** `hash` is the file's, whole or its first twelve characters. */
export function standingOf({ explored, understood }: ReadingProgress, path: string, hash: string): ModuleStatus {
  const passedAt = understood.get(path);
  if (passedAt !== undefined) return passedAt === shortHash(hash) ? "understood" : "changed";
  return explored.has(path) ? "explored" : "new";
}

export function markExplored(path: string): void {
  if (!readProgress().explored.has(path)) update(({ explored }) => explored.add(path));
}

export const markUnderstood = (path: string, hash: string): void =>
  update(({ understood }) => understood.set(path, shortHash(hash)));

export const clearProgress = (): void =>
  update(({ explored, understood }) => {
    explored.clear();
    understood.clear();
  });

/** Calls back when progress changes, here or in another tab. Returns the way to stop. */
export function onProgress(listener: () => void): () => void {
  const watch = new AbortController();
  const { signal } = watch;
  addEventListener(CHANGE, listener, { signal });
  addEventListener("storage", (event) => (event.key === null || event.key === key()) && listener(), { signal });
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
  return () => watch.abort();
}

export const exportProgress = (): string => serialise(readProgress());

/** Adds an export to what is here, or says why not. An understanding that still holds is never replaced. */
export function importProgress(text: string, hashOf: (path: string) => string | undefined): string | undefined {
  const given = parse(text);
  if (given === "newer") return "That file is from a newer archatlas.";
  if (!given || !isText(given.repository))
    return "That file is not an export of progress. Choose one that Export saved.";
  if (given.repository !== repository()) return `That file is for another repository: ${given.repository}.`;
  update((progress) => {
    for (const path of given.explored) progress.explored.add(path);
    for (const [path, hash] of given.understood)
      if (standingOf(progress, path, hashOf(path) ?? "") !== "understood") progress.understood.set(path, hash);
  });
  return undefined;
}
