import { getLiveCollection } from "astro:content";
import type { collections } from "../live.config.ts";

type Name = keyof typeof collections;
type Entries<Of extends Name> =
  Awaited<ReturnType<(typeof collections)[Of]["loader"]["loadCollection"]>> extends infer Result
    ? Extract<Result, { entries: unknown }>["entries"]
    : never;

/** Astro hands a loader's error back, and a build must stop on it. */
export async function entriesOf<Of extends Name>(name: Of): Promise<Entries<Of>> {
  const { entries, error } = await getLiveCollection(name);
  if (error) throw error;
  return entries as Entries<Of>;
}
